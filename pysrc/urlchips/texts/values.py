"""Links in a value of JSON, XML or a table, which may be in a language of its own, such as HTML."""

from collections.abc import Iterator

from urlchips.patterns import regex
from urlchips.quoting import entities
from urlchips.quoting.escaping import Escaping
from urlchips.texts import plain
from urlchips.texts.link import Link
from urlchips.url.scan import starts

_SIGN = regex(starts.SIGN)
_WHOLE = regex(r"(?i)\s*+([a-z][a-z0-9+.-]{1,30}://[^\s/]\S*+)\s*+")
_ONE_LINE = regex(r"(?i)\s*+(https?://[^\s/]++/\S*+(?: ++\S++)*+)\s*+")
_SEVERAL = regex(r"(?:[^?#]*?[;,]|.*?\|)https?://")  # as in .NET's `applicationUrl`
# A label after a bar, or what has a path, a dot or an `@`: another image, a host, a mail address.
_MORE_ITEMS = regex(
    r"(?i)=[^&=]*?(?:\|[^&|]*+\Z|[;,|](?:\.{0,2}/\w|[\w+-]++[\w/-]*+[.@](?-i:[a-z]|[A-Z]{2})))"
)
_FILE_WITH_SPACES = regex(
    r"""(?ix) ( https?:// [^\s/]+ / (?: [^\s:] | (?<![,.;!?]) [ ] (?![ -]\w|[ |>&]) ){1,500}
    \. (?: html? | pdf | png | jpe?g | gif | svg | webp | docx? | xlsx? ) (?: [?\#] \S*+ )? )"""
)
_SENTENCE = regex(r"(?: [a-z]+){2} ")  # A file's name has few words, or capitals.
_MAY_BE_A_PATTERN = regex(r"\\|(?:[^\W\d]|[/=.])%(?:\Z|[/.])")  # for a regular expression or for SQL


def find(value: str) -> Iterator[Link]:
    """For where a link's end is found as in prose."""
    for link in plain.find(value) if _SIGN.search(value) else ():
        is_whole = link.end - link.start == len(value.strip())
        yield _graded(link, is_whole or link.escapings == (entities.QUOTED,))


def find_whole(value: str) -> Iterator[Link]:
    """For where a value that starts as a link and looks like one is all link."""
    is_file = " " in value and not _SENTENCE.search(value)
    whole = _WHOLE.fullmatch(value) or (is_file and _FILE_WITH_SPACES.fullmatch(value))
    if whole and not _SEVERAL.match(value):
        yield _graded(
            Link(*whole.span(1), whole[1], (Escaping(),), has_sure_end=not _MORE_ITEMS.search(value)), True
        )
    else:
        yield from find(value)


def find_in_element(element: str, value: str) -> Iterator[Link]:
    """A sitemap's `loc` is all link. By an entry's `guid` or `id`, a feed's readers know it again."""
    is_address = element.rpartition(":")[2] == "loc" and value.count("://") == 1
    if is_address and " " in value.strip() and (whole := _ONE_LINE.fullmatch(value)):
        yield _graded(Link(*whole.span(1), whole[1], (Escaping(),)), True)
    elif element in ("guid", "id"):
        yield from (link._replace(doubt="key") for link in find(value))
    else:
        yield from find(value)


def _graded(link: Link, is_delimited: bool) -> Link:
    is_exact = is_delimited and not _MAY_BE_A_PATTERN.search(link.url)
    return link if is_exact else link._replace(doubt="embedded")
