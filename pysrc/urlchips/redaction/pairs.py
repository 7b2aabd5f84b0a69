"""Secrets by name in a text of no known format: `name=value`, `Name: value` and `--name value`."""

import re
from collections.abc import Iterator

from urlchips.checks.rules.secrets.search import names_a_password
from urlchips.patterns import regex
from urlchips.redaction import own_lines, value_ends, values
from urlchips.redaction.hits import Hit, moved
from urlchips.url.parts import Span
from urlchips.url.randomness import looks_random

# A quote, also as CSV, JSON, nginx, HTML and PowerShell escape it.
_QUOTE = r"""(?: (?<=[ =r]) (?: "{3} | '{3} )
    | "" (?=[\w:]) | \\{0,7}+ ["'] | \\x2[27] | &quot; | &\#(?:34|39|x22|x27); | `"? | \\?[“”„] )"""
_COLOUR = r"(?: \x1b \[ [0-9;]{0,12} m )*+"  # of a terminal
NAMED = rf"""
    (?<! [\w$.\[\]%-] ) (?: x2[27] (?<=\\...) )?
    (?P<name> (?: (?: API | [Aa]pi | [Aa]ccess | [Ss]ecret ) [ ] (?= [Kk]ey ) )? [\w$.\[\]%-]{{2,80}}+ )
    (?= [\s=:"'“”\\&`*\x1b] )
    (?: (?: {_QUOTE} \]? | \*\* )? {_COLOUR}
        (?P<joint> [ \t]{{0,40}}+ (?: => | := | :[ ]\w{{2,20}}[ ]= | = (?! [=~] ) | : (?! : | // ) )
                   (?: \*\* (?=[ ]) )? [ \t]{{0,40}}+ )
        {_COLOUR}
      | [ ] (?: is | ist | lautet ) :? [ ]
    )
"""
_NAMED = regex(NAMED, re.VERBOSE)
_FLAG = regex(r"--(?<![\w-]--)(?P<name>[\w-]{2,60}+)(?P<joint>[ ])(?![-<\[(]|[A-Z_]++(?!\S))")
_QUOTED = regex(
    rf"""(?x) (?: [bur] | string\([0-9]++\)[ ] )? (?P<quote> {_QUOTE} )
    (?P<value> (?: (?! (?P=quote) ) (?: \\. | [^\r\n] ) | (?P=quote){{2}} (?= \w ) )*+ )"""
)
_CURLY = regex(r"\\?[“”„](?P<value>(?:(?!\\?[“”])[^\r\n])*+)")  # as an editor or a chat has made them
_LISTED = regex(r"\[(?P<value>[^\[\]\r\n\"']++)\](?![^\s,;)}\]\"'])")  # as Go and Java print one
_PLACEHOLDER = regex(
    r"\$?\{\{[^{}\n]{0,200}\}\}|\$\{[^{}\n]{0,200}\}|\$\([^()\n]{0,200}\)"
    r"|<[\w -]{1,60}>|\$[0-9]{1,2}(?![^\s,)])"
)
_CODE = regex(r"\b(?:function|return)\b|&&|\|\||\)\s?\{|=>\s?[{(]|\b(?:var|let|const|def|await)\s|\bthis\.")
_EXPRESSION = regex(
    r"""
    [!(]*+ (?: [A-Za-z_$]{1,40}+ (?: \. [A-Za-z_$]++ )*+ [(\[] (?: \Z | [^\n]{0,200} [)\]] (?! [^\s;,.)}] ) )
             | (?: self | this | [a-z_]++ \.env ) \. | (?<=!) [01] \b )
    """,
    re.VERBOSE,
)
# A call that goes on in the next line or with a string, a member, a type.
_ONLY_CODE = regex(r"[A-Za-z_.]++[(\[](?:[a-z_=.]++[(\[])?f?\Z|(?:self|this)\.|None\b|str [|=]")
_VARIABLE = regex(r"[a-z]*+(?:[_.]++[a-z]++)++")
_PLAIN_WORD = regex(r"[A-Za-z][a-z]{0,13}[.,:!?]?|[1-5][0-9]{2}")  # or a status
_NEARBY, _HEAD = 120, 400


def search(text: str) -> Iterator[Hit]:
    for pattern in (_NAMED, _FLAG):
        done = 0
        for pair in pattern.finditer(text):
            if values.is_telling(pair["name"]) and pair.start() >= done:
                # A look at its head first, so that a row of harmless values isn't read again and again.
                found = list(_in_value(text, pair, pair.end() + _HEAD))
                if any(each.role == "secret" for each in found):
                    found = list(_in_value(text, pair, len(text)))
                    done = found[-1].end if found else done
                yield from found


def _in_value(text: str, pair: re.Match[str], stop: int) -> Iterator[Hit]:
    name = pair["name"].removeprefix("map[").lstrip("-.$[")
    for start, end in _spans(text, pair, stop):
        yield from moved(values.under(name, text[start:end]), start)


def _spans(text: str, pair: re.Match[str], stop: int) -> list[Span]:
    before = "…" * (pair.start() > _NEARBY) + text[max(pair.start() - _NEARBY, 0) : pair.start()]
    joint, line = pair["joint"] or "", before.rpartition("\n")[2]
    own_line = own_lines.START.search(before)
    start = own_lines.after_properties(text, pair.end()) if own_line and joint == ": " else pair.end()
    if _PLACEHOLDER.match(text, start) or (joint == ":" and line.endswith(":") and not line.endswith(" :")):
        return []
    if enclosed := next(
        filter(None, (each.match(text, start, stop) for each in (_CURLY, _QUOTED, _LISTED))), None
    ):
        return [] if _closes_a_string(enclosed[0], line + pair[0]) else [enclosed.span("value")]
    header, is_password = values.header_of(pair["name"]), names_a_password(pair["name"])
    if own_line and joint.strip() == ":":
        indent = len(own_line["indent"])
        found = list(
            own_lines.spans(text, start, stop, indent, is_header=bool(header), has_spaces=is_password)
        )
    elif header and line.endswith(('"', "'")) and line[-1] not in pair[0]:
        found = [_span(start, value_ends.line_from(text, start, stop).partition(line[-1])[0].rstrip("\\^"))]
    elif header:
        found = [_span(start, value_ends.header(text, start, stop, header))]
    elif own_line and (joint.strip() == "=" != joint or (joint == "=" and pair["name"].isupper())):
        found = [_span(start, own_lines.assigned(text, start, stop, has_spaces=is_password))]
    else:
        value = (
            value_ends.password(text, start, stop, line)
            if is_password
            else value_ends.token(text, start, stop)
        )
        found = [_span(start, value)]
    return [span for span in found if header or _is_a_value(text, span, pair, line)]


def _span(start: int, value: str) -> Span:
    return start, start + len(value)


def _closes_a_string(enclosed: str, before: str) -> bool:
    """As the second quote of `"a?token=" + token` does."""
    return bool(re.match(r"""["'`](?:\s|[+,;)}\]>])""", enclosed) and before.count(enclosed[0]) % 2)


def _is_a_value(text: str, span: Span, pair: re.Match[str], line: str) -> bool:
    """Unlike a program's expression, or the rest of a sentence."""
    (start, end), joint, is_password = span, pair["joint"], names_a_password(pair["name"])
    value, around = (
        text[start : min(end, start + _HEAD)],
        line + text[start : start + _NEARBY].partition("\n")[0],
    )
    # A shell's line has `&&` too, but with spaces around it, and a password may have anything.
    others = re.sub(r" (?:&&|\|\|) ", " ", around if line.strip() else around.replace(value[:_NEARBY], ""))
    is_in_code = _CODE.search(others) and re.search(r"[(){};]", others)
    if joint == ":" and text.startswith("{", end):  # a selector of CSS
        return False
    if is_in_code and (not looks_random(value) or re.search(r"[(){};]", value)):
        return False
    if _ONLY_CODE.match(value) or (joint == " = " and _VARIABLE.fullmatch(value)):
        return False
    if _EXPRESSION.match(text, start) and not looks_random(value):
        return is_password and joint == "="
    if not _PLAIN_WORD.fullmatch(value) or joint == "=":
        return True
    is_header = "-" in pair["name"].strip("-")
    return (is_password or is_header) and bool(joint) and not re.match(r" [A-Za-z]", text[end : end + 2])
