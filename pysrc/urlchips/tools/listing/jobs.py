"""The List tab's long work, as jobs that pause often, so that the page can stay responsive."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from urlchips import limits
from urlchips.lists.pipeline import work
from urlchips.lists.read import sources
from urlchips.lists.results import Recorder
from urlchips.lists.table import Table
from urlchips.lists.write import writers
from urlchips.tools.bulk.question import Question, Work
from urlchips.tools.listing.tab import ListTab
from urlchips.tools.state import AnyState
from urlchips.tools.tab import Progress
from urlchips.tools.tab_state import File

_ROWS_AT_A_TIME = 20


def _tab(state: AnyState) -> ListTab:
    return next(tab for tab in state.tabs if isinstance(tab, ListTab))


def progress(news: Work) -> Progress:
    def apply(state: AnyState) -> AnyState:
        tab = _tab(state)
        is_gone = news.report is not None and not (tab.tag and news.report.matching(tab.tag))
        return state.keeping(replace(tab, work=news, tag="" if is_gone else tab.tag, page=0))

    return Progress(apply, is_urgent=news.status == "reading")


@dataclass(frozen=True)
class Working:
    question: Question

    def run(self) -> Iterator[Progress]:
        source, lang = self.question.source, self.question.lang
        news = Work(self.question)
        try:
            if isinstance(source, File):
                yield progress(news._replace(status="reading"))
            elif not source.strip():
                yield progress(news)
                return
            table = self._table()
            news = news._replace(table=table._replace(rows=()))
            steps = self.question.steps
            recorder, rows = (
                Recorder(table, lang, self.question.asks, of_links=steps.takes_links),
                work(table, steps),
            )
            while batch := list(islice(rows, _ROWS_AT_A_TIME)):
                for row, result in batch:
                    recorder.add(row, result)
                yield progress(news._replace(status="working", rows=len(recorder)))
            yield progress(news._replace(report=recorder.report()))
        except limits.Refusal as refusal:
            yield progress(news._replace(refusal=refusal.explain(lang)))

    def _table(self) -> Table:
        source, reading = self.question.source, self.question.reading._replace(column="")
        if isinstance(source, File):
            table = sources.read_file(source.data, source.name, reading)
        else:
            table = sources.read_text(limits.check_length(source), reading=reading)
        # The page's choice is always a number, even where a column has another number as its name.
        column = self.question.reading.column
        is_chosen = column.isdecimal() and 0 < int(column[:9]) <= table.width
        if not is_chosen:
            return table
        if isinstance(table.remarks, list):  # In place, as reading the rows adds to it.
            table.remarks[:] = [remark for remark in table.remarks if remark.flag != "column"]
        return table._replace(column=int(column) - 1, has_urls=True)


@dataclass(frozen=True)
class Saving:
    work: Work
    tag: str
    search: str

    def run(self) -> Iterator[Progress]:
        question, report = self.work.question, self.work.report
        assert question and report, "there is no download button without a report"
        source = question.source
        stem = source.name.removesuffix(".gz").rpartition(".")[0] if isinstance(source, File) else ""
        kind, _, is_choice = self.work.saving.partition(":")
        choice = "unique" if is_choice == "unique" else re.sub(r"[^\w-]+", "-", self.tag[:60]) or "search"
        name = f"{stem or 'links'}-urlchips{'-' + choice if is_choice else ''}.{kind}"
        # A German Excel splits CSV at semicolons.
        delimiter = ";" if question.lang == "de" else ","
        if is_choice == "unique":
            rows = report.with_added(report.unique())
        else:
            rows = report.with_added(report.matching(self.tag, self.search) if is_choice else None)
        content = bytearray()
        try:
            losses = tuple(
                loss.explain(question.lang)
                for loss in writers.losses(report.table, name, is_whole=not is_choice)
            )
            pieces = writers.saved(
                report.table, rows, name, delimiter, added=report.added, is_whole=not is_choice
            )
            while batch := list(islice(pieces, _ROWS_AT_A_TIME)):
                content += b"".join(batch)
                yield Progress(lambda state: state)
        except limits.Refusal as refusal:
            notice = refusal.explain(question.lang)
            yield Progress(lambda state: self._ended(state)._replace(notice=notice))
        else:
            yield Progress(
                lambda state: self._ended(state, losses)._replace(download=File(name, bytes(content)))
            )

    def _ended(self, state: AnyState, losses: tuple[str, ...] = ()) -> AnyState:
        return state.keeping(replace(_tab(state), work=self.work._replace(saving="", losses=losses)))
