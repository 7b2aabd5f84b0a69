"""The steps on each link of a text, as a job that pauses often."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from urlchips import limits
from urlchips.lists import pipeline
from urlchips.lists.table import Table
from urlchips.operations.base import Result
from urlchips.operations.links import Redact
from urlchips.texts.document import Document, read
from urlchips.texts.redacting import check_parses, surveying_document
from urlchips.texts.rewriting import changes
from urlchips.texts.working import Worked, redacting, repairs, work
from urlchips.tools.bulk.jobs import answered, meanwhile, progress
from urlchips.tools.bulk.question import Question, Work
from urlchips.tools.tab import Progress
from urlchips.tools.tab_state import File
from urlchips.tools.texts.outcome import Outcome, Place
from urlchips.url.splice import apply_all

_WORST_FIRST = ("error", "warning", "note")


@dataclass(frozen=True)
class WorkingOnText:
    question: Question

    def run(self) -> Iterator[Progress]:
        news = Work(self.question)
        try:
            if isinstance(self.question.task.source, File):
                yield progress(news._replace(status="reading"))
            yield from self._work(news, self._document())
        except limits.Refusal as refusal:
            yield progress(news._replace(refusal=refusal.explain(self.question.lang)))

    def _document(self) -> Document:
        source, kind = self.question.task.source, self.question.task.kind
        if isinstance(source, File):
            return read(source.data, source.name, kind, self.question.task.reading.encoding)
        return Document(limits.check_length(source), kind)

    def _work(self, news: Work, document: Document) -> Iterator[Progress]:
        steps = self.question.task.steps
        table = Table((), 1, ("line", "link"), width=2, encoding=document.codec, remarks=document.remarks)
        hiding = None if document.is_read_only else redacting(steps)
        places: list[Place] = []
        written: list[Worked] = []

        def rows() -> Iterator[pipeline.Worked]:
            # Redacting alone has no use for the links, of which a HAR has a great many.
            worked = work(document, () if hiding is steps else document.links(with_slips=True), steps)
            # A slip is no link, and has a row only where it counts.
            shown = (each for each in worked if each.result.findings or not each.link.slip)
            for number, each in enumerate(shown, table.first_line):
                link, line = each.link, document.place(each.link.start)[0]
                places.append(Place(link.start, link.end, line, _tone(each), each.hindrance, bool(link.slip)))
                written.extend([each] * each.is_written)
                result = _as_shown(each.result, hiding)
                yield pipeline.Worked(number, [str(line), link.url], result, pipeline.codes(result))

        done = yield from answered(news._replace(table=table), rows())
        splices = changes(document, written)
        text = apply_all(document.text, splices)
        unrepaired = document.not_understood if places and repairs(steps) else None
        remarks = [*document.unread, *filter(None, [unrepaired])]
        outcome = Outcome(document, places, splices, text, len(written), remarks)
        if hiding:
            searching = news._replace(status="searching")
            surveying = surveying_document(replace(document, text=text), hiding)
            outcome = replace(outcome, survey=(yield from meanwhile(surveying, searching)))
            check_parses(replace(document, text=text), outcome.choosing(frozenset()).text)
        yield progress(done._replace(outcome=outcome))


def _as_shown(result: Result, hiding: Redact | None) -> Result:
    """A row doesn't show what the text will lose."""
    if hiding is None or all(finding.code != "secret" for finding in result.findings):
        return result
    return replace(result, output=hiding.apply(hiding.examine(result.output)).text)


def _tone(worked: Worked) -> str:
    found = {"error"} if worked.result.refusal else {each.severity for each in worked.result.findings}
    return next((severity for severity in _WORST_FIRST if severity in found), "sound")
