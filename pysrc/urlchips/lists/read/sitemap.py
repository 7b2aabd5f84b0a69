"""A sitemap to a table, with a row for each `<url>`: https://www.sitemaps.org/protocol.html"""

import codecs
import re
from collections.abc import Iterator
from xml.etree import ElementTree

from urlchips.codec.characters import excerpt
from urlchips.files.decoding import decode_strictly, encoding_remarks
from urlchips.files.remarks import Remark, listed
from urlchips.limits import Refusal
from urlchips.lists.table import Reading, Table
from urlchips.patterns import regex

_MARKUP = regex(r"(?i)\s*<(?:\?xml|!doctype|!--|html|(?:\w+:)?(?:urlset|sitemapindex))")
_DECLARED = regex(r"""\s*<\?xml[^>]*?\sencoding\s*=\s*["']([^"']+)""")
_UTF_16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_EXTENSION = regex(r"sitemap-(image|video|news)|(xhtml)")
_FIRST_COLUMNS = ("loc", "lastmod", "changefreq", "priority")
_MOST_COLUMNS = 60  # Google's extensions have about 40 between them.


def is_markup(content: bytes | str) -> bool:
    return bool(_MARKUP.match(_start(content)))


def read_sitemap(content: bytes | str, reading: Reading) -> Table:
    if re.search(r"(?i)<html|<!doctype html", _start(content)):
        raise Refusal("file-html")
    if reading.delimiter or reading.header:
        raise Refusal("sitemap-layout")
    root, encoding = _parsed(content, reading.encoding)
    remarks = list(encoding_remarks(encoding or "utf-8"))
    if re.match(r"\s+<\?xml\s", _start(content)):
        remarks.append(Remark("space-before-xml", {}, is_warning=True))
    kind = root.tag.rpartition("}")[2]
    if kind == "sitemapindex":
        first = (root.findtext("*/{*}loc") or "").strip()
        raise Refusal("sitemap-index", count=len(root), first=excerpt(first, 200))
    if kind != "urlset":
        raise Refusal("file-xml")
    entries = [_cells(entry) for entry in root]
    found = dict.fromkeys(["loc", *(name for entry in entries for name in entry)])
    names = [name for name in _FIRST_COLUMNS if name in found]
    names += [name for name in found if name not in _FIRST_COLUMNS]
    header = names[:_MOST_COLUMNS]
    if left_out := names[_MOST_COLUMNS:]:
        remarks.append(Remark("elements-left-out", {"names": listed(left_out)}))
    return Table(
        ([entry.get(name, "") for name in header] for entry in entries),
        header=header,
        width=len(header),
        expected=len(entries),
        kind="sitemap",
        encoding=encoding,
        remarks=remarks,
        other_urls=[i for i, name in enumerate(header) if i and name.endswith(("loc", "xhtml:link"))],
    )


def _start(content: bytes | str) -> str:
    if isinstance(content, str):
        return content[:4000]
    start = content[:4000]
    for mark in (codecs.BOM_UTF8, *_UTF_16_MARKS):
        start = start.removeprefix(mark)
    return start.replace(b"\0", b"").decode("latin-1")


def _parsed(content: bytes | str, chosen: str) -> tuple[ElementTree.Element, str]:
    """The root, and the encoding in which it was read."""
    if isinstance(content, str):
        return _root(content), ""
    declared = _DECLARED.match(_start(content))
    label = chosen or (declared[1].lower() if declared else "utf-8")
    if not chosen and not content.startswith((codecs.BOM_UTF8, *_UTF_16_MARKS)):
        try:
            if b"<!ENTITY" not in content.replace(b"\0", b""):
                return ElementTree.fromstring(content.lstrip()), label
        except (ElementTree.ParseError, ValueError, LookupError):
            pass  # Expat lacks multi-byte encodings such as Shift_JIS, and calls a bad byte bad syntax.
    decoded = decode_strictly(content, label)
    return _root(decoded.text), decoded.label


def _root(text: str) -> ElementTree.Element:
    if "<!ENTITY" in text:
        raise Refusal("file-xml")
    document = text.lstrip()
    try:
        return ElementTree.fromstring(document)
    except ElementTree.ParseError as error:
        line = error.position[0] + text.count("\n", 0, len(text) - len(document))
        raise Refusal("xml-syntax", line=line, column=error.position[1] + 1) from None
    except ValueError:
        raise Refusal("file-xml") from None


def _cells(entry: ElementTree.Element) -> dict[str, str]:
    """An element that is repeated has a line for each time."""
    values: dict[str, list[str]] = {}
    for name, value in _values(entry):
        column = "further loc" if name == "loc" and name in values else name
        values.setdefault(column, []).append(value.strip())
    return {
        name: lines[0] if name == "loc" else "\n".join([line.replace("\n", " ") for line in lines])
        for name, lines in values.items()
    }


def _values(entry: ElementTree.Element) -> Iterator[tuple[str, str]]:
    for child in entry:
        for element in child.iter():
            namespace, _, name = element.tag.rpartition("}")
            if extension := _EXTENSION.search(namespace):
                name = f"{extension[1] or extension[2]}:{name}"
            elif element is not child:
                name = f"{child.tag.rpartition('}')[2]}:{name}"
            if "href" in element.attrib:
                yield "xhtml:link", element.attrib["href"]
                yield "hreflang", element.get("hreflang", "")
            elif element.text and not element.text.isspace():
                yield name, element.text
