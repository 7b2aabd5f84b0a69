"""Where a sheet's cells link to, by a hyperlink or by a `HYPERLINK()` formula."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Mapping
from xml.etree.ElementTree import Element

from urlchips.limits import FILE_BYTES, Refusal
from urlchips.lists.xlsx.elements import Part, elements, relation_id
from urlchips.lists.xlsx.grid import CELL_LENGTH, column_of, corners, unescaped
from urlchips.lists.xlsx.package import Relation

_LIST = re.compile(rb"<((?:\w+:)?hyperlinks)[\s>]")
_MOST_LINKS = 2_000_000  # An area counts once for each of its columns.
_CALL = re.compile(r"(?i)\s*=?\s*HYPERLINK\((?P<joins>\s*CONCATENATE\(|\s*(?:_xlfn\.)?CONCAT\()?")
_TERM = re.compile(
    r"""(?x) \s*
    (?: "(?P<text> (?:[^"]|"")*+ )"
      | (?P<fixed_column> \$? ) (?P<column> [A-Z]{1,3} ) (?P<fixed_row> \$? ) (?P<row> [0-9]{1,7} )
    ) \s* (?P<then> [&,;)] )"""
)


class Hyperlinks:
    def __init__(self, sheet: Part, relations: Mapping[str, Relation]) -> None:
        self._columns: defaultdict[int, list[tuple[int, int, str]]] = defaultdict(list)
        self._sheet, self._relations = sheet, relations
        self._count = self._copied = 0  # links, and characters in those that were joined with an anchor
        xml = sheet.xml
        # They follow the rows, and are needed before them.
        if (
            relations
            and (start := _LIST.search(xml))
            and (end := xml.rfind(b"</" + start[1])) > start.start()
        ):
            alone = sheet._replace(xml=xml[start.start() : xml.index(b">", end) + 1])
            for element in elements(alone, "hyperlink"):
                self._add(element)
        for links in self._columns.values():
            links.sort()

    def _add(self, element: Element) -> None:
        key = relation_id(element)
        if key not in self._relations:  # a jump within the workbook
            return
        link, anchor = self._relations[key].target, unescaped(element.get("location", ""))
        if anchor and "#" not in link:
            link += "#" + anchor
            self._copied += len(link)
        top, left, bottom, right = corners(element.attrib["ref"])
        self._count += abs(right - left) + 1
        if self._copied > FILE_BYTES:
            raise self._sheet.bloated()
        if self._count > _MOST_LINKS:
            raise Refusal("table-sparse", row=top)
        for column in range(left, right + 1):
            self._columns[column].append((top, bottom, link))

    def __bool__(self) -> bool:
        return bool(self._columns)

    def at(self, row: int, column: int) -> str:
        links = self._columns.get(column, ())
        index = bisect_right(links, (row + 1,))
        return links[index - 1][2] if index and links[index - 1][1] >= row else ""


def formula_link(formula: str, down: int, across: int, cell: Callable[[int, int], str | None]) -> str | None:
    """The link of `HYPERLINK("https://e.com/"&A2, …)`, or None if it takes more than joining texts and cells.

    A formula that cells share is stored once, so the others are `down` and `across` from it.
    """
    call = _CALL.match(formula)
    if not call:
        return None
    link, at = "", call.end()
    while len(link) <= CELL_LENGTH and (term := _TERM.match(formula, at)):
        if term["column"]:
            row = int(term["row"]) + (0 if term["fixed_row"] else down)
            text = cell(row, column_of(term["column"]) + (0 if term["fixed_column"] else across))
            if text is None:
                return None
        else:
            text = unescaped(term["text"].replace('""', '"'))
        link, at = link + text, term.end()
        if call["joins"] and term["then"] == ")":
            return link if formula[at:].lstrip().startswith((",", ";", ")")) else None
        if not call["joins"] and term["then"] != "&":
            return link
    return None
