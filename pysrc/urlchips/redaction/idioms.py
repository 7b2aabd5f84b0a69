"""Ways of writing a name and its value that are no plain pair."""

from collections.abc import Iterator
from typing import NamedTuple

from urlchips.codec.sets import compiled
from urlchips.patterns import regex
from urlchips.redaction import values
from urlchips.redaction.hits import Hit, moved
from urlchips.url.randomness import looks_random


class Idiom(NamedTuple):
    sign: str  # a quick look for what the pattern can't match without
    pattern: str  # with the groups `value` and `name`
    name: str = ""  # where it has no such group, what the value is


_NAME = r"(?P<name>[\w.-]{2,80}+)"
_VALUE = r"""(?P<quote>["'])?(?P<value>(?(quote)(?:(?!(?P=quote))[^\r\n])*+|[^\s;"']++))"""
_CONTENT = r"(?P<data><!\[CDATA\[)?(?P<value>(?(data)(?:(?!\]\]>).){1,4000}+|[^<\r\n]++(?=</)))"
IDIOMS = (
    Idiom("</", rf"<(?:[\w-]++:)?{_NAME}(?:\s[^<>]{{0,400}}+)?>{_CONTENT}"),
    Idiom("<value>", rf"<(?:name|key)>{_NAME}</\w+>\s*+<value>{_CONTENT}"),  # Hadoop, Maven
    Idiom("value:", rf"""name: ["']?{_NAME}["']?\s++value: {_VALUE}"""),  # Kubernetes
    Idiom(
        "form-data",
        r'form-data; name="?(?P<name>[^"\r\n;]{1,80})"?'
        r"(?:\r?\n[^\r\n]++){0,3}+(?:\r?\n){2}(?P<value>[^\r\n]++)",
    ),
    Idiom("_header ", rf"(?:proxy_set|add)_header {_NAME} ++{_VALUE}"),  # nginx
    Idiom(
        "ookie ", r"""(?:<C|(?:Added|Replaced) c)ookie (?P<value>[^\s=]++=(?:"[^"\r\n]*+"|\S++))""", "Cookie"
    ),
    Idiom("mysql", rf"mysql\w{{0,8}} [^\r\n]{{0,200}}?(?<= )-p{_VALUE}", "password"),
    Idiom("login ", rf"login \S++\s++password {_VALUE}", "password"),  # .netrc
    Idiom("docker login", rf"docker login [^\r\n]{{0,200}}?(?<= )-p {_VALUE}", "password"),
    Idiom("sshpass", rf"sshpass -p ?{_VALUE}", "password"),
    Idiom(" -a ", rf"https? (?:\S++ ){{0,5}}?-a [\w.@-]++:{_VALUE}", "password"),  # HTTPie
    Idiom(
        "base64",
        r"""(?:echo|printf) (?:-n )?["']?[\w.@-]++:(?P<value>[^\s"'|]++)["']? ?\| ?base64""",
        "password",
    ),
    Idiom("Setting --", rf"Setting --{_NAME} \(\w++\) to (?P<value>[^\r\n]++)"),  # wget
    Idiom("CURLOPT_", rf"""CURLOPT_{_NAME}(?:,| =>) (?=["']){_VALUE}"""),  # libcurl, in C and PHP
    Idiom("USERPWD", r"""USERPWD(?:,| =>) (["'])[^:"'\r\n]*+:(?P<value>(?:(?!\1).)++)""", "password"),
    Idiom("==", rf"""(?i:passwor[dt]|passwd|secret) ?===? ?(?=["']){_VALUE}""", "password"),
    Idiom('", "', rf"""\w, {_NAME} = "[^"\r\n]*+", (?="){_VALUE}"""),  # the second of two at once
    Idiom("', '", rf"""\w, {_NAME} = '[^'\r\n]*+', (?='){_VALUE}"""),
    Idiom("requirepass ", rf"(?m)^requirepass {_VALUE}", "password"),  # Redis
    Idiom("ENV ", rf"(?m)^ENV {_NAME} {_VALUE}"),  # Dockerfiles
    Idiom(" '", rf"(?:PASSWORD|IDENTIFIED(?: WITH \w++)? BY) (?='){_VALUE}", "password"),  # SQL
    Idiom("E\t", r"\t(?:TRUE|FALSE)\t[0-9]++\t[^\t\r\n]++\t(?P<value>[^\r\n]++)", "cookie jar"),
    # A row of a Markdown table, unless its value is a word or a sentence, as in a manual.
    Idiom(
        "| ", rf"(?m)^\| ++`?{_NAME}`? ++\| ++`?(?P<value>(?=[^|\n]*[0-9=])(?:Bearer |; |[^\s|`])++)`? ++\|"
    ),
)
_TAG = regex(r"<[\w:-]++\s[^<>]{8,20000}+>")
_ATTRIBUTE = r"""(?i)\s(?:{})\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s"'>]++))"""
_LABEL, _SETTING = (regex(_ATTRIBUTE.format(names)) for names in ("name|key", "value|content"))
_BEARER = regex(r"(?:Bearer|Basic) (?P<value>[\w.~+/-]{12,}+=*+)")


def search(text: str) -> Iterator[Hit]:
    for sign, pattern, name in IDIOMS:
        for pair in compiled(pattern).finditer(text) if sign in text else ():
            judge = values.cookie if name == "cookie jar" else values.under
            yield from moved(judge(name or pair["name"], pair["value"]), pair.start("value"))
    for tag in _TAG.finditer(text):
        if (label := _LABEL.search(tag[0])) and (setting := _SETTING.search(tag[0])):
            name, group = label[label.lastindex or 0], setting.lastindex or 0
            yield from moved(values.under(name, setting[group]), tag.start() + setting.start(group))
    for found in _BEARER.finditer(text):
        if looks_random(found["value"]):
            yield from moved(values.under("Authorization", found[0].rstrip(".")), found.start())
