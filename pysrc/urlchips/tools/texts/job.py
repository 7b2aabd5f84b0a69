"""The steps on each link of a text, as a job that pauses often."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from urlchips import limits
from urlchips.lists.results import Recorder
from urlchips.lists.table import Table
from urlchips.texts.document import Document, read
from urlchips.texts.rewriting import Worked, changes, unreached, work
from urlchips.tools.bulk.question import Question, Work
from urlchips.tools.listing.jobs import progress
from urlchips.tools.tab import Progress
from urlchips.tools.tab_state import File
from urlchips.tools.texts.outcome import Outcome, Place
from urlchips.url.splice import Splice, apply_all

_LINKS_AT_A_TIME = 20
_WORST_FIRST = ("error", "warning", "note")


@dataclass(frozen=True)
class WorkingOnText:
    question: Question
    redacts: bool

    def run(self) -> Iterator[Progress]:
        news = Work(self.question)
        try:
            if isinstance(self.question.source, File):
                yield progress(news._replace(status="reading"))
            yield from self._work(news, self._document())
        except limits.Refusal as refusal:
            yield progress(news._replace(refusal=refusal.explain(self.question.lang)))

    def _document(self) -> Document:
        source, kind = self.question.source, self.question.kind
        if isinstance(source, File):
            return read(source.data, source.name, kind, self.question.reading.encoding)
        return Document(limits.check_length(source), kind)

    def _work(self, news: Work, document: Document) -> Iterator[Progress]:
        steps = self.question.steps
        table = Table((), 1, ("line", "link"), width=2, encoding=document.codec, remarks=document.remarks)
        news, recorder = news._replace(table=table), Recorder(table, self.question.lang)
        places: list[Place] = []
        splices: list[Splice] = []
        worked = work(document.links(), steps)
        while batch := list(islice(worked, _LINKS_AT_A_TIME)):
            for each in batch:
                link, line = each.link, document.place(each.link.start)[0]
                places.append(Place(link.start, link.end, line, _tone(each), link.locked))
                recorder.add([str(line), link.url], each.result)
            splices += changes(document, batch)
            yield progress(news._replace(status="working", rows=len(places)))
        text = apply_all(document.text, splices)
        # Of a mail, only the links that were found are given out.
        left = len(unreached(document, text, steps)) if self.redacts and document.format != "mail" else 0
        outcome = Outcome(document, places, splices, text, left)
        yield progress(news._replace(report=recorder.report(), outcome=outcome))


def _tone(worked: Worked) -> str:
    found = {"error"} if worked.result.refusal else {each.severity for each in worked.result.findings}
    return next((severity for severity in _WORST_FIRST if severity in found), "sound")
