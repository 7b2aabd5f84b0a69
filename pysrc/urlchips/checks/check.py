"""What a check is: one record, made by decorating its function with `check`."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import Flag, IntEnum, auto
from typing import Literal, NamedTuple

from urlchips.url.parts import telling_label
from urlchips.url.splice import Splice

Severity = Literal["error", "warning", "note"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "note")
# Any pattern, or a table from a plain character to a pattern for what follows it. Tables are much quicker,
# as all checks' tables become one pattern. So write a flag in one as `(?i:…)`, and refer to no group.
Signs = str | Mapping[str, str]


class Use(Flag):
    """What a text is wanted for, which decides the checks that it gets."""

    ENCODE = auto()
    DECODE = auto()
    URL = auto()
    TEXT = auto()  # a link with its place in a text
    WISH = auto()  # what the user asked to have done with it
    READING = DECODE | URL  # wherever escapes are read


class Stage(IntEnum):
    """When a link took the damage. Repair undoes it in this order."""

    TRANSPORT = auto()  # inside another format
    CHARSET = auto()  # before white space, as mojibake may hold a soft hyphen or a no-break space
    PASTING = auto()
    CONTENT = auto()  # as it was put together


class Shown(Flag):
    """How the page shows a code's findings."""

    MARKED = auto()  # in the input
    LISTED = auto()  # place by place
    QUOTED = auto()  # with the text at each place, which a password mustn't be
    BY_NAME = auto()  # quoted only up to the `=`
    VARIED = auto()  # each with its own message
    USUAL = MARKED | LISTED | QUOTED
    EACH = USUAL | VARIED
    PLAIN = QUOTED


class Trigger(NamedTuple):
    """Cheap signs, of which a URL must show one for a check to run. With none, it always runs."""

    typed: Signs = ""  # in the text
    unusual: Signs = ""  # the same, looked for only in a text that isn't all visible ASCII
    decoded: Signs = ""  # in the decoded text, looked for only if that isn't ASCII
    odd_start: bool = False  # it doesn't start with `http(s)://` and a plain host
    page: Signs = ""  # in a dot, the host in lower case, and the path: `.e.com/a`
    sites: Mapping[str, str] = {}  # the same, for each host that has a certain label. See `on_sites`.
    name: Callable[[str], bool] | None = None  # of any parameter, as typed
    longer_than: int | None = None  # on the wire
    unless: str = ""  # a pattern for the start of a text that needs no check, whatever signs it shows


def on_sites(pages: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Patterns as for `Trigger.page`, from sites and the patterns for the starts of their paths.

    Each stands under a label of its site, so that a longer table makes no link, and no start, slower.
    """
    by_label: dict[str, dict[str, None]] = {}
    for site, path in pages:
        host = site.replace(".", r"\.").replace("*", "[a-z.]{2,6}")
        by_label.setdefault(telling_label(site), {})[rf"\.{host}(?=/|$)(?:{path})"] = None
    return {label: "|".join(patterns) for label, patterns in by_label.items()}


def as_pattern(signs: Signs) -> str:
    if isinstance(signs, str):
        return signs
    return "|".join(f"{re.escape(sign)}(?:{following})" for sign, following in signs.items())


class Spot(NamedTuple):
    """What a check's function yields, and `Subject` makes a `Finding` of."""

    start: int
    end: int
    fix: Splice | str | None  # Text replaces the spot's own span.
    variant: str  # of the message
    details: Mapping[str, object]  # for the message
    offered: bool = False  # The fix isn't sure here, though the check's others are.
    severity: Severity | None = None  # in place of the check's
    by_hand: bool = False  # No step applies the fix, even one that was asked for this code's.


def spot(
    start: int,
    end: int,
    fix: Splice | str | None = None,
    /,
    variant: str = "",
    *,
    offered: bool = False,
    severity: Severity | None = None,
    **details: object,
) -> Spot:
    return Spot(start, end, fix, variant, details, offered, severity)


Find = Callable[..., Iterable[Spot]]  # It is given a `Subject`.


@dataclass(eq=False, repr=False)
class Check:
    code: str
    severity: Severity
    trigger: Trigger
    find: Find
    uses: Use
    sure: Stage | None  # None where the fix is only ever offered
    shown: Shown
    # Other checks have no say outside the link, nor in content such as a script's or a Windows path.
    whole_text: bool
    in_placeholders: Use  # the uses for which it has a say inside one


def check(
    code: str,
    severity: Severity,
    trigger: Trigger = Trigger(),
    *,
    uses: Use = Use.URL,
    sure: Stage | None = None,
    shown: Shown = Shown.USUAL,
    whole_text: bool = False,
    in_placeholders: Use = Use(0),
) -> Callable[[Find], Check]:
    return lambda find: Check(code, severity, trigger, find, uses, sure, shown, whole_text, in_placeholders)
