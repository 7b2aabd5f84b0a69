"""Making the List tab's download, as a job that pauses often."""

import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from urlchips import limits
from urlchips.lists.pipeline import collected
from urlchips.lists.write import writers
from urlchips.tools.listing.question import Work
from urlchips.tools.listing.state import ListState
from urlchips.tools.state import AnyState
from urlchips.tools.tab import Progress, pauses
from urlchips.tools.tab_state import File


@dataclass(frozen=True)
class Saving:
    work: Work
    tag: str
    search: str
    keeps_columns: bool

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
        table = table._replace(own_columns=range(0)) if self.keeps_columns else table
        try:
            lost = writers.losses(table, name, is_whole=not choice)
            losses = tuple(each.explain(lang) for each in (*lost, *writers.marked_cells(table, name)))
            with writers.writing(table, out, name, report.added, lang, is_whole=not choice) as writer:
                yield from pauses(
                    collected(report.rows(indexes, with_duplicates=choice != "unique"), [writer])
                )
        except limits.Refusal as refusal:
            notice = refusal.explain(lang)
            yield Progress(lambda state: self._ended(state)._replace(notice=notice))
        else:
            file = File(name, out.getvalue())
            yield Progress(lambda state: self._ended(state, losses)._replace(download=file))

    def _ended(self, state: AnyState, losses: tuple[str, ...] = ()) -> AnyState:
        work = self.work._replace(saving="", losses=losses)
        return state.keeping(replace(state.find(ListState.name), work=work))
