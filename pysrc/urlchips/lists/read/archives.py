"""Unpacking gzip and zip, and choosing among the files in a zip."""

import gzip
import io
import zlib
from collections.abc import Callable
from itertools import islice

from urlchips import limits
from urlchips.codec.characters import excerpt
from urlchips.files.remarks import Remark, listed
from urlchips.limits import Refusal
from urlchips.lists import zips
from urlchips.lists.table import SAMPLE_ROWS, Reading, Table
from urlchips.url.scan.likeness import Likeness, likeness

_LISTS = (".csv", ".tsv", ".txt", ".xml")
_PACKED = (".xlsx", ".xls", ".ods", ".gz", ".zip")
_DAMAGE = (OSError, EOFError, RuntimeError, ValueError, zlib.error)

Read = Callable[[bytes, str, Reading], Table]


def gunzipped(data: bytes) -> bytes:
    try:
        data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.FILE_BYTES + 1)
    except _DAMAGE:
        raise Refusal("file-damaged") from None
    limits.check_size(len(data))
    return data


def read_zip(data: bytes, reading: Reading, read: Read) -> Table:
    """A workbook, or the list in the archive that has the most URLs, as in Search Console's."""
    archive = zips.opened(data)
    names = [name for name in dict.fromkeys(archive.namelist()) if not name.startswith("__MACOSX/")]
    if "xl/workbook.xml" in names:
        from urlchips.lists.read.workbook import read_workbook

        return read_workbook(data, reading)
    if "word/document.xml" in names or "mimetype" in names:
        raise Refusal("file-document")
    members = {name: zips.unpacked(archive, name) for name in names if name.lower().endswith(_LISTS)}
    unread = [name for name in names if name.lower().endswith(_PACKED)]
    scores, refusals = {}, []
    for name, content in members.items():
        try:
            scores[name] = _score(read(content, name, Reading(encoding=reading.encoding)))
        except Refusal as refusal:
            if refusal.code != "file-empty":
                unread.append(name)
                refusals.append(refusal)
    ranked = sorted((name for name in scores if scores[name][0]), key=scores.__getitem__, reverse=True)
    if reading.sheet and members:
        chosen = _named(reading.sheet, list(members))
    elif ranked or (scores and (reading.column or reading.delimiter)):
        chosen = (ranked or list(scores))[0]
    else:
        raise refusals[0] if refusals else Refusal("zip-without-list", names=listed(names))
    table = read(members[chosen], chosen, reading._replace(sheet=""))
    remarks = [] if reading.sheet else [Remark("member", {"name": excerpt(chosen, 200)}, flag="sheet")]
    # One search query that looks like a host doesn't make a list of URLs.
    if others := [name for name in ranked if name != chosen and scores[name][0] > Likeness.HOST]:
        remarks.append(Remark("other-members", {"names": listed(others)}, flag="sheet"))
    if unread:
        remarks.append(Remark("unread-members", {"names": listed(unread)}))
    return table.remarking(remarks)._replace(source=chosen, sources=list(members))


def _score(table: Table) -> tuple[Likeness, float]:
    """The best kind of link that the table has, and about how many of them."""
    if not table.has_urls:
        return Likeness.NONE, 0
    rows = list(islice(table.rows, SAMPLE_ROWS))
    grades = [min(likeness(row[table.column]), Likeness.PATH) for row in rows if table.column < len(row)]
    best = max(grades, default=Likeness.NONE)
    return best, grades.count(best) * (table.expected / SAMPLE_ROWS if len(rows) == SAMPLE_ROWS else 1)


def _named(wanted: str, names: list[str]) -> str:
    """The file of that name, which may lack its folder and its ending, in any case."""
    if wanted in names:
        return wanted
    for name in names:
        file = name.rpartition("/")[2].casefold()
        if wanted.casefold() in (name.casefold(), file, file.rpartition(".")[0]):
            return name
    raise Refusal("member", name=excerpt(wanted), choices=listed(names))
