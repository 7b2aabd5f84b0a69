"""A `?`, `&`, `;` or `#` where the link's author didn't mean one, or missing where they did.

A working link could look like each of these, so every fix is only offered.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from urlchips.checks.check import Shown, Spot, Trigger, check, spot
from urlchips.checks.rules.transport import is_disguised
from urlchips.checks.subject import Subject
from urlchips.codec.characters import excerpt
from urlchips.codec.decoding import decode, origins
from urlchips.patterns import regex
from urlchips.url.parts import Url
from urlchips.url.query import ANY_AMPERSAND, slots
from urlchips.url.scan.parameters import parameters_of
from urlchips.url.splice import Splice

_NAME = r"[A-Za-z_][\w.\[\]-]{0,60}"
_CAMPAIGN = regex(r"(?:utm_|mtm_|pk_|mc_)[a-z]+=|(?:g|fb|ms|d)clk?id=")
_PARTNER = regex(r"(?!True|False|Yes|No|Debug|Print)[A-Z][a-z]{2,}")  # Dolce&Gabbana
_INITIALS = regex(r"(?:\A|[ +]|%20)[A-Z]{1,3}\Z")
_MAY_CUT = {"#": r"(?<=[CcFf=+ 0]#)|[^?=#]*\.\w{3}"}
_SPACE = r"(?: |\+|%20)"
# HTML's references that browsers also read without their semicolon, and that start common names.
_SWALLOWED = {
    "®": "reg", "©": "copy", "§": "sect", "¶": "para", "×": "times", "¬": "not", "¤": "curren", "°": "deg",
    "¢": "cent", "µ": "micro", "£": "pound", "¥": "yen", "¯": "macr", "ð": "eth", "÷": "divide", "´": "acute",
    "·": "middot", "±": "plusmn", "ª": "ordf", "º": "ordm", "¹": "sup1", "²": "sup2", "\xad": "shy",
}  # fmt: skip
_WHOLE_NAMES = "®©§¶¤£¥"  # `&copy=2`. The others stand before `=` in formulas.
_SWALLOWING = regex(f"[{''.join(_SWALLOWED)}](?=[A-Za-z_][A-Za-z0-9_]{{0,30}}=)|[{_WHOLE_NAMES}](?==)")


@check("second-question-mark", "warning", Trigger({"?": r"[^?]*+\?"}, odd_start=True))
def second_question_mark(subject: Subject) -> Iterator[Spot]:
    """Not in a value that is a link or a path, whose `?` is its own."""
    text = subject.text
    for param in slots(subject.url, "query", ANY_AMPERSAND):
        typed = text[param.start : param.end]
        mark = re.search(rf"\?(?={_NAME}=)", typed)
        if mark and (param.value is not None or not mark.start()):
            if re.search(r"(?i)\A\?|/|%2F|\.(?:php|aspx?|jsp|html?|do|cgi|pl|cfm)\Z", typed[: mark.start()]):
                return  # The following parameters may be the inner link's too.
            at, name = param.start + mark.start(), typed[mark.end() :].partition("=")[0]
            yield spot(at, at + 1, "&" if mark.start() else "", name=excerpt(name))


@check("missing-question-mark", "warning", Trigger(odd_start=True, page={"&": "", "%": "3[Ff]"}))
def missing_question_mark(subject: Subject) -> Iterator[Spot]:
    url = subject.url
    is_mail = url.scheme == "mailto"
    takes_a_query = is_mail or (url.get("host") and url.is_web)
    if url.get("query") is not None or not takes_a_query or is_disguised(subject):
        return
    start, end = url.span("path" if is_mail else "host")[0], url.span("path")[1]
    last = max(url.text.rfind("/", start, end), start)
    mark = re.compile(rf"(?:&(?:amp;)?|(?P<escaped>%3[Ff]))(?={_NAME}=)").search(url.text, last, end)
    if not mark:
        return
    name = excerpt(url.text[mark.end() : end].partition("=")[0])
    if is_mail or _CAMPAIGN.match(url.text, mark.end()):
        yield spot(*mark.span(), "?", "escaped" if mark["escaped"] else "", name=name)
    elif "=" not in url.text[last : mark.start()]:  # Some sites write `/a=1&b=2`.
        yield spot(*mark.span(), "?", "escaped" if mark["escaped"] else "", severity="note", name=name)


@check("query-in-fragment", "warning", Trigger({"#": "[^#?&]*+[?&]"}))
def query_in_fragment(subject: Subject) -> Iterator[Spot]:
    """After an anchor, that is. An app's route, such as `#/orders?page=2`, has a query of its own."""
    url = subject.url
    fragment, query = url.get("fragment") or "", url.get("query")
    match = re.fullmatch(
        rf"(?P<anchor>[^/!?&=#:]*)(?:\?|&(?={_CAMPAIGN.pattern}))(?P<pairs>{_NAME}=[^#]*)", fragment
    )
    if not match or not url.is_web or (query or "").endswith("&"):
        return
    is_campaign = _CAMPAIGN.search(match["pairs"])
    if not is_campaign and re.search(r"(?i)\A\Z|search|result", match["anchor"]):  # A script reads these.
        return
    start, end = url.span("fragment")
    moved = ("?" if query is None else "&" if query else "") + match["pairs"]
    fix = Splice(start - 1, end, moved + (f"#{match['anchor']}" if match["anchor"] else ""))
    yield spot(start + match.end("anchor"), end, fix, severity=None if is_campaign else "note")


@check("raw-ampersand", "warning", Trigger({"&": r"[^&=]*+(?:&|#|\Z)| |\+|%20|(?i:amp;)", "\\": "u0026"}))
def raw_ampersand(subject: Subject) -> Iterator[Spot]:
    """`Food & Drink`, `Tom&Jerry+film` and `AT&T`, but not a flag such as `&debug`."""
    text = subject.text
    in_value = False
    for before, after in pairwise(slots(subject.url, "query", ANY_AMPERSAND)):
        in_value = before.value is not None or in_value
        left = text[before.start : before.end] if before.value is None else before.value
        is_spaced = re.search(f"{_SPACE}\\Z", left[-3:]) and re.match(_SPACE, after.name)
        has_words = after.value is None and re.search(rf"[^\W_]{_SPACE}\S|\A{_SPACE}\S", after.name)
        is_initials = _INITIALS.search(left[-6:]) and re.fullmatch("[A-Z]{1,2}(?:[_-][a-z]+)*", after.name)
        is_firm = is_initials or (_PARTNER.fullmatch(left[-40:]) and _PARTNER.fullmatch(after.name))
        in_value = bool(in_value and left and (is_spaced or has_words or (is_firm and after.value is None)))
        if in_value:
            yield spot(before.end, after.start, "%26", rest=excerpt(decode(after.name, "form").strip()))


@check("raw-hash", "warning", Trigger(_MAY_CUT, odd_start=True), whole_text=True, shown=Shown.EACH)
def raw_hash(subject: Subject) -> Iterator[Spot]:
    url = subject.url
    start, end = url.span("fragment")
    if start < 0 or url.text[start - 2 : start - 1] == "&" or url.span("path")[0] == start - 1:
        return
    head, fragment = url.text[max(start - 9, 0) : start - 1], url.text[start:end]
    if url.scheme == "data":
        if re.search(r"""(?i)[<>"';})]|%3[CE]|%2[27]""", fragment):
            for mark in re.compile("#").finditer(url.text, start - 1, end):
                yield spot(*mark.span(), "%23", "data")
    elif subject.is_link and _is_cut(head, fragment, url):
        yield spot(start - 1, start, "%23", rest=excerpt(fragment))


def _is_cut(head: str, fragment: str, url: Url) -> bool:
    is_file, in_query = url.scheme == "file", url.get("query") is not None
    is_language = re.search(r"(?:[/=+ ]|%20)[CcFf]\Z", head) and re.match(rf"/|&|{_SPACE}|\Z", fragment)
    if is_language:
        return is_file or in_query or head[-1].isupper()
    if in_query and head.endswith("="):  # a colour, a hashtag
        return bool(re.match(rf"(?:[0-9A-Fa-f]{{3}}){{1,2}}\Z|[^&=/?]+&{_NAME}=", fragment))
    names_a_file = re.fullmatch(r"[^?=]*\.(?:pdf|docx?|xlsx?|pptx?|txt|csv|jpe?g|png|zip|mp[34])", fragment)
    if re.search(f"{_SPACE}\\Z", head):  # `Invoice #12.pdf`
        return bool(names_a_file or (fragment[:1].isdigit() and (in_query or is_file)))
    return bool(names_a_file and not in_query and not re.search(r"\.\w{2,5}\Z|/\Z", head))


@check("entity-swallowed", "warning", Trigger(decoded=f"[{''.join(_SWALLOWED)}]"))
def entity_swallowed(subject: Subject) -> Iterator[Spot]:
    text = subject.text
    for param in slots(subject.url, "query", ANY_AMPERSAND):
        typed = param.value or ""
        if "=" not in typed:
            continue
        decoded, offsets = decode(typed), origins(typed)
        for match in _SWALLOWING.finditer(decoded):
            equals = decoded.index("=", match.end())
            if text[param.value_start + offsets[equals]] == "=":
                start, end = (param.value_start + offsets[at] for at in match.span())
                name = _SWALLOWED[match[0]]
                yield spot(start, end, f"&{name}", sign=match[0], name=name + decoded[match.end() : equals])


@check("semicolon-separator", "note", Trigger({";": ""}))
def semicolon_separator(subject: Subject) -> Iterator[Spot]:
    """The fix is only offered: the link's own server may be one of those that want `;`."""
    url = subject.url
    for param, following in pairwise(parameters_of(url, "query") if url.is_web else ()):
        if url.text[param.end] == ";" and following.end > following.start:
            yield spot(param.end, following.start, None if subject.signature else "&")
