"""Rules for nginx, as a file to include in a `server` block.

They are `if`s, as a `location` would also catch the requests that only resemble its address, and keep
them from the site's own locations. `return` sends its text as it is, where `rewrite` would decode it.
"""

from collections.abc import Iterator

from urlchips.redirect_rules import patterns
from urlchips.redirect_rules.addresses import Address
from urlchips.redirect_rules.notes import Notes
from urlchips.redirect_rules.plan import Plan
from urlchips.redirect_rules.rule import Rule

_LONGEST_WORD = 4000  # nginx reads its configuration through a buffer of 4,096 bytes.
# nginx runs these again after `index` or `try_files`, with another $uri, so the first value is kept.
# Naming a group after the variable lets it be read before it is set, with no warning in the log.
_START = f"""\
# Redirects written by urlchips. Include this file at the top of a server block.
# The address that was asked for, with its path decoded, unless that would blur it.
if ($request_uri ~ "^[^?]*(?<urlchips_url>{patterns.BLURRED})") {{ set $urlchips_url "-"; }}
if ($urlchips_url = "") {{ set $urlchips_url "$uri$is_args$args"; }}
"""
_HOSTS = """\
set $urlchips_host_url "$host$urlchips_url";
set $urlchips_host_raw "$host$request_uri";
"""
_MORE = """\
set $urlchips_more "";
if ($args != "") { set $urlchips_more "&$args"; }
"""
_DOLLAR = """\
# nginx has no escape for a dollar sign, so this variable lends one.
ancient_browser_value "$";
"""
# The rules run again for the site's `error_page`, which must not be gone too.
_GONE = 'set $urlchips_url "-"; return 410;'


def lines(plan: Plan, notes: Notes) -> Iterator[str]:
    yield _START
    if plan.checks_hosts:
        yield _HOSTS
    targets = [(rule.key, rule.target) for rule in plan.rules if rule.target]
    adds_to_query = any(key.passes_query and target.query is not None for key, target in targets)
    has_dollar = any("$" in target.text() for _, target in targets)
    yield _MORE * adds_to_query + _DOLLAR * has_dollar + "\n"
    for rule in sorted(plan.rules, key=lambda rule: rule.key.passes_query):
        subject, pattern = _test(rule, checks_host=plan.checks_hosts)
        target = _target(rule.target, passes_query=rule.key.passes_query) if rule.target else ""
        if max(len(pattern), len(target)) > _LONGEST_WORD:
            notes.add("long", rule.row)
            continue
        if rule.target and "$" in rule.target.text():
            notes.add("dollar", rule.row)
        action = f'return {rule.status} "{target}";' if rule.target else _GONE
        yield f'if ({subject} ~ "{pattern}") {{ {action} }}\n'


def _test(rule: Rule, *, checks_host: bool) -> tuple[str, str]:
    site, path, query, passes_query = rule.key
    start = "^" + (patterns.literal(site) if checks_host else "")
    if patterns.needs_raw(path, query):
        request = patterns.raw_request(path, query, passes_query=passes_query, end=r"\z")
        return "$urlchips_host_raw" if checks_host else "$request_uri", start + request
    rest = r"(?:\?|\z)" if passes_query else rf"\?{patterns.raw_query(query)}\z" if query else r"\z"
    pattern = start + patterns.decoded_path(path) + rest
    return "$urlchips_host_url" if checks_host else "$urlchips_url", pattern


def _target(target: Address, *, passes_query: bool) -> str:
    more = "$is_args$args" if target.query is None else "$urlchips_more"
    text = target.text("\0" if passes_query else "")
    return text.replace("\\", "\\\\").replace("$", "${ancient_browser}").replace("\0", more)
