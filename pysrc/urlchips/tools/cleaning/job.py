"""The steps on each link of a text, as a job that pauses often. A short message is done in one go."""

from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from urlchips import limits
from urlchips.codec.sets import compiled
from urlchips.files.remarks import Remark
from urlchips.redaction.search import secrets_in_text
from urlchips.redaction.survey import Survey, finished
from urlchips.texts import plain
from urlchips.texts.document import Document, read
from urlchips.texts.formats import PLAIN
from urlchips.texts.link import Link
from urlchips.texts.redacting import check_parses, surveying_document
from urlchips.texts.rewriting import changes
from urlchips.texts.working import Worked, redacting, repairs
from urlchips.tools.cleaning.cleaner import Cleaner, steps_of
from urlchips.tools.cleaning.outcome import Outcome, Place, Secret
from urlchips.tools.cleaning.targets import Targets
from urlchips.tools.cleaning.task import Task, Work
from urlchips.tools.state import AnyState
from urlchips.tools.tab import Progress, pauses
from urlchips.tools.tab_state import File
from urlchips.url.scan.marks import GLUED_ON
from urlchips.url.splice import apply_all

_AT_ONCE = 50_000  # characters that are searched for secrets without a pause, or unasked
_MOST_WITH_SECRETS = 200  # links whose secrets are named


def _progress(news: Work) -> Progress:
    def apply(state: AnyState) -> AnyState:
        return state.keeping(replace(state.find("clean"), work=news))

    return Progress(apply, is_urgent=news.status == "reading")


@dataclass(frozen=True)
class Cleaning:
    task: Task
    earlier: Outcome | None = field(compare=False)

    def run(self) -> Iterator[Progress]:
        try:
            if isinstance(self.task.source, File):
                yield _progress(Work(self.task, "reading", outcome=self.earlier))
            yield _progress(Work(self.task, outcome=(yield from self._outcome(self._document()))))
        except limits.Refusal as refusal:
            yield _progress(Work(self.task, refusal=refusal.with_traceback(None)))

    def _document(self) -> Document:
        source = self.task.source
        if isinstance(source, File):
            return read(source.data, source.name, self.task.kind, self.task.encoding)
        return Document(limits.check_length(source), self.task.kind)

    def _outcome(self, document: Document) -> Generator[Progress, None, Outcome]:
        steps = steps_of(self.task, document)
        hiding = None if document.is_read_only else redacting(steps)
        places: list[Place] = []
        written: list[Worked] = []
        # Redacting alone has no use for the links, of which a HAR has a great many.
        for _ in pauses(
            self._cleaned(document, () if hiding is steps else _links(document), places, written)
        ):
            yield _progress(Work(self.task, "working", len(places), self.earlier))
        splices = changes(document, written)
        text = apply_all(document.text, splices)
        unrepaired = document.not_understood if places and repairs(steps) else None
        every = [*document.remarks, *document.unread, *filter(None, [unrepaired]), *self._lapsed(places)]
        remarks = [*{each.explain(): each for each in every}.values()]
        targets = Targets.of(places) if document.is_read_only else None
        outcome = Outcome(document, places, splices, targets.text if targets else text, remarks, targets)
        if not hiding:
            return replace(outcome, secrets=_secrets(outcome))
        cleaned = replace(document, text=text)
        outcome = replace(
            outcome, survey=(yield from self._searching(cleaned, surveying_document(cleaned, hiding)))
        )
        check_parses(cleaned, outcome.choosing(frozenset()).text)
        return outcome

    def _lapsed(self, places: list[Place]) -> Iterator[Remark]:
        """An edit is of the link as it was, and the user has typed in that since."""
        edited = {key for key, _ in self.task.choices.edits}
        starts = {start for _, start in edited}
        for place in places if edited else ():
            if place.link.start in starts and place.key not in edited and not place.link.locked:
                yield Remark("edit-lapsed", {"line": place.line}, is_warning=True)

    def _cleaned(
        self, document: Document, links: Iterable[Link], places: list[Place], written: list[Worked]
    ) -> Iterator[None]:
        cleaner = Cleaner(document, self.task)
        for link in links:
            worked, place = cleaner.clean(link)
            written += [worked] * worked.is_written
            # A slip is no link, and is listed only where it counts.
            places += [place] * bool(worked.result.findings or not link.slip)
            yield

    def _searching(
        self, document: Document, search: Generator[int, None, Survey]
    ) -> Generator[Progress, None, Survey]:
        if len(document.text) <= _AT_ONCE:
            return finished(search)
        try:
            while True:
                yield _progress(Work(self.task, "searching", next(search), self.earlier))
        except StopIteration as stop:
            survey: Survey = stop.value
            return survey


def _links(document: Document) -> Iterable[Link]:
    whole = plain.whole(document.text) if document.format == PLAIN else None
    links = [whole] if whole else document.links(with_slips=True)
    if document.format == PLAIN:
        is_glued = partial(compiled(GLUED_ON).match, document.text)
        links = (link._replace(has_sure_end=False) if is_glued(link.end) else link for link in links)
    # A link that a space has spoiled comes twice: as that slip, and as itself with the same fix.
    return (link for link in links if not (link.slip and link.slip.variant == "raw-space"))


def _secrets(outcome: Outcome) -> list[Secret]:
    """Those in the result. An e-mail address counts only inside a link."""
    text, places = (
        outcome.text,
        [each for each in outcome.places if any(f.code == "secret" for f in each.findings)],
    )
    found = [
        (hit, place.line) for place in places[:_MOST_WITH_SECRETS] for hit in secrets_in_text(place.output)
    ]
    if len(text) <= _AT_ONCE:
        hits = (hit for hit in secrets_in_text(text) if hit.kind != "email")
        found += ((hit, text.count("\n", 0, hit.start) + 1) for hit in hits)
    lines = {(hit.kind, hit.name): line for hit, line in reversed(found)}
    return sorted(
        (Secret(kind, name, line) for (kind, name), line in lines.items()), key=lambda each: each.line
    )
