"""The long work that a list and a text share, as jobs that pause often so that the page stays responsive."""

import io
import re
from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from urlchips import limits
from urlchips.lists.pipeline import Collector, Worked, collected
from urlchips.lists.results import Answers, Report, Results
from urlchips.lists.summaries.duplicates import Duplicates
from urlchips.lists.summaries.verdicts import Verdicts
from urlchips.lists.write import writers
from urlchips.tools.bulk.question import Work
from urlchips.tools.bulk.state import BulkState
from urlchips.tools.state import AnyState
from urlchips.tools.tab import Progress, pauses
from urlchips.tools.tab_state import File

_T = TypeVar("_T")


def progress(news: Work) -> Progress:
    def apply(state: AnyState) -> AnyState:
        tab = state.find(BulkState.name)
        is_gone = news.report is not None and not (tab.tag and news.report.matching(tab.tag))
        return state.keeping(replace(tab, work=news, tag="" if is_gone else tab.tag, page=0))

    return Progress(apply, is_urgent=news.status == "reading")


def meanwhile(work: Generator[int, None, _T], news: Work) -> Generator[Progress, None, _T]:
    """Passes on how far `work` has come, as the news' `rows`."""
    try:
        while True:
            yield progress(news._replace(rows=next(work)))
    except StopIteration as stop:
        result: _T = stop.value
        return result


def answering(news: Work, rows: Iterable[Worked]) -> Iterator[Progress]:
    yield progress((yield from answered(news, rows)))


def answered(news: Work, rows: Iterable[Worked]) -> Generator[Progress, None, Work]:
    """Runs the pipeline. Unless `news` has the rows' results, it keeps them."""
    question, table = news.question, news.table
    assert question and table, "the rows come from them"
    results = news.results or Results(table)
    duplicates = Duplicates(question.loose, of_links=question.task.steps.takes_links)
    collectors: list[Collector] = [duplicates] if news.results else [results, duplicates]
    against = question.against if (question.against or 0) < table.width else None
    if against is not None:
        collectors.append(Verdicts(table, against, question.loose))
    answers = Answers(results)
    for _ in pauses(collected(rows, [*collectors, answers])):
        yield progress(news._replace(status="working", rows=len(answers.tags)))
    report = Report(results, answers.tags, duplicates.first_of, against)
    return news._replace(results=results, report=report)


@dataclass(frozen=True)
class Saving:
    work: Work
    tag: str
    search: str

    def run(self) -> Iterator[Progress]:
        question, report = self.work.question, self.work.report
        assert question and report, "there is no download button without a report"
        source, lang, rows = question.task.source, question.lang, report.results.rows
        stem = source.name.removesuffix(".gz").rpartition(".")[0] if isinstance(source, File) else ""
        kind, _, choice = self.work.saving.partition(":")
        indexes: Sequence[int] = range(len(rows))
        if choice == "unique":
            indexes = report.unique()
        elif choice:
            indexes = report.matching(self.tag, self.search)
            choice = re.sub(r"[^\w-]+", "-", self.tag[:60]) or "search"
        name = f"{stem or 'links'}-urlchips{choice and '-'}{choice}.{kind}"
        table, out = report.results.table._replace(rows=[rows[index] for index in indexes]), io.BytesIO()
        try:
            losses = tuple(loss.explain(lang) for loss in writers.losses(table, name, is_whole=not choice))
            with writers.writing(table, out, name, report.added, lang, is_whole=not choice) as writer:
                yield from pauses(collected(report.rows(indexes), [writer]))
        except limits.Refusal as refusal:
            notice = refusal.explain(lang)
            yield Progress(lambda state: self._ended(state)._replace(notice=notice))
        else:
            file = File(name, out.getvalue())
            yield Progress(lambda state: self._ended(state, losses)._replace(download=file))

    def _ended(self, state: AnyState, losses: tuple[str, ...] = ()) -> AnyState:
        work = self.work._replace(saving="", losses=losses)
        return state.keeping(replace(state.find(BulkState.name), work=work))
