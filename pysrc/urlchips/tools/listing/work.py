"""The List tab's long work, as jobs that pause often, so that the page can stay responsive."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from urlchips import limits
from urlchips.lists import files, writing
from urlchips.lists.report import Recorder
from urlchips.lists.table import Reading, Table
from urlchips.lists.work import work
from urlchips.tools.listing.question import Question, Work
from urlchips.tools.listing.tab import ListTab
from urlchips.tools.state import AnyState, File
from urlchips.tools.tab import Progress

_ROWS_AT_A_TIME = 20


def _tab(state: AnyState) -> ListTab:
    return next(tab for tab in state.tabs if isinstance(tab, ListTab))


def _progress(news: Work) -> Progress:
    def apply(state: AnyState) -> AnyState:
        return state.keeping(replace(_tab(state), work=news, tag="", page=0))

    return Progress(apply, is_urgent=news.status == "reading")


@dataclass(frozen=True)
class Working:
    question: Question

    def run(self) -> Iterator[Progress]:
        source, lang = self.question.source, self.question.lang
        news = Work(self.question)
        try:
            if isinstance(source, File):
                yield _progress(news._replace(status="reading"))
            elif not source.strip():
                yield _progress(news)
                return
            table = self._table()
            news = news._replace(table=table._replace(rows=()))
            recorder, rows = Recorder(table, lang), work(table, self.question.steps)
            while batch := list(islice(rows, _ROWS_AT_A_TIME)):
                for row, result in batch:
                    recorder.add(row, result)
                yield _progress(news._replace(status="working", rows=len(recorder)))
            yield _progress(news._replace(report=recorder.report()))
        except limits.Refusal as refusal:
            yield _progress(news._replace(refusal=refusal.explain(lang)))

    def _table(self) -> Table:
        source, column = self.question.source, self.question.column
        if isinstance(source, File):
            table = files.read_file(source.data, source.name, Reading(encoding=self.question.encoding))
        else:
            table = files.read_text(limits.check_length(source))
        is_chosen = column and int(column) <= table.width
        return table._replace(column=int(column) - 1, has_urls=True) if is_chosen else table


@dataclass(frozen=True)
class Saving:
    work: Work

    def run(self) -> Iterator[Progress]:
        question, report = self.work.question, self.work.report
        assert question and report, "there is no download button without a report"
        source = question.source
        stem = source.name.removesuffix(".gz").rpartition(".")[0] if isinstance(source, File) else ""
        name = f"{stem or 'links'}-urlchips.{self.work.saving}"
        # A German Excel splits CSV at semicolons.
        delimiter = ";" if question.lang == "de" else ","
        pieces, content = writing.saved(report.table, report.with_added(), name, delimiter), bytearray()
        try:
            while batch := list(islice(pieces, _ROWS_AT_A_TIME)):
                content += b"".join(batch)
                yield Progress(lambda state: state)
        except limits.Refusal as refusal:
            notice = refusal.explain(question.lang)
            yield Progress(lambda state: self._ended(state)._replace(notice=notice))
        else:
            yield Progress(lambda state: self._ended(state)._replace(download=File(name, bytes(content))))

    def _ended(self, state: AnyState) -> AnyState:
        return state.keeping(replace(_tab(state), work=self.work._replace(saving="")))
