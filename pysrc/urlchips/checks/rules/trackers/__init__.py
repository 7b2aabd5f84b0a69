"""Finding and removing tracking parameters, where that can't break the link."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from urlchips.checks.check import Shown, Spot, Trigger, check, on_sites
from urlchips.checks.finding import apply_fixes, for_steps
from urlchips.checks.personal import DEFAULTS, Personal
from urlchips.checks.rules.signatures import signed
from urlchips.checks.rules.trackers.matching import (
    LONGEST_NAME,
    OWN_RULE,
    about,
    doomed_among,
    is_kept,
    may_track,
    may_track_somewhere,
    named_in,
    rule_for,
)
from urlchips.checks.rules.trackers.rule import Rule
from urlchips.checks.rules.trackers.table import FRAGMENT_RULES, PATH_RULES, RULES
from urlchips.checks.rules.trackers.usual import PLAIN_PAIRS, in_usual_link
from urlchips.checks.rules.wrappers import carries_query_openly, wrapped
from urlchips.checks.subject import Subject
from urlchips.codec.characters import excerpt
from urlchips.patterns import regex
from urlchips.url.edit.editing import removals
from urlchips.url.edit.standalone_query import is_standalone, sparing_padding
from urlchips.url.parts import Url
from urlchips.url.query import SESSION_IN_PATH, TABLES, Param
from urlchips.url.scan.ends import closed_in, link_at
from urlchips.url.scan.marks import NAME
from urlchips.url.scan.parameters import parameters_of
from urlchips.url.scan.pasted import Extent
from urlchips.url.scan.starts import starts
from urlchips.url.splice import Splice

_PATH_NAMES = "|".join(sorted({name for rule in PATH_RULES for name in rule.names.split()}))
_SEGMENT = regex(rf"/(?P<name>{_PATH_NAMES})=(?P<value>[^/&]*+)(?!&)")
_FRAGMENT_NAMES = "|".join(name for rule in FRAGMENT_RULES for name in rule.names.split())
# Nothing more of a link follows its value, though words may.
_FRAGMENT = regex(rf"(?P<name>{_FRAGMENT_NAMES})=(?P<value>(?!\S*?(?:[&?#=/]\w|:~:))[^&]*+)")
_MORE_PARAMETERS = regex(rf"(?P<joint>&(?:amp;)?){NAME}")
# A template's `if` or loop. Unlike a placeholder, it has a partner, or may add parameters of its own.
_STATEMENT = regex(r"\{%[-~ ]*(?:if|else|elif|end|for|unless)|\{\{~? ?(?:[#^/]|if |end|else)|<%[^=-]|<\?php")
_SPACE = regex(r"\s")


class _Tracker(NamedTuple):
    param: Param
    rule: Rule
    fix: Splice


def is_untouchable(subject: Subject) -> bool:
    url = subject.url
    is_pattern = "*" in url.text and url.get("host") is None and "*" in url.path  # as in robots.txt
    return is_pattern or url.scheme in ("data", "javascript") or _is_bound(subject)


def _is_bound(subject: Subject) -> bool:
    """To its query as it is: by a signature, or by a wrapper's tail."""
    is_signed = signed in subject.checks and subject.signature is not None
    return is_signed or (wrapped in subject.checks and carries_query_openly(subject.url))


@check(
    "tracker",
    "note",
    Trigger(
        {"\\": "u0026", "#": f"(?:{_FRAGMENT_NAMES})="},
        page={"=": "|".join(f"(?<=/{name}=)" for name in _PATH_NAMES.split("|"))},
        sites=on_sites((site.removeprefix("www."), "") for rule in RULES for site in rule.sites.split()),
        name=may_track,
        name_on_sites=may_track_somewhere,
    ),
    shown=Shown.USUAL | Shown.BY_NAME,
)
def trackers(subject: Subject) -> Iterable[Spot]:
    url, setting = subject.usual_url, subject.setting
    is_usual = setting.personal == DEFAULTS and setting.has_sure_end is not False
    spots = in_usual_link(url) if url and is_usual else None
    return in_any_link(subject) if spots is None else () if spots and _is_bound(subject) else spots


def in_any_link(subject: Subject) -> Iterator[Spot]:
    url, personal = subject.url, subject.setting.personal
    found = _in_link(url, personal)
    if not found or is_untouchable(subject):
        return
    if coded := [each for each in found if _STATEMENT.search(url.text, each.param.start, each.param.end)]:
        for (_, start, end, typed, _), rule, _ in coded:  # What else the link holds depends on that code.
            yield Spot(start, end, None, "unsure.end", about(typed[:LONGEST_NAME], rule), by_hand=True)
        return
    end, doubt = _end_among(found, subject)
    if end < url.extent[1]:
        url = subject.up_to(end)
        found = _in_link(url, personal)
    if doubt is not None and (unsure := next((each for each in found if each.param.end >= doubt), None)):
        yield _in_doubt(unsure, doubt, subject)
        found = _in_link(url, personal, sparing=unsure.param.start)
    for (_, start, end, typed, _), rule, fix in found:
        yield Spot(start, end, fix, "" if rule.owner else "personal", about(typed[:LONGEST_NAME], rule))


def _end_among(found: Sequence[_Tracker], subject: Subject) -> tuple[int, int | None]:
    """Where the link ends if that is within a tracker's value, and where words may begin in one."""
    text, last = subject.text, subject.url.extent[1]
    is_whole = last == len(text) and subject.setting.has_sure_end is not False
    if not found or (is_whole and PLAIN_PAIRS.fullmatch(text, found[0].param.start)):
        return last, None
    end, doubt = -1, None
    for param, _, _ in found:
        if end < param.value_start:
            _, end, doubt, _ = subject.reach(param.value_start)
        if end < param.end and _MORE_PARAMETERS.match(text, param.end, last):
            # The link does go on. With white space before that, it may be another one.
            if _SPACE.search(text, end, param.end):
                return last, end
        elif min(end, doubt or end) <= param.end:
            may_go_on = doubt == end and text.startswith((" ", "!", "?", "."), end)  # to the very end
            return last if may_go_on else min(end, last), doubt
    return last, None


def _in_doubt(tracker: _Tracker, doubt: int, subject: Subject) -> Spot:
    """Its fix takes a whole phrase, or leaves glued words to stick to the link. So it waits for the user."""
    param, personal = tracker.param, subject.setting.personal
    text, is_phrase = subject.text, subject.text.startswith(" ", doubt)
    end = param.end if is_phrase and not re.search("=|://", text[doubt : param.end]) else doubt
    rest = _in_link(subject.up_to(end), personal) if end > param.value_start else []
    # With the trackers right before it, as their own fixes would take the separator that this one needs.
    fix = rest[-1].fix if rest else None
    for other in reversed(rest):
        if fix and other.fix.end >= fix.start:
            fix = Splice(min(other.fix.start, fix.start), fix.end, "")
    if fix and text[fix.start] in "?#" and (more := _MORE_PARAMETERS.match(text, fix.end)):
        fix = Splice(fix.start + 1, more.end("joint"), "")  # The next parameter needs that mark.
    words = text[doubt : max(param.end, doubt + 1) + 20].partition("\n")[0]
    details = {**about(param.name[:LONGEST_NAME], tracker.rule), "words": excerpt(words.strip(), 20)}
    is_known = bool(words.strip())
    return Spot(param.start, param.end, fix, "unsure" if is_known else "unsure.end", details, by_hand=True)


def extent_of(subject: Subject) -> Extent:
    """The subject's own, unless words follow a tracker. As a part of its value, cleaning would take them."""
    link = subject.extent
    if link.around or " " not in subject.text:
        return link
    end, doubt = _end_among(_in_link(subject.url, DEFAULTS), subject)
    end = end if doubt is None else doubt
    return Extent(link.start, end, "perhaps") if " " in subject.text[end : link.end] else link


def without_words(subject: Subject) -> Url:
    """The link's parts, short of the words after a tracker, unless they may well be the rest of its value."""
    end, doubt = _end_among(_in_link(subject.url, DEFAULTS), subject)
    end = doubt if doubt is not None and subject.extent.around else end
    return subject.up_to(end) if end < subject.url.extent[1] else subject.url


def _in_link(url: Url, personal: Personal, sparing: int = -1) -> list[_Tracker]:
    """In order, without the one that starts at `sparing`."""
    has_pairs = url.text.find("=", *url.span("path")) >= 0
    found = [each for each in _in_path(url, personal) if each.param.start != sparing] if has_pairs else []
    for table in TABLES if "#" in url.text else ("query",):
        params = parameters_of(url, table)
        doomed = doomed_among(url, [param for param in params if param.start != sparing], personal)
        fixes = removals(url.text, params, doomed)
        if fixes and is_standalone(url):
            fixes = {slot: sparing_padding(url, fix) for slot, fix in fixes.items()}
        found += [_Tracker(params[slot], rule, fixes[slot]) for slot, rule in doomed.items()]
    if "#" in url.text and (last := _as_fragment(url, personal)) and last.param.start != sparing:
        # A query in the fragment can only be in the words after it.
        found = [*(each for each in found if each.param.start < last.param.start), last]
    return found


def _as_fragment(url: Url, personal: Personal) -> _Tracker | None:
    start, end = url.span("fragment")
    has_page = start > url.extent[0] + 1
    match = _FRAGMENT.match(url.text, start, end) if has_page else None
    if not match:
        return None
    param = Param(0, start, match.end(), match["name"], match["value"])
    rule = named_in(FRAGMENT_RULES, url, param)
    if rule is None or is_kept(param, personal):
        return None
    return _Tracker(param, rule, Splice(start - 1, param.end, ""))


def _in_path(url: Url, personal: Personal) -> Iterator[_Tracker]:
    start, end = url.span("path")
    for match in SESSION_IN_PATH.finditer(url.text, start, end) if personal.remove else ():
        param = Param(0, match.start(1), match.end(), match[1], match[2])
        if rule_for(url, param, personal) and not is_kept(param, personal):
            yield _Tracker(param, OWN_RULE, Splice(*match.span(), ""))
    for match in _SEGMENT.finditer(url.text, start, end):
        param = Param(0, match.start("name"), match.end(), match["name"], match["value"])
        rule = named_in(PATH_RULES, url, param)
        if rule and not is_kept(param, personal):
            first = param.start if match.span() == (start, end) else match.start()  # A path keeps one slash.
            yield _Tracker(param, rule, Splice(first, param.end, ""))


def clean(subject: Subject) -> str:
    """The text without its trackers. Amid other text, the link still ends where it did."""
    text = subject.text
    if trackers not in subject.checks or not (found := for_steps(subject.found(trackers))):
        return text
    is_all_link = subject.is_plain or (found[-1].end == len(text) and not subject.extent.around)
    if (is_all_link and text[-1].isalnum()) or subject.is_delimited:
        return apply_fixes(text, found)
    first = subject.extent.start
    start, end, _, frame = link_at(
        text, first if subject.url.get("host") else next(starts(text, first), first)
    )
    if frame or not all(start < finding.start and finding.end <= end for finding in found):
        return apply_fixes(text, found)
    return text[:start] + closed_in(text, start, end, apply_fixes(text[:end], found)[start:]) + text[end:]


def keeping_apart(before: Subject, after: Subject) -> Subject:
    """`after`, told of the words that followed the link `before` a step. Only a tracker may show them."""
    words = before.text[without_words(before).extent[1] :] if " " in before.text else ""
    if words.strip() and after.text.endswith(words) and not after.extent.around:
        after.extent = Extent(after.extent.start, len(after.text) - len(words), "perhaps")
    return after
