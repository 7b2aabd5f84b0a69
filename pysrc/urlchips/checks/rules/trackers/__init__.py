"""Finding and removing tracking parameters, where that can't break the link."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from urlchips.checks.check import Shown, Spot, Trigger, check
from urlchips.checks.finding import apply_fixes
from urlchips.checks.personal import DEFAULTS, Personal, matches
from urlchips.checks.rules.trackers.exceptions import NEEDED, Needed
from urlchips.checks.rules.trackers.table import PATH_RULES, RULES, Rule
from urlchips.checks.rules.wrappers import carries_query_openly, wrapped
from urlchips.checks.subject import Subject
from urlchips.codec.characters import excerpt
from urlchips.codec.decoding import decode
from urlchips.messages import Phrase
from urlchips.url.edit.editing import removals
from urlchips.url.edit.standalone_query import is_standalone, sparing_padding
from urlchips.url.parts import Url, is_on_site
from urlchips.url.query import SESSION_IN_PATH, TABLES, Param
from urlchips.url.scan.endings import CLOSERS
from urlchips.url.scan.parameters import parameters_of
from urlchips.url.splice import Splice

_LONGEST_NAME = 300
_LONGEST_LINK = 2000
_AFTER_NAME = re.compile(rf"[\s\\{re.escape(CLOSERS)}]")
_PATH_NAMES = "|".join(sorted({name for rule in PATH_RULES for name in rule.names.split()}))
_SEGMENT = re.compile(rf"/(?P<name>{_PATH_NAMES})=(?P<value>[\w-]*)(?![^/{re.escape(CLOSERS)}])")
_MAIN_LABEL = re.compile(r"\A(?:www|m|smile)\.")
_compiled = cache(re.compile)
OWN_RULE = Rule("", "personal", "")
_BY_BEGINNING: dict[str, list[tuple[str, Rule]]] = {}
for _rule in RULES:
    for _pattern in _rule.names.lower().split():
        _BY_BEGINNING.setdefault(_pattern[:2], []).append((_pattern, _rule))


class _Name(NamedTuple):
    """What a name as typed says by itself. A list has the same few names in many rows."""

    plain: str
    rules: tuple[Rule, ...]
    exceptions: tuple[Needed, ...]
    may_be_needed: Callable[[str], object]  # in this link


@lru_cache(maxsize=4096)
def _name(typed: str) -> _Name:
    plain = decode(typed).lower()
    rules = tuple(rule for pattern, rule in _BY_BEGINNING.get(plain[:2], ()) if matches(plain, pattern))
    exceptions = tuple(
        needed
        for needed in (NEEDED if rules else ())
        if any(matches(plain, pattern) for pattern in needed.names.split())
        and (not needed.purpose or any(rule.purpose == needed.purpose for rule in rules))
    )
    signs = (_any_stem(needed.sites).pattern or needed.link for needed in exceptions)
    return _Name(plain, rules, exceptions, _searching(tuple(signs)))


@cache
def _searching(patterns: tuple[str, ...]) -> Callable[[str], object]:
    """The trackers of one link ask in turn."""
    search = re.compile("|".join(patterns)).search
    return lru_cache(maxsize=1)(lambda text: search(text[:_LONGEST_LINK].lower()))


def rule_for(url: Url, param: Param, personal: Personal = DEFAULTS) -> Rule | None:
    """The rule that calls this parameter a tracker, whether or not the user keeps it."""
    name, rules, exceptions, may_be_needed = _name(param.name[:_LONGEST_NAME])
    if personal.remove and name and any(matches(name, pattern) for pattern in personal.remove):
        return OWN_RULE
    for rule in rules:
        if not rule.sites or _holds_on(rule, url):
            is_needed = may_be_needed(url.text) and _is_needed(exceptions, url, param)
            return None if is_needed else rule
    return None


def _holds_on(rule: Rule, url: Url) -> bool:
    start, end = url.span("path")
    return _is_on_any(url.hostname, rule.sites) and (
        not rule.path or bool(re.search(rule.path, url.text[start : min(end, start + _LONGEST_LINK)]))
    )


def _is_on_any(hostname: str, sites: str) -> bool:
    return bool(_any_stem(sites).search(hostname)) and any(_is_on(hostname, site) for site in sites.split())


@cache
def _any_stem(sites: str) -> re.Pattern[str]:
    """Rules out nearly every host in one step."""
    return re.compile("|".join(re.escape(site.removeprefix("www.").rstrip("*")) for site in sites.split()))


def _is_on(hostname: str, site: str) -> bool:
    main = site.removeprefix("www.")
    if main != site and not _MAIN_LABEL.sub("", hostname).startswith(main.removesuffix("*")):
        return False
    return is_on_site(hostname, main)


def _is_needed(exceptions: tuple[Needed, ...], url: Url, param: Param) -> bool:
    for _, sites, link, value, _ in exceptions:
        if (
            (not sites or _is_on_any(url.hostname, sites))
            and (not link or _compiled(link).search(url.text[:_LONGEST_LINK].lower()))
            and (not value or _compiled(value).fullmatch(param.value or ""))
        ):
            return True
    return False


def is_kept(param: Param, personal: Personal) -> bool:
    return any(matches(_name(param.name[:_LONGEST_NAME]).plain, pattern) for pattern in personal.keep)


def is_untouchable(subject: Subject) -> bool:
    url = subject.url
    is_pattern = "*" in url.text and url.get("host") is None and "*" in url.path  # as in robots.txt
    if is_pattern or url.scheme in ("data", "javascript"):
        return True
    return subject.signature is not None or (wrapped in subject.checks and carries_query_openly(url))


def _may_track(typed: str) -> bool:
    return bool(_name(_AFTER_NAME.split(typed[:_LONGEST_NAME])[0]).rules)


@check(
    "tracker",
    "note",
    Trigger({"\\": "u0026"}, page={"/": f"(?:{_PATH_NAMES})="}, name=_may_track),
    shown=Shown.USUAL | Shown.BY_NAME,
)
def trackers(subject: Subject) -> Iterator[Spot]:
    url, personal = subject.url, subject.setting.personal
    found = _in_tables(url, personal)
    if url.text.find("=", *url.span("path")) >= 0:
        found[:0] = _in_path(url, personal)
    if not found or is_untouchable(subject):
        return
    for (_, start, end, typed, _), rule, fix in found:
        yield Spot(start, end, fix, "" if rule.owner else "personal", _about(typed[:_LONGEST_NAME], rule))


@lru_cache(maxsize=4096)
def _about(typed: str, rule: Rule) -> Mapping[str, object]:
    return {"name": excerpt(typed), "owner": rule.owner, "purpose": Phrase(f"purpose.{rule.purpose}")}


def _in_path(url: Url, personal: Personal) -> Iterator[tuple[Param, Rule, Splice]]:
    start, end = url.span("path")
    for match in SESSION_IN_PATH.finditer(url.text, start, end) if personal.remove else ():
        param = Param(0, match.start(1), match.end(), match[1], match[2])
        if rule_for(url, param, personal) and not is_kept(param, personal):
            yield param, OWN_RULE, Splice(*match.span(), "")
    for match in _SEGMENT.finditer(url.text, start, end):
        param = Param(0, match.start("name"), match.end(), match["name"], match["value"])
        rule = next((r for r in PATH_RULES if param.name in r.names.split() and _holds_on(r, url)), None)
        if rule and not is_kept(param, personal):
            is_whole_path = match.span() == (start, end)
            yield param, rule, Splice(param.start if is_whole_path else match.start(), param.end, "")


def _in_tables(url: Url, personal: Personal) -> list[tuple[Param, Rule, Splice]]:
    found = []
    for table in TABLES if "#" in url.text else ("query",):
        params = parameters_of(url, table)
        # Without a `?` of its own, a fragment may be a sign-in token.
        if not params or (table == "fragment" and url.text[params[0].start - 1] != "?"):
            continue
        doomed = {
            param.slot: rule
            for param in params
            if (rule := rule_for(url, param, personal)) and not (personal.keep and is_kept(param, personal))
        }
        fixes = removals(url.text, params, doomed)
        if fixes and is_standalone(url):
            fixes = {slot: sparing_padding(url, fix) for slot, fix in fixes.items()}
        found += [(params[slot], rule, fixes[slot]) for slot, rule in doomed.items()]
    return found


def clean(subject: Subject) -> str:
    """The text without its trackers."""
    return apply_fixes(subject.text, subject.found(trackers)) if trackers in subject.checks else subject.text
