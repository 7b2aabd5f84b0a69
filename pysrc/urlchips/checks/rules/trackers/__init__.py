"""Finding and removing tracking parameters, where that can't break the link."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from urlchips.checks.check import Shown, Spot, Trigger, check
from urlchips.checks.finding import apply_fixes, for_steps
from urlchips.checks.personal import DEFAULTS, Personal, matches
from urlchips.checks.rules.signatures import signed
from urlchips.checks.rules.trackers.exceptions import NEEDED, Needed
from urlchips.checks.rules.trackers.hosts import Sites, listed
from urlchips.checks.rules.trackers.rule import Rule
from urlchips.checks.rules.trackers.table import FRAGMENT_RULES, PATH_RULES, RULES
from urlchips.checks.rules.wrappers import carries_query_openly, wrapped
from urlchips.checks.subject import Subject
from urlchips.codec.characters import excerpt
from urlchips.codec.decoding import decode
from urlchips.codec.sets import compiled
from urlchips.messages import Phrase
from urlchips.patterns import regex
from urlchips.url.edit.editing import removals
from urlchips.url.edit.standalone_query import is_standalone, sparing_padding
from urlchips.url.parts import Url
from urlchips.url.query import SESSION_IN_PATH, TABLES, Param
from urlchips.url.scan.ends import closed_in, link_at
from urlchips.url.scan.marks import CLOSERS, NAME
from urlchips.url.scan.parameters import parameters_of
from urlchips.url.scan.pasted import Extent
from urlchips.url.scan.starts import starts
from urlchips.url.splice import Splice

_LONGEST_NAME = 300
_LONGEST_LINK = 2000
_AFTER_NAME = regex(rf"[\s\\{re.escape(CLOSERS)}]")
_PATH_NAMES = "|".join(sorted({name for rule in PATH_RULES for name in rule.names.split()}))
_SEGMENT = regex(rf"/(?P<name>{_PATH_NAMES})=(?P<value>[^/&]*+)(?!&)")
_FRAGMENT_NAMES = "|".join(name for rule in FRAGMENT_RULES for name in rule.names.split())
# Nothing more of a link follows its value, though words may.
_FRAGMENT = regex(rf"(?P<name>{_FRAGMENT_NAMES})=(?P<value>(?!\S*?(?:[&?#=/]\w|:~:))[^&]*+)")
_PLAIN_PAIRS = regex(r"(?:[a-z_]++=[A-Za-z0-9_%+=-]*+(?<!_)(?:&|#[A-Za-z0-9]*+\Z|\Z))++")
_MORE_PARAMETERS = regex(rf"(?P<joint>&(?:amp;)?){NAME}")
# A template's `if` or loop. Unlike a placeholder, it has a partner, or may add parameters of its own.
_STATEMENT = regex(r"\{%[-~ ]*(?:if|else|elif|end|for|unless)|\{\{~? ?(?:[#^/]|if |end|else)|<%[^=-]|<\?php")
_SPACE = regex(r"\s")
_SITES = Sites(each.sites for each in (*RULES, *PATH_RULES, *FRAGMENT_RULES, *NEEDED))
OWN_RULE = Rule("", "personal", "")
_BY_BEGINNING: dict[str, list[tuple[str, Rule]]] = {}
for _rule in RULES:
    for _pattern in _rule.names.lower().split():
        _BY_BEGINNING.setdefault(_pattern[:2], []).append((_pattern, _rule))


class _Tracker(NamedTuple):
    param: Param
    rule: Rule
    fix: Splice


class _Name(NamedTuple):
    """What a name as typed says by itself. A list has the same few names in many rows."""

    plain: str
    rules: tuple[Rule, ...]
    exceptions: tuple[Needed, ...]
    sparing_sites: frozenset[str]  # of the exceptions that name any
    may_be_needed: Callable[[str], object]  # in this link, by the others


@lru_cache(maxsize=4096)
def _name(typed: str) -> _Name:
    plain = decode(typed).lower().removesuffix("\\")  # A shell may escape the `=`.
    rules = tuple(rule for pattern, rule in _BY_BEGINNING.get(plain[:2], ()) if matches(plain, pattern))
    named = (
        each
        for each in (NEEDED if rules else ())
        if any(matches(plain, one) for one in each.names.lower().split())
    )
    exceptions = tuple(each for each in named if each.purpose in ("", *(rule.purpose for rule in rules)))
    sites = listed(" ".join(needed.sites for needed in exceptions))
    signs = tuple(needed.link for needed in exceptions if not needed.sites)
    return _Name(plain, rules, exceptions, sites, _searching(signs))


@cache
def _searching(patterns: tuple[str, ...]) -> Callable[[str], object]:
    """The trackers of one link ask in turn."""
    search = re.compile("|".join(patterns)).search
    return lru_cache(maxsize=1)(lambda text: search(text[:_LONGEST_LINK].lower()))


def rule_for(url: Url, param: Param, personal: Personal = DEFAULTS) -> Rule | None:
    """The rule that calls this parameter a tracker, whether or not the user keeps it."""
    name, rules, exceptions, sparing_sites, may_be_needed = _name(param.name[:_LONGEST_NAME])
    if personal.remove and name and any(matches(name, pattern) for pattern in personal.remove):
        return OWN_RULE
    if not rules:
        return None
    here = _SITES.of(url.hostname)
    for rule in rules:
        if not (rule.sites or rule.path or rule.beside or rule.value) or _holds(rule, url, param, here):
            is_in_question = not sparing_sites.isdisjoint(here) or may_be_needed(url.text)
            return None if is_in_question and _is_needed(exceptions, url, param, here) else rule
    return None


def _holds(rule: Rule, url: Url, param: Param, here: frozenset[str]) -> bool:
    _, _, _, sites, path, beside, value = rule
    if sites and here.isdisjoint(listed(sites)):
        return False
    if path and not compiled(path).search(_head(url, "path")):
        return False
    if beside and not _any_name(beside).search(_head(url, "query")):
        return False
    return not value or bool(compiled(value).match((param.value or "")[:_LONGEST_NAME]))


def _head(url: Url, part: str) -> str:
    """The start of the path, or of the query and all after it, which `&#038;` makes a fragment."""
    start, end = url.span(part)
    last = end if part == "path" or start < 0 else url.extent[1]
    return url.text[start : min(last, start + _LONGEST_LINK)]


@cache
def _any_name(names: str) -> re.Pattern[str]:
    pairs = (each.partition("=") for each in names.split())
    either = "|".join(rf"{re.escape(name)}\\?={value}" for name, _, value in pairs)
    return re.compile(rf"(?i)(?:\A|[?&;]|u0026)(?:{either})")


def _is_needed(exceptions: tuple[Needed, ...], url: Url, param: Param, here: frozenset[str]) -> bool:
    for _, sites, link, value, _ in exceptions:
        is_here = not sites or not here.isdisjoint(listed(sites))
        is_here = is_here and bool(not link or compiled(link).search(url.text[:_LONGEST_LINK].lower()))
        if is_here and (not value or compiled(value).fullmatch(param.value or "")):
            return True
    return False


def is_kept(param: Param, personal: Personal) -> bool:
    return any(matches(_name(param.name[:_LONGEST_NAME]).plain, pattern) for pattern in personal.keep)


def is_untouchable(subject: Subject) -> bool:
    url = subject.url
    is_pattern = "*" in url.text and url.get("host") is None and "*" in url.path  # as in robots.txt
    if is_pattern or url.scheme in ("data", "javascript"):
        return True
    is_signed = signed in subject.checks and subject.signature is not None
    return is_signed or (wrapped in subject.checks and carries_query_openly(url))


def _may_track(typed: str) -> bool:
    return bool(_name(_AFTER_NAME.split(typed[:_LONGEST_NAME])[0]).rules)


@check(
    "tracker",
    "note",
    Trigger(
        {"\\": "u0026", "#": f"(?:{_FRAGMENT_NAMES})="}, page={"/": f"(?:{_PATH_NAMES})="}, name=_may_track
    ),
    shown=Shown.USUAL | Shown.BY_NAME,
)
def trackers(subject: Subject) -> Iterator[Spot]:
    url, personal = subject.url, subject.setting.personal
    found = _in_link(url, personal)
    if not found or is_untouchable(subject):
        return
    if coded := [each for each in found if _STATEMENT.search(url.text, each.param.start, each.param.end)]:
        for (_, start, end, typed, _), rule, _ in coded:  # What else the link holds depends on that code.
            yield Spot(start, end, None, "unsure.end", _about(typed[:_LONGEST_NAME], rule), by_hand=True)
        return
    end, doubt = _end_among(found, subject)
    if end < url.extent[1]:
        url = subject.up_to(end)
        found = _in_link(url, personal)
    if doubt is not None and (unsure := next((each for each in found if each.param.end >= doubt), None)):
        yield _in_doubt(unsure, doubt, subject)
        found = _in_link(url, personal, sparing=unsure.param.start)
    for (_, start, end, typed, _), rule, fix in found:
        yield Spot(start, end, fix, "" if rule.owner else "personal", _about(typed[:_LONGEST_NAME], rule))


def _end_among(found: Sequence[_Tracker], subject: Subject) -> tuple[int, int | None]:
    """Where the link ends if that is within a tracker's value, and where words may begin in one."""
    text, last = subject.text, subject.url.extent[1]
    is_whole = last == len(text) and subject.setting.has_sure_end is not False
    if not found or (is_whole and _PLAIN_PAIRS.fullmatch(text, found[0].param.start)):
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
    details = {**_about(param.name[:_LONGEST_NAME], tracker.rule), "words": excerpt(words.strip(), 20)}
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


@lru_cache(maxsize=4096)
def _about(typed: str, rule: Rule) -> Mapping[str, object]:
    return {"name": excerpt(typed), "owner": rule.owner, "purpose": Phrase(f"purpose.{rule.purpose}")}


def _in_link(url: Url, personal: Personal, sparing: int = -1) -> list[_Tracker]:
    """In order, without the one that starts at `sparing`."""
    has_pairs = url.text.find("=", *url.span("path")) >= 0
    found = [each for each in _in_path(url, personal) if each.param.start != sparing] if has_pairs else []
    for table in TABLES if "#" in url.text else ("query",):
        params = parameters_of(url, table)
        doomed = {
            param.slot: rule
            for param in params
            if (rule := rule_for(url, param, personal))
            and param.start != sparing
            and not (personal.keep and is_kept(param, personal))
        }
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
    rule = _named_in(FRAGMENT_RULES, url, param)
    if rule is None or is_kept(param, personal):
        return None
    return _Tracker(param, rule, Splice(start - 1, param.end, ""))


def _named_in(rules: Sequence[Rule], url: Url, param: Param) -> Rule | None:
    here = _SITES.of(url.hostname)
    return next((r for r in rules if param.name in r.names.split() and _holds(r, url, param, here)), None)


def _in_path(url: Url, personal: Personal) -> Iterator[_Tracker]:
    start, end = url.span("path")
    for match in SESSION_IN_PATH.finditer(url.text, start, end) if personal.remove else ():
        param = Param(0, match.start(1), match.end(), match[1], match[2])
        if rule_for(url, param, personal) and not is_kept(param, personal):
            yield _Tracker(param, OWN_RULE, Splice(*match.span(), ""))
    for match in _SEGMENT.finditer(url.text, start, end):
        param = Param(0, match.start("name"), match.end(), match["name"], match["value"])
        rule = _named_in(PATH_RULES, url, param)
        if rule and not is_kept(param, personal):
            first = param.start if match.span() == (start, end) else match.start()  # A path keeps one slash.
            yield _Tracker(param, rule, Splice(first, param.end, ""))


def clean(subject: Subject) -> str:
    """The text without its trackers. Amid other text, the link still ends where it did."""
    text, found = subject.text, for_steps(subject.found(trackers)) if trackers in subject.checks else []
    if not found:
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
