"""The steps on each row of a list, and the answers about all of them, as a job."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Self

from urlchips import limits
from urlchips.lists import pipeline
from urlchips.lists.read import sources
from urlchips.lists.results import Results
from urlchips.lists.table import Table
from urlchips.tools.bulk.jobs import answering, progress
from urlchips.tools.bulk.question import Question, Task, Work
from urlchips.tools.tab import Progress
from urlchips.tools.tab_state import File


@dataclass(frozen=True)
class Working:
    question: Question
    results: Results | None = field(compare=False)  # from an earlier question

    @classmethod
    def on(cls, work: Work) -> Self:
        assert work.question, "only a new tab has none"
        return cls(work.question, work.results)

    def run(self) -> Iterator[Progress]:
        task, news = self.question.task, Work(self.question, results=self.results)
        if self.results:
            yield from answering(news._replace(table=self.results.table), self.results.again())
            return
        try:
            if isinstance(task.source, File):
                yield progress(news._replace(status="reading"))
            elif not task.source.strip():
                yield progress(news)
                return
            table = _table(task)
            news = news._replace(table=table._replace(rows=()))
            yield from answering(news, pipeline.work(table, task.steps))
        except limits.Refusal as refusal:
            yield progress(news._replace(refusal=refusal.explain(self.question.lang)))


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
    return table._replace(column=int(column) - 1, has_urls=True)
