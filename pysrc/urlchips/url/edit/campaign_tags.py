"""Reading and writing a link's campaign tags. Placeholders in their values stay as they are."""

from urlchips.codec.decoding import decode
from urlchips.url import placeholders
from urlchips.url.edit import cells, editing
from urlchips.url.parts import Url
from urlchips.url.query import Param
from urlchips.url.scan.parameters import parameters_of
from urlchips.url.splice import Splice

SOURCE = "utm_source"
FIELDS = (SOURCE, "utm_medium", "utm_campaign", "utm_term", "utm_content")
_PATH_STARTS = ("/", "./", "../")


def can_be_tagged(url: Url) -> bool:
    """Whether it is a web link or a path. Without a scheme, `anna@example.com` is neither."""
    if not url.is_web:
        return False
    if url.get("host"):
        return bool(url.scheme) or url.get("username") is None
    return not url.scheme and url.path.startswith(_PATH_STARTS)


def tags(url: Url) -> dict[str, Param]:
    """The first parameter of each name that starts with `utm_`."""
    named = ((decode(param.name, "form"), param) for param in reversed(parameters_of(url, "query")))
    return {name: param for name, param in named if name.startswith("utm_")}


def value_of(param: Param | None) -> str:
    return cells.cell_text(param.value or "", "form") if param else ""


def retyped(url: Url, name: str, wanted: str) -> str:
    """The link, changed as little as possible so that the tag reads `wanted`. An empty one goes."""
    if not wanted:
        return editing.edited(url, [editing.Change("delete", name)])
    param = tags(url).get(name)
    if param is None:
        added = [editing.Change("add", name, wanted)]
        return editing.edited(url, added, spelled)
    value = guarded(cells.retype_around_placeholders(param.value or "", "form", wanted))
    return Splice(param.start + len(param.name), param.end, "=" + value).apply(url.text)


def spelled(value: str) -> str:
    return guarded(placeholders.encode_around(value, may_be_ruby=False))


def guarded(typed: str) -> str:
    """A value, with the marks at its end escaped that would be read as closing a quote around the link."""
    plain = placeholders.masked(typed)
    at = len(plain.rstrip(")'.!"))
    tail = typed[at:].replace("'", "%27")
    return typed[:at] + (tail.replace(")", "%29") if plain.count(")") > plain.count("(") else tail)
