"""What a check is: one record, made by decorating its function with `check`."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import Flag, IntEnum, auto
from typing import TYPE_CHECKING, NamedTuple

from urlchips.checks.finding import Severity
from urlchips.url.splice import Splice

if TYPE_CHECKING:
    from urlchips.checks.subject import Subject


class Use(Flag):
    """What a text is wanted for, which decides the checks that it gets."""

    ENCODE = auto()
    DECODE = auto()
    URL = auto()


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
    PLAIN = QUOTED


class Trigger(NamedTuple):
    """Cheap signs, of which a URL must show one for a check to run. With none, it always runs.

    A pattern is quickest where each of its alternatives starts with a plain character.
    """

    typed: str = ""  # a pattern in the text
    unusual: str = ""  # the same, looked for only in a text that isn't all visible ASCII
    decoded: str = ""  # a pattern in the decoded text, looked for only if that isn't ASCII
    odd_start: bool = False  # it doesn't start with `http(s)://` and a plain host
    page: str = ""  # a pattern in a dot, the host in lower case, and the path: `.e.com/a`
    name: Callable[[str], bool] | None = None  # of any parameter, as typed
    longer_than: int | None = None  # on the wire
    # Gives a pattern for the start of a text that needs no check, whatever signs it shows.
    unless: Callable[[], re.Pattern[str]] | None = None


# What a check's function yields: the arguments of `spot`, of which `Subject` makes a `Finding`.
Spot = tuple[int, int, Splice | str | None, str, bool, Severity | None, Mapping[str, object]]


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
    """A `fix` given as text replaces the spot's own span. An `offered` one is never sure."""
    return start, end, fix, variant, offered, severity, details


Find = Callable[["Subject"], Iterable[Spot]]


@dataclass(frozen=True, eq=False)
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


def check(
    code: str,
    severity: Severity,
    trigger: Trigger = Trigger(),
    *,
    uses: Use = Use.URL,
    sure: Stage | None = None,
    shown: Shown = Shown.USUAL,
    whole_text: bool = False,
) -> Callable[[Find], Check]:
    return lambda find: Check(code, severity, trigger, find, uses, sure, shown, whole_text)
