"""The styles and scripts of the pages and of the widget, and the service worker."""

import json

from urlchips.codec.sets import DECODE_MODES
from urlchips.messages import LANGUAGES, say
from urlchips.site.build.clean_tables import tables
from urlchips.site.build.folder import Folder
from urlchips.site.build.manifest import SHARE
from urlchips.site.build.node import bundle
from urlchips.tools import TOOLS, WIDGET_TOOLS, actions, frame, links, tab_class
from urlchips.tools.state import State

FAILURES = ("wasm", "storage", "file", "other")
CLEAN_SCRIPT = "clean-page.js"
_ANSWERED_EARLY = ("encode", "decode")
_WORDS = {
    **{name: f"input.{name}" for name in WIDGET_TOOLS},
    "uncopied": "start.uncopied",
    "waiting": "start.waiting",
    "copied": "copied",
    "unchecked": "start.unchecked",
}


def early_constants(*, for_page: bool = False) -> dict[str, object]:
    """What answer.js and stand-in.js need to know of the tabs. A widget has no hints or examples."""
    openings = {}
    for name, other in zip(_ANSWERED_EARLY, reversed(_ANSWERED_EARLY), strict=True):
        linked = actions.starting(links.fragment({"tool": name}), "en")
        switched = actions.act(actions.starting(links.fragment({"tool": other}), "en"), "tool", name)
        openings[name] = {"linked": linked.tab.link(), "switched": switched.tab.link()} if for_page else {}
    hints = {f"{name} {mode}": f"hint.{name}.{mode}" for name in _ANSWERED_EARLY for mode in DECODE_MODES}
    keys = _WORDS | (hints | {name: f"input.{name}" for name in TOOLS} if for_page else {})
    words = {lang: {word: say(key, lang) for word, key in keys.items()} for lang in LANGUAGES}
    return {"OPENINGS": openings, "WORDS": words}


def clean_constants() -> dict[str, object]:
    """What clean-answer.js needs to know."""
    return {"TABLES": tables(), "EXAMPLE": tab_class("clean").opening["text"], "LINK_KEYS": links.KEYS}


def add_page_files(folder: Folder) -> None:
    folder.add_asset("page.css", bundle("static/styles/page.css"))
    for name in ("page.js", CLEAN_SCRIPT):
        script = bundle(
            "static/scripts/page.js",
            RUNTIME=folder.hashed["runtime.js"],
            LANGUAGES=LANGUAGES,
            ANSWERS_CLEAN=name == CLEAN_SCRIPT,
            **early_constants(for_page=True),
            **clean_constants(),
        )
        folder.add_asset(name, script)


def add_widget_files(folder: Folder) -> None:
    """Host pages name these three, so they carry no hash."""
    styles = bundle("static/styles/widget.css")
    folder.add("embed.css", styles)
    script = bundle(
        "static/scripts/embed.js",
        RUNTIME=folder.hashed["runtime.js"],
        STYLES=folder.add_asset("styles.js", f"export default {json.dumps(styles.decode())}".encode()),
        LINK_KEYS=[key for key in links.KEYS if key not in ("other", "do")],
        MESSAGES={
            lang: {
                key: say(f"start.{key}", lang) for key in ("touch", "check", "loading", "again", *FAILURES)
            }
            for lang in LANGUAGES
        },
        **_packed_shells(),
        **early_constants(),
    )
    folder.add("embed.js", script)
    folder.add("embed-resize.js", bundle("static/scripts/embed-resize.js", "--format=iife"))


def _packed_shells() -> dict[str, object]:
    """The shells share most of their markup, so each is a string with a character for each piece."""
    pieces: dict[str, str] = {}
    shells = {
        lang: {
            name: "".join(
                pieces.setdefault(piece, chr(40 + len(pieces))) for piece in shell(name, lang).split("<")
            )
            for name in WIDGET_TOOLS
        }
        for lang in LANGUAGES
    }
    return {"SHELLS": shells, "PIECES": list(pieces)}


def shell(name: str, lang: str) -> str:
    """An early answer needs its Copy button."""
    state = State(tab_class(name)(), lang, compact=True)
    return frame.tool(state) if name in _ANSWERED_EARLY else frame.unanswered(state)


def add_service_worker(folder: Folder, build_id: str) -> None:
    files = {
        path.removesuffix("index.html"): folder.integrity(path) if path.startswith("assets/") else ""
        for path in folder.files
    }
    folder.add(
        "sw.js", bundle("static/scripts/sw.js", "--format=iife", BUILD=build_id, FILES=files, SHARE=SHARE)
    )
