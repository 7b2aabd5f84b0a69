"""Rules for Apache's mod_rewrite, the same in a virtual host and in the document root's `.htaccess`."""

from collections.abc import Iterator

from urlchips.files.remarks import Remark
from urlchips.patterns import regex
from urlchips.redirect_rules import patterns
from urlchips.redirect_rules.addresses import Address
from urlchips.redirect_rules.notes import Notes
from urlchips.redirect_rules.plan import Plan
from urlchips.redirect_rules.rule import Rule

_MANY = 1000
_LONGEST_LINE = 8000  # A line of `.htaccess` has at most 8,191 bytes.
_LONGEST_NAME = 255  # Apache looks for a file of that name before it reads `.htaccess`.
_BEFORE_PATH = r"^\S+\s+(?i:https?://[^/?\s]*)?+"
_START = rf"""# Redirects written by urlchips. Put them before any other RewriteRule, in the
# virtual host or in the .htaccess of the document root.
RewriteEngine On
# Whether this is the address that was asked for, and decoding its path doesn't blur it.
RewriteCond %{{ENV:REDIRECT_STATUS}} ^$
RewriteCond %{{THE_REQUEST}} !{_BEFORE_PATH}[^?\s]*(?:{patterns.BLURRED})
RewriteRule ^ - [E=urlchips:1]
"""
_GONE = ((), "-", "")
_BAD_ENDINGS = ("?", "&", "\\")
# `$1` and `%1` are references, and `${…}` is replaced before mod_rewrite sees the line.
_SPECIAL = regex(r"[\\$%{]")


def lines(plan: Plan, notes: Notes) -> Iterator[str]:
    if len(plan.rules) > _MANY:
        notes.general.append(Remark("redirect-many", {}))
    yield _START
    for rule in sorted(plan.rules, key=lambda rule: rule.key.passes_query):
        conditions, pattern = _test(rule, checks_host=plan.checks_hosts)
        answer, written = f"R={rule.status},NE,L" if rule.target else "G", []
        actions = _actions(rule.target, passes_query=rule.key.passes_query) if rule.target else [_GONE]
        for extra, target, flags in actions:
            written += [f"RewriteCond {condition}" for condition in (*conditions, *extra)]
            written.append(f"RewriteRule {pattern} {target} [{answer}{flags}]")
        if max(map(len, written)) > _LONGEST_LINE:
            notes.add("long", rule.row)
            continue
        path = rule.key.path
        if "%2F" in path:
            notes.add("slash", rule.row)
        if any(len(name) - 2 * name.count("%") > _LONGEST_NAME for name in path.split("/")):
            notes.add("segment", rule.row)
        yield "\n" + "\n".join(written) + "\n"


def _test(rule: Rule, *, checks_host: bool) -> tuple[list[str], str]:
    site, path, query, passes_query = rule.key
    conditions = [rf"%{{HTTP_HOST}} ^{patterns.literal(site)}\.?(?::\d*)?\z [NC]"] if checks_host else []
    if patterns.needs_raw(path, query):
        request = patterns.raw_request(path, query, passes_query=passes_query, end=r"\s")
        return [*conditions, f"%{{THE_REQUEST}} {_BEFORE_PATH}{request}"], "^"
    conditions.append("%{ENV:urlchips} =1")
    if not passes_query:
        conditions.append(rf"%{{QUERY_STRING}} ^{patterns.raw_query(query or '')}\z")
    # In `.htaccess` the path comes without its first slash.
    return conditions, rf"^/?{patterns.decoded_path(path[1:])}\z"


def _actions(target: Address, *, passes_query: bool) -> Iterator[tuple[tuple[str, ...], str, str]]:
    """Further conditions, the substitution and its flags."""
    text = _escaped(target.text())
    if target.fragment is None and not text.endswith(_BAD_ENDINGS):
        if target.query is None:
            yield (), text, "" if passes_query else ",QSD"
        else:
            yield (), text, ",QSA" if passes_query else ""
        return
    # mod_rewrite would put a query after the fragment, drop a final `?` or `&`, and take a final
    # backslash to escape the space after it. Told that the query starts at a last `?` with nothing
    # after it, it leaves all before that alone.
    if passes_query:
        more = ("?" if target.query is None else "&") + "%{QUERY_STRING}"
        passing = _escaped(target.text("\0")).replace("\0", more)
        # No QSL here, with which a `?` in the incoming query would count as unsafe.
        yield ("%{QUERY_STRING} .",), passing + "?" * passing.endswith(_BAD_ENDINGS), ""
    yield (), text + "?", ",QSL"


def _escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)
