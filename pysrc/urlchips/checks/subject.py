"""One text under examination. What several checks need is worked out once, when first asked for."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from operator import attrgetter
from typing import Generic, NamedTuple, TypeVar

from urlchips.checks.check import Check, Spot, Stage, Use
from urlchips.checks.families import checks_for
from urlchips.checks.finding import Finding, Fix
from urlchips.checks.personal import DEFAULTS, Personal
from urlchips.checks.triggers import url_triggers
from urlchips.codec.charsets import UTF_8
from urlchips.codec.decoding import decode
from urlchips.patterns import regex
from urlchips.url import placeholders
from urlchips.url.dialects import is_literal
from urlchips.url.parts import Span, Url, is_windows_path, split, split_usual, trimmed
from urlchips.url.query import Param
from urlchips.url.scan import ends
from urlchips.url.scan.likeness import Likeness, likeness
from urlchips.url.scan.pasted import Extent, extent, parts_of

_T = TypeVar("_T")
# Buckets' keys, the contents of QR codes, and .NET's connection strings.
_READ_AS_TYPED = regex(
    r"(?i)(?:s3[an]?|gs|hdfs|abfss?|wasbs?)://|(?:WIFI|MECARD|MATMSG|BEGIN):|[\w ]+=[^&;]*;[\w ]+="
)
_PLAIN = regex(r"https?://(?:[a-zA-Z0-9/.?=&+:,~@;-]++|%[0-9A-Fa-f]{2}|\w++|#(?!#))*+")
# `#usage` and `../docs/use.md`, as half of a manual's links are.
_PLAIN_REFERENCE = regex(
    r"(?!.*(?:www|WWW)\.)(?:(?:/|(?:\.\.?/)*+)(?:[\w-]++/)*+[\w-]*+(?:\.(?:md|html?|png|svg))?+)(?:#[\w-]*+)?"
)
_PLAIN_BASE = regex(r"https://[a-z]{1,60}\.[a-z]{2,60}/")
_BY_PLACE = attrgetter("start")


class Setting(NamedTuple):
    """What the checks know besides the text."""

    use: Use = Use.URL
    personal: Personal = DEFAULTS
    base: str | None = None
    mode: str = "component"
    charset: str = UTF_8
    keep_escapes: bool = False
    has_sure_end: bool | None = None  # for a link out of a text or a table, whose end has been found


class _Once(Generic[_T]):
    """`functools.cached_property` without its lock, which costs more than most of these do."""

    def __init__(self, work_out: Callable[["Subject"], _T]) -> None:
        self._work_out, self._name = work_out, work_out.__name__

    def __get__(self, subject: "Subject", _: type) -> _T:
        setattr(subject, self._name, value := self._work_out(subject))
        return value


@cache
def _signature() -> Callable[[Url], Param | None]:
    from urlchips.url.signatures import signature  # Encode and Decode start without it.

    return signature


class Subject:
    def __init__(self, text: str, setting: Setting = Setting(), results: Sequence[str] = ()) -> None:
        """`results` has the encoded text, or the text after each layer of decoding."""
        self.text, self.setting, self.results = text, setting, results
        self._found: dict[str, list[Finding]] = {}

    @_Once
    def extent(self) -> Extent:
        """Encode and Decode take any text, and all of it."""
        return extent(self.text) if self.setting.use is Use.URL else Extent(*trimmed(self.text))

    @_Once
    def usual_url(self) -> Url | None:
        return split_usual(self.text)

    @_Once
    def url(self) -> Url:
        if self.usual_url:
            return self.usual_url
        if self.is_plain:
            return split(self.text, within=(0, len(self.text)))
        return parts_of(self.text, self.extent, relative=self.setting.base is not None)

    @property
    def link(self) -> str:
        """The text without any words or marks around its link."""
        return self.text[self.extent.start : self.extent.end] if self.extent.around else self.text

    @_Once
    def is_plain(self) -> bool:
        """Whether it is a web link with nothing around it and no placeholder, as most are."""
        return bool(self.usual_url or _PLAIN.fullmatch(self.text))

    @_Once
    def placeholders(self) -> list[Span]:
        return [] if self.is_plain else [match.span() for match in placeholders.find(self.text)]

    @_Once
    def is_opaque(self) -> bool:
        """Whether its content is in another language, in which our signs of damage mean nothing."""
        is_script = self.url.scheme in ("data", "javascript", "vbscript")
        return self.setting.use is Use.URL and (is_script or is_windows_path(self.text))

    @_Once
    def decoded(self) -> str:
        return decode(self.text)

    @_Once
    def is_link(self) -> bool:
        """Not plain words, and not an address that its program reads without decoding it."""
        if self.is_plain or self.setting.base is not None:
            return True
        is_for_a_program = is_literal(self.url) or _READ_AS_TYPED.match(self.text, self.extent.start)
        return self._likeness > Likeness.NONE and not self.is_opaque and not is_for_a_program

    @_Once
    def _likeness(self) -> Likeness:
        return likeness(self.link)

    def up_to(self, end: int) -> Url:
        """The parts of the link if it ends there."""
        return parts_of(self.text, Extent(self.extent.start, end), relative=self.setting.base is not None)

    @property
    def is_delimited(self) -> bool:
        """Whether its end is known from where it stood. A table's cell may still hold a sentence."""
        return self.setting.has_sure_end is False or bool(
            self.setting.has_sure_end and not self.extent.around
        )

    def reach(self, at: int) -> ends.Found:
        """Where the link would end in a text, given that it reaches this far. A removal stops there."""
        text, start, is_sure = self.text, self.extent.start, self.setting.has_sure_end
        if self.is_delimited:
            return ends.Found(
                start, len(text), None if is_sure else min(ends.doubt_in(text), self.extent.end)
            )
        return self._found_in_text if at <= self._found_in_text.end else ends.link_at(text, start, resume=at)

    @_Once
    def _found_in_text(self) -> ends.Found:
        return ends.link_at(self.text, self.extent.start)

    @_Once
    def signature(self) -> Param | None:
        return _signature()(self.url) if self.setting.use is Use.URL else None

    @_Once
    def checks(self) -> Sequence[Check]:
        """Those that the text triggers. Encode's and Decode's few are as quick as their triggers."""
        text, setting = self.text, self.setting
        if setting.base and _PLAIN_REFERENCE.fullmatch(text) and _PLAIN_BASE.fullmatch(setting.base):
            # It can show no more than it would at the end of a link.
            return url_triggers().triggered(f"https://a.example/{text}", False, bool(setting.personal.remove))
        is_visible = " " not in text and text.isprintable()
        may_have_more = not is_visible or not text.startswith(("https://", "http://"))
        # With anything around the link, the triggers would look at the wrong start and end.
        if setting.use is not Use.URL or (may_have_more and self.extent.around):
            return checks_for(setting.use)
        return url_triggers().triggered(
            text, setting.base is not None, bool(setting.personal.remove), is_visible
        )

    def findings(self, most: int | None = None) -> tuple[Finding, ...]:
        """In text order, at most `most` of each code."""
        if not self.checks:
            return ()
        findings: list[Finding] = []
        for check in self.checks:
            findings += self.found(check) if most is None else islice(self.finding(check), most)
        if len(findings) > 1:
            findings.sort(key=_BY_PLACE)
        return tuple(findings)

    def found(self, check: Check) -> list[Finding]:
        if check.code not in self._found:
            spots = check.find(self)
            self._found[check.code] = list(self.as_findings(check, spots)) if spots else []
        return self._found[check.code]

    def finding(self, check: Check) -> Iterator[Finding]:
        """Lazily, so that a caller can take as few as it shows."""
        return self.as_findings(check, check.find(self))

    def as_findings(self, check: Check, spots: Iterable[Spot]) -> Iterator[Finding]:
        if not self.is_plain and self.setting.use is not Use.ENCODE:
            spots = self._in_the_link(check, spots)
        code, stage = check.code, check.sure
        for start, end, change, variant, details, offered, severity, by_hand in spots:
            fix = None
            if change is not None and not (stage and self._would_void_signature(stage)):
                is_sure = stage is not None and not offered and self._may_repair(stage, start)
                if isinstance(change, str):
                    fix = Fix(start, end, change, is_sure)
                elif isinstance(change, Fix) and change.sure == is_sure:
                    fix = change
                else:
                    fix = Fix(change.start, change.end, change.text, is_sure)
            yield Finding(code, start, end, fix, variant, details, severity or check.severity, by_hand)

    def _in_the_link(self, check: Check, spots: Iterable[Spot]) -> Iterator[Spot]:
        """Without the spots in placeholders and outside the link."""
        if self.is_opaque and not check.whole_text:
            return
        link, held = self.extent, [] if self.setting.use in check.in_placeholders else self.placeholders
        for spot in spots:
            at = bisect_right(held, (spot.start, len(self.text)))
            is_outside = link.around and not check.whole_text and not link.start <= spot.start < link.end
            if not is_outside and not (at and spot.end <= held[at - 1][1]):
                yield spot

    def _may_repair(self, stage: Stage, at: int) -> bool:
        """Nothing is sure amid other text, whose own escaping may be right, or in glued words."""
        if self.extent.around == "text" or (
            self.setting.has_sure_end is False and at >= ends.doubt_in(self.text)
        ):
            return False
        if stage is Stage.CHARSET or self.is_link:
            return True
        is_words_or_json = not self._likeness and re.search(r'\S +\S|":', self.text)
        return stage is not Stage.CONTENT and not is_words_or_json

    def _would_void_signature(self, stage: Stage) -> bool:
        """A signature was made before the link travelled, but after all else."""
        return stage in (Stage.CHARSET, Stage.CONTENT) and self.signature is not None
