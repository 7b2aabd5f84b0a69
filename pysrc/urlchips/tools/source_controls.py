"""The controls of Clean and List for their file and their steps."""

from collections.abc import Iterator

from markupsafe import Markup

from urlchips.codec import charsets
from urlchips.codec.characters import excerpt
from urlchips.messages import say, say_or
from urlchips.operations import OPERATIONS
from urlchips.tools.source import BOXES, SourceTab
from urlchips.tools.tab_state import File
from urlchips.views.controls import aside, button, choice, select
from urlchips.views.html import Child, tag

_ENCODINGS = dict.fromkeys(("utf-8", "utf-16le", "utf-16be", *charsets.OFFERED, "macintosh"))


def step_boxes(tab: SourceTab, lang: str) -> Iterator[Markup]:
    for step in BOXES:
        if OPERATIONS[step].step != "unlisted" or step in tab.steps:
            label = say_or(f"job.{step}", lang, step)
            yield choice("checkbox", f"step:{step}", "on", label, checked=step in tab.steps)


def picker(label: str) -> Markup:
    return tag("label.picker", tag("input", type="file", name="file"), label)


def file_name(tab: SourceTab) -> Child:
    file = tab.source
    return tag("span.badge", excerpt(file.name, 80), translate="no") if isinstance(file, File) else None


def file_in_use(tab: SourceTab, lang: str) -> Child:
    if not isinstance(tab.source, File) or not tab.text.strip():
        return None
    return aside("file.in-use", lang, button(say("file.leave", lang), "use-text"))


def encoding_choice(tab: SourceTab, chosen: str, found: str, lang: str) -> Child:
    if not isinstance(tab.source, File):
        return None
    automatic = say("file.automatic", lang) + (f" ({found})" if found and not chosen else "")
    labels = [("", automatic), *zip(_ENCODINGS, _ENCODINGS, strict=True)]
    return select("file-encoding", say("file.encoding", lang), labels, chosen)
