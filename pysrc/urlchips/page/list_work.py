"""The List tool's long work, as generators that pause often, so that the page can stay responsive."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from urlchips import limits
from urlchips.lists import files, writing
from urlchips.lists.report import Report
from urlchips.lists.work import Job, work
from urlchips.views.state import State

_ROWS_AT_A_TIME = 20


class Progress(NamedTuple):
    report: Report | None
    status: str
    refusal: str = ""


def working(state: State) -> Iterator[Progress]:
    ask, listing = state.ask, state.listing
    job = Job(
        ask.actions, ask.mode, ask.charset, ask.keep_escapes, ask.crlf, ask.layers or "all", state.personal
    )
    report = None
    try:
        if listing.file:
            yield Progress(None, "reading")
            table = files.read_file(listing.file.data, listing.file.name, listing.encoding)
        elif ask.lines.strip():
            table = files.read_text(limits.check_length(ask.lines))
        else:
            yield Progress(None, "done")
            return
        if listing.column and int(listing.column) <= table.width:
            table = table._replace(column=int(listing.column) - 1, has_urls=True)
        report = Report(table, state.lang)
        rows, under_way = work(table, job), Progress(report, "working")
        while batch := list(islice(rows, _ROWS_AT_A_TIME)):
            for row, result in batch:
                report.add(row, result)
            yield under_way
        yield Progress(report, "done")
    except limits.Refusal as refusal:
        yield Progress(report, "done", refusal.explain(state.lang))


def saving(state: State, kind: str, save: Callable[[str, bytes], None]) -> Iterator[Progress]:
    """Calls `save` with the file's name and content."""
    report, source = state.listing.report, state.listing.file
    assert report, "there is no download button without a report"
    stem = source.name.removesuffix(".gz").rpartition(".")[0] if source else ""
    name = f"{stem or 'links'}-urlchips.{kind}"
    # A German Excel splits CSV at semicolons.
    delimiter = writing.output_delimiter(report.table, ";" if state.lang == "de" else ",")
    pieces, content = writing.for_excel(report.extended_rows(), name, delimiter), bytearray()
    while batch := list(islice(pieces, _ROWS_AT_A_TIME)):
        content += b"".join(batch)
        yield Progress(report, "saving")
    save(name, bytes(content))
    yield Progress(report, "done")
