"""The steps on each row of a list and the answers about it, as a job that pauses often."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Self

from urlchips import limits
from urlchips.lists import pipeline
from urlchips.lists.pipeline import Collector, Worked, collected
from urlchips.lists.read import sources
from urlchips.lists.results import Answers, Report, Results
from urlchips.lists.summaries.duplicates import Duplicates
from urlchips.lists.summaries.verdicts import Verdicts
from urlchips.lists.table import Table
from urlchips.tools.listing.question import Question, Task, Work
from urlchips.tools.state import AnyState
from urlchips.tools.tab import Progress, pauses
from urlchips.tools.tab_state import File


def _progress(news: Work) -> Progress:
    def apply(state: AnyState) -> AnyState:
        tab = state.find("list")
        is_gone = news.report is not None and not (tab.tag and news.report.matching(tab.tag))
        return state.keeping(replace(tab, work=news, tag="" if is_gone else tab.tag, page=0))

    return Progress(apply, is_urgent=news.status == "reading")


@dataclass(frozen=True)
class Working:
    question: Question
    results: Results | None = field(compare=False)  # from an earlier question
    earlier: Work | None = field(compare=False)

    @classmethod
    def on(cls, work: Work) -> Self:
        assert work.question, "only a new tab has none"
        return cls(work.question, work.results, work.earlier)

    def run(self) -> Iterator[Progress]:
        task, news = self.question.task, Work(self.question, results=self.results)
        if self.results:
            yield from self._answering(self.results.table, self.results.again())
            return
        try:
            if isinstance(task.source, File):
                yield _progress(news._replace(status="reading", earlier=self.earlier))
            elif not task.source.strip():
                yield _progress(news)
                return
            table = _table(task)
            news = news._replace(table=table._replace(rows=()))
            yield from self._answering(
                table._replace(rows=()), map(_as_path, pipeline.work(table, task.steps))
            )
        except limits.Refusal as refusal:
            yield _progress(news._replace(refusal=refusal.explain(self.question.lang)))

    def _answering(self, table: Table, rows: Iterable[Worked]) -> Iterator[Progress]:
        """Runs the pipeline, and keeps the rows' results unless they are kept already."""
        question, results = self.question, self.results or Results(table)
        duplicates = Duplicates(question.loose, of_links=question.task.steps.takes_links)
        collectors: list[Collector] = [duplicates] if self.results else [results, duplicates]
        against = question.against if (question.against or 0) < table.width else None
        if against is not None:
            collectors.append(Verdicts(table, against, question.loose))
        answers, news = Answers(results), Work(question, "working", table, results=self.results)
        for _ in pauses(collected(rows, [*collectors, answers])):
            yield _progress(news._replace(rows=len(answers.tags), earlier=self.earlier))
        report = Report(results, answers.tags, duplicates.first_of, against)
        yield _progress(Work(question, "done", table, results=results, report=report))


def _as_path(row: Worked) -> Worked:
    """In a list, a path is meant, and lacks no scheme."""
    if "no-scheme" in row.codes and row.result and re.match("/(?!/)", row.result.input):
        row.codes = tuple(code for code in row.codes if code != "no-scheme")
    return row


def _table(task: Task) -> Table:
    source, reading = task.source, task.reading._replace(column="")
    if isinstance(source, File):
        table = sources.read_file(source.data, source.name, reading)
    else:
        table = sources.read_text(limits.check_length(source), reading=reading)
    # The page's choice is always a number, even where a column has another number as its name.
    column = task.reading.column
    is_chosen = column.isdecimal() and 0 < int(column[:9]) <= table.width
    if not is_chosen:
        return table
    if isinstance(table.remarks, list):  # In place, as reading the rows adds to it.
        table.remarks[:] = [remark for remark in table.remarks if remark.flag != "column"]
    return table.reading(int(column) - 1)
