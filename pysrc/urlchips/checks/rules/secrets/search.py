"""Finds the secrets in a text, through every layer of escaping, with their places as typed.

It reads `name=value` wherever that stands, and doesn't rely on a link's parts: a damaged link
has no parts to speak of, and gives its secrets away all the same.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

from urlchips import limits
from urlchips.checks.rules.passwords import unescaped_password
from urlchips.checks.rules.secrets import tables as rules
from urlchips.checks.rules.secrets.shapes import SHAPES, Shape
from urlchips.checks.rules.secrets.tables import Kind, Named
from urlchips.checks.subject import Subject
from urlchips.codec.decoding import decode, origins
from urlchips.codec.sets import compiled
from urlchips.patterns import regex
from urlchips.url import placeholders
from urlchips.url.parts import split
from urlchips.url.previews import base64_text
from urlchips.url.proofpoint import v3_target
from urlchips.url.randomness import could_be_random
from urlchips.url.scan.ends import word_end


class Secret(NamedTuple):
    start: int
    end: int
    kind: Kind
    name: str = ""  # of its parameter, if that gave it away


_HEAD = 400  # characters, enough to tell what a value is
_LONGEST_NAME = 80
_LONGEST_SIGN_IN = 1000
_ANY_NAME = "|".join(rule.name for rule in rules.NAMED)
_STAND_IN = regex(rules.STAND_IN, re.VERBOSE | re.DOTALL)

# How HTML, JSON, shells, Markdown and security reports write a link's delimiters.
_DISGUISE = r"""
      &(?:amp(?:;|%3B)|\#0*38;|\#x0*26;)+ | &\#0*(?P<decimal>47|58|61|63|64);
    | &\#x0*(?P<hex>2F|3A|3D|3F|40); | \\{1,4}u00(?P<unit>[23][0-9a-f]|40)
    | \\{1,4}(?P<escaped>[/?&=_\#%]) | \[(?P<defanged>[.:@]|://)\]
"""
_DISGUISED = regex(_DISGUISE, re.VERBOSE | re.IGNORECASE)
_IN_MAIL = regex(_DISGUISE + r"| =(?P<quoted>3D) | (?P<fold>=\r?\n)", re.VERBOSE | re.IGNORECASE)
_MAY_BE_DISGUISED = regex(r"&[aA#]|\\|\[|=3D")
_PLAIN_EQUALS = regex(r"=(?![0-9A-F]{2}|\r?\n)")

_NAME = regex(rf"(?:(?<=[?&;#=(,:\s])|\A)(?P<name>[\w.%\[\]$-]{{1,{_LONGEST_NAME}}}+)=")
_VALUE = regex(
    r"""
    (?:
        (?! [;?] [\w.-]{1,40} = | ; \Z          # the next parameter, after a `;` or a second `?`
          | __; | ___\.                         # the tails of Proofpoint and Check Point
        )
        [^&\#\r\n]
    )*
    """,
    re.VERBOSE,
)
# Unlike an app's route, or more parameters.
_REST_OF_PASSWORD = regex(r"(?:#(?![/!]|[\w.-]+=)[^&\s]*+|&(?![\w.%\[\]$-]*+=|\Z)[^&#\s]*+)++")
# MySQL's `(password=…)`, and the `,password=…` of Teradata and Redis.
_IN_LIST = regex(r"(?:(?!,[\w. -]{1,40}=|\)(?:[(/,?]|\Z)|[&;][\w.-]{1,40}=)[^\r\n])*+")
_WORD = regex(r"(?:[^\s&]|&(?![\w.-]++=))*+")
_IN_PATH = regex(r"[^;/?&#\s]*")
_PROPERTY = regex(
    r"""
      \{ (?: [^}] | \}\} ){0,400} \} (?!\})     # ODBC's braces, in which `}}` is one brace
    | " [^"]{0,400} " | ' [^']{0,400} '
    | [^;\r\n]*
    """,
    re.VERBOSE,
)
_WEB_LINK_OR_QUERY = regex(r"(?i)(?:https?|hxxps?)://|\?[\w.-]{1,40}=|\Z")
_JSON_PAIR = regex(r'"(?P<name>[\w.-]{1,80})":[ +]?"(?P<value>(?:[^"\\]|\\.){1,4000}+)"')

_BEFORE_SHAPE = r"(?:(?<=[=/?&;#\s+:\"])|\A)"
_SEGMENTS = r"[\w=.~-]++(?:/[\w=.~-]++){0,3}"
_PATH = regex("|".join(f"{rule.before}({rule.value or _SEGMENTS})" for rule in rules.IN_PATHS), re.ASCII)
_KEY_IN_PATH = regex(r"(?:[\w=~-]|\.(?![a-z]{2,4}(?:/|\Z)|\Z)){15,}+")
_EMAIL = regex(
    rf"""
    (?<![\w.+@-]) (?!git@) \w [\w.+-]{{0,63}}+ (?<!\.git)       # not a clone address, nor its revision
    @ (?! v?\d+\.\d | v?\d+\.x )                                # not a package's version
    (?: [^\W_] [\w-]{{0,62}}+ \. ){{1,8}}
    (?! (?i:{rules.FILE_ENDINGS}) \b ) [^\W\d_]{{2,24}}+
    (?! [\w@-] | \.\w | :[\w/~] )                               # no more of a host, and no path as in scp
    """,
    re.VERBOSE,
)
_BEFORE_NO_ONES_ADDRESS = regex(
    rf"""
    (?: (?: // | \A ) [^/?\#\s=]* :                             # a password and its host
      | // [^/?\#\s]*                                           # a user and its host
      | (?i: \b (?:{rules.ADDRESS_SCHEMES}) ) : [^?\s]*         # whom the link is for
      | {rules.LIST_ARCHIVES}
    ) \Z
    """,
    re.VERBOSE,
)
_SLASHES_BEFORE_SIGN_IN = regex(
    r"""(?x) (?: (?<![^\s:="'(<]) | (?<=[;：]) | (?<=tp|:/) | (?<=tp[s.,]) | (?<=tps[.,]) )  # mistyped too
    // (?= [^/?\#\s:@]{0,200}+ [:@] )"""
)
_SCHEME = regex(r"[A-Za-z][A-Za-z0-9+.:-]*(?<!:):\Z")
_SIGN_IN_WITHOUT_SCHEME = regex(
    rf"""
    \s* (?! (?:{rules.ADDRESS_SCHEMES}) : )
    [\w.-]+ : (?!//) (?P<password> [^\s/]+ ) @
    (?: tcp\( | localhost | [\w.-]+ (?: \.[a-z]{{2}} | :\d+\b ) )   # Go's form, or plainly a host
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ORACLE = regex(
    r'(?i)jdbc:oracle:\w++:[^/@\s]{1,200}+/(?P<password>"[^"]{0,200}+"|\S{1,200}(?=@)|[^@]{1,200})@'
)
_TOKEN_AS_USER = regex(r"(?=.*[0-9][A-Za-z]+[0-9])[\w-]{20,}")

_BASE64_STARTS = ("a1aHR0c", "aHR0c", "eyJ")  # of a link, Bing's too, and of JSON
# What follows is judged outside the pattern, which would else read a run again from each `/` or `+` in it.
_BASE64 = regex(rf"{_BEFORE_SHAPE}(?:{'|'.join(_BASE64_STARTS)})[\w+/-]{{8,}}+=*+", re.ASCII)
_PROOFPOINT_V2 = regex(r"(?<=[?&]u=)https?-3A__[^&#\s]*")
_PROOFPOINT_V3 = regex(r"/v3/__(\S{1,4000}?__;[\w-]++)")
_ESCAPED_AS_ONE = regex(
    r"""
      (?<=/) https? (?: : | %3A ) %2F%2F [^/&\#?\s]*            # a link that is one segment of a path
    | (?: [^/&\#?\s]++ | / (?! https? (?: : | %3A ) %2F ) )+    # or else all up to the next parameter
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ESCAPED_ASCII = regex("%[2-7]")
SHAPE_PREFIXES = "|".join(dict.fromkeys([*(shape.prefix for shape in SHAPES), *_BASE64_STARTS]))
_IS_EXAMPLE = regex(f"(?i:x{{12}})|^{rules.REDACTED}")
_MAY_HAVE_SHAPE = regex(SHAPE_PREFIXES)


def any_shape(shapes: Sequence[Shape]) -> str:
    """The number of the group that matches says which. Groups come last, where they cost nothing."""
    return f"(?:{'|'.join(f'{shape.prefix}{shape.rest}()' for shape in shapes)})"


_ANY_SHAPE = any_shape(SHAPES)


def secrets_in(text: str, *, amid_words: bool = False) -> list[Secret]:
    """In text order, and none within another. `amid_words`, a space or a quote ends a value."""
    found: list[Secret] = []
    for secret in sorted(_search(text, amid_words, 0), key=lambda secret: (secret.start, -secret.end)):
        if not found or secret.start >= found[-1].end:
            found.append(secret)
        # With the host after it, a password's end reads as an address.
        elif secret.end > found[-1].end and (secret.kind, found[-1].kind) != ("email", "password"):
            found[-1] = found[-1]._replace(end=secret.end)
    return found


def words_of(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", "_", decode(name)).strip("_").lower()


@lru_cache(maxsize=1024)
def rules_for(name: str) -> Sequence[Named]:
    words = words_of(name)
    if not compiled(_ANY_NAME).fullmatch(words):
        return ()
    return [rule for rule in rules.NAMED if compiled(rule.name).fullmatch(words)]


def names_a_password(name: str) -> bool:
    return any(rule.kind == "password" for rule in rules_for(name))


def fits(rule: Named, value: str) -> bool:
    is_random = not rule.random or (
        len(value) >= rule.random and " " not in value[:12] and could_be_random(value)
    )
    return is_random and bool(re.match(rule.value, value))


def _search(typed: str, amid_words: bool, depth: int) -> Iterator[Secret]:
    text, offsets = _undisguised(typed)
    found = [*_by_name(text, amid_words), *by_path(text)]
    if _MAY_HAVE_SHAPE.search(text):
        found += by_shape(text, compiled(f"(?a){_BEFORE_SHAPE}{_ANY_SHAPE}"), SHAPES)
    if "@" in text:
        found += [*_sign_ins(text, amid_words), *_addresses(text)]
    if depth < limits.DEPTH:
        found += _in_layers(text, depth + 1, {(secret.start, secret.end) for secret in found})
    return _placed(found, offsets) if offsets else iter(found)


def _placed(found: Iterable[Secret], offsets: Sequence[int], shift: int = 0) -> Iterator[Secret]:
    return (s._replace(start=shift + offsets[s.start], end=shift + offsets[s.end]) for s in found)


def _undisguised(typed: str) -> tuple[str, list[int]]:
    """With plain delimiters, and if that is another text, where each of its offsets was."""
    if not _MAY_BE_DISGUISED.search(typed):
        return typed, []
    pattern = _IN_MAIL if "=3D" in typed and not _PLAIN_EQUALS.search(typed) else _DISGUISED
    pieces, done = [], 0
    offsets: list[int] = []
    for match in pattern.finditer(typed):
        form = match.lastgroup
        if form in ("decimal", "hex", "unit", "quoted"):
            meant = chr(int(match[form], 10 if form == "decimal" else 16))
        else:
            meant = "&" if form is None else "" if form == "fold" else match[form]
        pieces += [typed[done : match.start()], meant]
        offsets += [*range(done, match.start()), *[match.start()] * len(meant)]
        done = match.end()
    return ("".join(pieces) + typed[done:], [*offsets, *range(done, len(typed) + 1)]) if done else (typed, [])


def is_stand_in(typed: str) -> bool:
    if len(typed) > _HEAD:
        return typed.startswith(rules.REDACTED)
    value = typed
    for _ in range(3):
        if _STAND_IN.fullmatch(value) or _is_placeholder(value):
            return True
        value = decode(value)
    return False


def _is_placeholder(value: str) -> bool:
    """Of printf's verbs, only those that a secret is written with. `%SUMMER24%` may be a password."""
    if re.fullmatch(r"%[\w.-]*[0-9][\w.-]*%", value):
        return False
    whole = next((match for match in placeholders.find(value) if match[0] == value), None)
    return whole is not None and (not whole["verb"] or value[-1] in "sv@dqx")


def _by_name(text: str, amid_words: bool) -> Iterator[Secret]:
    named = list(_NAME.finditer(text))
    if suspects := [match for match in named if rules_for(match["name"])]:
        names = "\n".join({match["name"].lower() for match in named})
        wanted = {rule.beside for rule in rules.NAMED if rule.beside}
        met = {beside for beside in wanted if re.search(f"(?m)^(?:{beside})$", names)}
        # Up to a web link or a query, a text with a `;` is a driver's list of properties.
        properties_end = next(_WEB_LINK_OR_QUERY.finditer(text)).start() if ";" in text else 0
        done = 0
        for match in suspects:
            if (start := match.end()) <= done:
                continue
            follows_semicolon = text[match.start() - 1 : match.start()] == ";"
            is_property = start < properties_end and (follows_semicolon or "&" not in text[:_HEAD])
            is_listed = text[match.start() - 1 : match.start()] in ("(", ",") and not is_property
            pattern = _PROPERTY if is_property else _IN_LIST if is_listed else _VALUE
            value_up_to = partial(_value, text, start, pattern=pattern, amid_words=amid_words)
            # A look at its head first, so that a row of harmless values isn't read again and again.
            head = value_up_to(min(start + _HEAD + 1, len(text)))
            is_in_braces = is_property and bool(re.fullmatch(r"\{.*[^A-Za-z_.{}].*\}", head))
            if (kind := kind_of(match["name"], head, met)) and (is_in_braces or not is_stand_in(head)):
                value = value_up_to(len(text))
                if kind == "session" and text[match.start() - 1] == ";":
                    value = next(_IN_PATH.finditer(value))[0] or value
                done = start + len(value)
                if kind == "password" and pattern is _VALUE and (rest := _REST_OF_PASSWORD.match(text, done)):
                    done = word_end(text, done, rest.end()) if amid_words else rest.end()
                yield Secret(start, done, kind, decode(match["name"]))
    for match in _JSON_PAIR.finditer(text):
        if (kind := kind_of(match["name"], match["value"])) and not is_stand_in(match["value"]):
            yield Secret(*match.span("value"), kind, match["name"])


def _value(text: str, start: int, stop: int, *, pattern: re.Pattern[str], amid_words: bool) -> str:
    if not amid_words or pattern is _PROPERTY:
        return next(pattern.finditer(text, start, stop))[0].rstrip()
    end = next(pattern.finditer(text, start, next(_WORD.finditer(text, start, stop)).end())).end()
    # The separator after it shows the scanner that a mark before that is the value's.
    return text[start : min(end, word_end(text, start, min(end + 1, stop)))].rstrip()


def kind_of(name: str, typed: str, met: Collection[str] = ()) -> Kind | None:
    """`met` has those of the rules' `beside` that a parameter nearby fits."""
    value = decode(decode(typed[:_HEAD]))
    fitting = (rule for rule in rules_for(name) if not rule.beside or rule.beside in met)
    return next((rule.kind for rule in fitting if fits(rule, value)), None)


def by_shape(text: str, pattern: re.Pattern[str], shapes: Sequence[Shape]) -> Iterator[Secret]:
    for match in pattern.finditer(text):
        if not _IS_EXAMPLE.search(match[0]):
            yield Secret(*match.span(), shapes[(match.lastindex or 0) - 1].kind)


def by_path(text: str) -> Iterator[Secret]:
    for match in _PATH.finditer(text):
        group = match.lastindex or 0
        rule, spans = rules.IN_PATHS[group - 1], [match.span(group)]
        if not rule.value:
            spans = [
                each.span() for each in _KEY_IN_PATH.finditer(text, *spans[0]) if could_be_random(each[0])
            ]
        yield from (Secret(*span, rule.kind) for span in spans if not _IS_EXAMPLE.search(text[slice(*span)]))


def _addresses(text: str) -> Iterator[Secret]:
    for match in _EMAIL.finditer(text):
        before = text[max(match.start() - 200, 0) : match.start()]
        if not _BEFORE_NO_ONES_ADDRESS.search(before) and not match[0].startswith(rules.REDACTED):
            yield Secret(*match.span(), "email")


def _sign_ins(text: str, amid_words: bool) -> Iterator[Secret]:
    """What stands before the host, in each link of the text."""
    bare = None if text[:5].lower() == "jdbc:" else _SIGN_IN_WITHOUT_SCHEME.match(text[:_LONGEST_SIGN_IN])
    if bare and not is_stand_in(bare["password"]):
        yield Secret(*bare.span("password"), "password")
    for oracle in _ORACLE.finditer(text):
        if not is_stand_in(oracle["password"]):
            yield Secret(*oracle.span("password"), "password")
    starts = []
    for slashes in _SLASHES_BEFORE_SIGN_IN.finditer(text):
        at = slashes.start()
        scheme = _SCHEME.search(text, max(at - 40, 0), at)
        starts.append(scheme.start() if scheme else at)
    for start, following in pairwise([*sorted(set(starts)), len(text)]):
        word = re.split(r"\s" if amid_words else r"[\r\n]", text[start:following], maxsplit=1)[0]
        host = word.rfind("@") + 1  # A password may hold any mark, so the link's end is looked for after it.
        if host and (secret := _sign_in(text[start : word_end(text, start + host, start + len(word))])):
            yield secret._replace(start=start + secret.start, end=start + secret.end)


def _sign_in(link: str) -> Secret | None:
    subject = Subject(link)
    subject.url = url = split(link)
    # A piece of a password may read as a printf verb, which must not excuse the rest.
    subject.placeholders = [match.span() for match in placeholders.find(link) if not match["verb"]]
    user, (start, end) = url.get("username") or "", url.span("password")
    for raw in subject.finding(unescaped_password):
        if raw.severity != "note":
            start, end = raw.start, raw.end
    if _TOKEN_AS_USER.fullmatch(user) and link[start:end].lower() in ("", "x", "x-oauth-basic"):
        return Secret(*url.span("username"), "token")
    return None if is_stand_in(link[start:end]) else Secret(start, end, "password")


def _in_layers(text: str, depth: int, known: set[tuple[int, int]]) -> Iterator[Secret]:
    """Each stretch is decoded by itself, so that an inner value ends where the outer one does."""
    for match in _ESCAPED_AS_ONE.finditer(text) if _ESCAPED_ASCII.search(text) else ():
        yield from _in_escapes(match[0], match.start(), depth)
    for match in _PROOFPOINT_V2.finditer(text) if "-3A__" in text else ():
        yield from _in_escapes(match[0].replace("-", "%").replace("_", "/"), match.start(), depth)
    # These have no place for each character, so the whole value goes.
    for match in _BASE64.finditer(text) if "aHR0c" in text or "eyJ" in text else ():
        if match.span() not in known and not text.startswith(("%", "."), match.end()):
            yield from _as_whole(base64_text(match[0].removeprefix("a1")), match.span(), depth)
    for match in _PROOFPOINT_V3.finditer(text) if "__;" in text else ():
        target = v3_target(match[1])
        yield from _as_whole(target, match.span(1), depth)


def _in_escapes(typed: str, start: int, depth: int) -> Iterator[Secret]:
    if (decoded := decode(typed)) != typed and (found := list(_search(decoded, False, depth))):
        yield from _placed(found, origins(typed), start)


def _as_whole(hidden: str | None, span: tuple[int, int], depth: int) -> Iterator[Secret]:
    if hidden and (secret := next(_search(hidden, False, depth), None)):
        yield Secret(*span, secret.kind, secret.name)
