"""Telling a text with links, which is for Clean, from a list or a table, which is for List."""

import codecs
import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice

from urlchips.lists.read.layout import is_link_name
from urlchips.texts.formats import CODE, FORMATS, PLAIN, by_content, of_file
from urlchips.tools.tab_state import File
from urlchips.url.scan.pasted import extent
from urlchips.url.scan.starts import starts

LIST = "list"
KINDS = (LIST, *FORMATS)
_SAMPLE, _SAMPLE_LINES, _FEW_LINES = 20_000, 200, 10
_TABLE_NAME = r"(?i)(?:\.(?:[ct]sv|xls[xm]?|zip|gz)|sitemap[^/]*\.xml)\Z"
_NOT_TEXT = (b"PK\x03", b"\x1f\x8b", b"%PDF", b"{\\rtf")
# These are there before the bundle of charsets is.
_CODECS = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
_SITEMAP = r"(?s)\s*(?:<[?!].*?)?<(?:\w+:)?(?:urlset|sitemapindex)\b"
_START = "(?:https?://|/)"
_PAIRS = {" ": rf"{_START}\S*(?<![,;]) {_START}\S*(?: 30[1278])?"} | {
    mark: rf"{_START}[^\s{mark}]* ?[{mark}] ?{_START}[^\s{mark}]*(?: ?[{mark}] ?30[1278])?" for mark in ",;|"
}


def kind_of(source: File | str, *, takes_links: bool = True) -> str:
    """`LIST`, or a format. Steps that take any text get a pasted one line by line."""
    if isinstance(source, str):
        return _by_content(source[:_SAMPLE]) if takes_links else LIST
    start = start_of(source)
    if not is_text(source) or re.search(_TABLE_NAME, source.name):
        return LIST
    named = of_file(source.name, start)
    if named not in (PLAIN, CODE) and not re.match(_SITEMAP, start):
        return named
    kind = kind_of(start, takes_links=takes_links)
    # A program may look like any format, and reading it as a list or as a mail changes nothing in it.
    return CODE if named == CODE and kind not in (LIST, "mail") else kind


def format_of(source: File | str) -> str:
    """As what Clean reads it, be it a list."""
    if isinstance(source, str):
        return _format_by_content(source[:_SAMPLE])
    return of_file(source.name, start_of(source)) if (kind := kind_of(source)) == LIST else kind


def is_table(source: File | str) -> bool:
    """Whether it is plainly for List. A few links, one a line, are as much at home in Clean."""
    lines = start_of(source).strip().splitlines()
    is_more = len(lines) > _FEW_LINES or (len(lines) > 1 and (_is_header(lines[0]) or "\t" in lines[0]))
    return kind_of(source) == LIST and (isinstance(source, File) or (is_more and "/" in lines[1]))


def between_pairs(lines: Iterable[str]) -> str:
    """What separates two addresses in each line. Only the user knows whether it is no part of one."""
    sample = [line.strip() for line in islice(lines, _SAMPLE_LINES) if line.strip()]
    fitting = (mark for mark, pair in _PAIRS.items() if all(re.fullmatch(pair, line) for line in sample))
    return next(fitting, "") if sample else ""


def is_text(file: File) -> bool:
    return bool(file.data) and not file.data.startswith(_NOT_TEXT) and "\0" not in start_of(file)


def start_of(source: File | str) -> str:
    if isinstance(source, str):
        return source[:_SAMPLE]
    head = source.data[:_SAMPLE]
    return head.decode(_CODECS.get(head[:2], "utf-8"), "replace").removeprefix("\ufeff")


@lru_cache(maxsize=4)
def _format_by_content(start: str) -> str:
    """A mail may be saved with the line that starts it in a mailbox."""
    mail = re.sub(r"\AFrom \S+ .*\n", "", start)
    return "mail" if mail != start and by_content(mail) == "mail" else by_content(start)


@lru_cache(maxsize=4)
def _by_content(start: str) -> str:
    lines = [line.strip(" ") for line in start.splitlines() if line.strip()][:_SAMPLE_LINES]
    if not lines or re.match(_SITEMAP, start):
        return LIST
    kind = _format_by_content(start)
    if kind not in ("text", "markdown"):
        return kind
    if _is_header(lines[0]) or _has_columns(lines):
        return LIST
    seen = Counter(map(_role, lines))
    has_links = seen["prose"] or seen["row"] or kind == "markdown"
    # One bad row doesn't make a text of a short list.
    is_text = seen["prose"] + seen["words"] + bool(seen["prose"]) > seen["row"]
    return kind if has_links and is_text else LIST


def _is_header(line: str) -> bool:
    return "://" not in line and any(
        is_link_name(cell.strip('" ')) for cell in re.split(r"[\t;,]", line[:2000])
    )


def _has_columns(lines: list[str]) -> bool:
    """Whether the first line looks like three names or more, and most others have as many cells."""
    mark = max("\t;,", key=lines[0].count)
    count = lines[0].count(mark)
    is_header = count > 1 and f"{mark} " not in lines[0] and "/" not in lines[0]
    return is_header and sum(line.count(mark) >= count for line in lines) > 0.8 * len(lines)


def _role(line: str) -> str:
    """A `row` has a link as its start or as a cell, and `prose` has one among words."""
    links = [at for at in starts(line) if line[at - 1 : at] not in ("=", "/")]  # without inner links
    if not links:
        is_words = " " in line and not re.search(r"\t|[;,][^\s\d]|\A\S*\w/|\A/", line)
        return "words" if is_words else ""
    before = line[: links[0]]
    if "\t" in before.lstrip() or re.search(r'[;,]"?\Z', before):
        return "row"
    has_second = any(line[at - 1] == " " for at in links[1:]) and "\t" not in line
    has_words = not re.search(r"[\t;]|,\S", line) and extent(line[links[0] :]).around in ("text", "perhaps")
    return "prose" if has_second or has_words or re.search(r"\w|[-*>] |[^\0-\xff] ", before) else "row"
