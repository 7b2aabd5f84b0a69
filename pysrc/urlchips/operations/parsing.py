"""Taking a URL or a request apart, and picking from it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import TYPE_CHECKING, Any

from urlchips import limits
from urlchips.checks.finding import Finding
from urlchips.checks.rules.wishes import plus_in_doubt
from urlchips.checks.subject import Subject
from urlchips.operations.base import Result
from urlchips.operations.editing import missed
from urlchips.operations.links import LinkOperation, requests_of
from urlchips.operations.misreadings import refuse_to_pick
from urlchips.url import browser, hosts, query
from urlchips.url.dialects import is_database
from urlchips.url.edit.whole_parts import part_named
from urlchips.url.parts import PARTS

if TYPE_CHECKING:  # A plain link doesn't wait for them.
    from urlchips.requests.request import Request


Pair = tuple[str, str | None]
_PARAM = "param:"


@dataclass(frozen=True, slots=True)
class Parsed(Result):
    """The `parts` are as typed, and the parameters decoded. `browser` has the attributes of a `URL`.

    For a request they are those of its URL, and `request` has the `method`, `headers` and `body_params`.
    """

    parts: dict[str, str | None]
    params: list[Pair]
    fragment_params: list[Pair]
    host: dict[str, str] | None
    browser: dict[str, str] | None
    request: dict[str, Any] | None = None


@dataclass(frozen=True, slots=True)
class Picked(Parsed):
    """The `values` that were asked for. The output has one a line."""

    values: list[str] = field(kw_only=True)


@dataclass(frozen=True)
class Parse(LinkOperation):
    get: tuple[str, ...] = ()  # parts, and `param:NAME`

    def __post_init__(self) -> None:
        object.__setattr__(self, "get", tuple(map(_wanted, self.get)))

    def one_by_one(self, text: str) -> Iterator[Result]:
        """Each request has only its own text, so that a HAR's entries don't each repeat all of it."""
        if len(sent := requests_of(text)) < 2:
            yield self.run(text)
            return
        from urlchips.operations.requests import moved_findings

        for request in sent:
            result, own = self.on_request(request), text[slice(*request.span)]
            findings = tuple(moved_findings(result.findings, -request.span[0]))
            yield replace(result, input=own, output=result.output if self.get else own, findings=findings)

    def _on_link(self, subject: Subject, most: int | None) -> Parsed:
        if not self.get:
            return self._parsed(subject, most)
        refuse_to_pick(subject, has_parameters=any(wanted.startswith(_PARAM) for wanted in self.get))
        picked = self._picked(self._parsed(subject, most))
        return replace(picked, findings=(*picked.findings, *self._pluses(subject)))

    def _pluses(self, subject: Subject) -> Iterator[Finding]:
        """Drivers don't agree on whether a `+` is a space."""
        if is_database(subject.url) and query.plus_mode(subject.url) == "form":
            asked = (each for each in query.params(subject.url, "query") if _PARAM + each.name in self.get)
            return subject.as_findings(plus_in_doubt, plus_in_doubt.find(asked))
        return iter(())

    def _picked(self, parsed: Parsed) -> Parsed:
        """A name is looked for in the query, then in a request's body, then in the fragment."""
        if not self.get:
            return parsed
        tables = parsed.params, (parsed.request or {}).get("body_params", ()), parsed.fragment_params
        values: list[str] = []
        findings = list(parsed.findings)
        for wanted in self.get:
            if not wanted.startswith(_PARAM):
                values.append(parsed.parts[wanted] or "")
                continue
            name = wanted.removeprefix(_PARAM)
            found = ([value or "" for other, value in pairs if other == name] for pairs in tables)
            values += (own := next(filter(None, found), []))
            if not own:
                values += [""] * (len(self.get) > 1)  # The others keep their lines.
                findings += missed(parsed.input, name, [other for pairs in tables for other, _ in pairs])
        known = {each.name: getattr(parsed, each.name) for each in fields(parsed)}
        return replace(Picked(**known, values=values), output="\n".join(values), findings=tuple(findings))

    def _parsed(self, subject: Subject, most: int | None) -> Parsed:
        url = subject.url
        spelled, reading = hosts.host_of(url), browser.read(subject.link, self.base)
        return Parsed(
            subject.text,
            subject.text,
            subject.findings(most),
            parts={part: url.get(part) for part in PARTS},
            params=query.decoded_pairs(url, "query"),
            fragment_params=query.decoded_pairs(url, query.IN_FRAGMENT),
            host=spelled._asdict() if spelled else None,
            browser=reading._asdict() if reading else None,
        )

    def _on_requests(self, sent: Sequence["Request"], most: int | None) -> Parsed:
        return self.on_request(sent[0], most)

    def on_request(self, request: "Request", most: int | None = None) -> Parsed:
        of_url, text = self._parsed(self.examine(request.url), 0), request.text
        sent = {
            "method": request.method,
            "headers": [(name, value) for name, value, _ in request.headers],
            "body_params": request.body_params,
            "body": request.sent if request.body else None,
            "notes": [note.explain() for note in request.notes],
        }
        findings = super().on_request(request, most).findings
        return self._picked(replace(of_url, input=text, output=text, findings=findings, request=sent))


def _wanted(asked: str) -> str:
    """trurl's spellings count too: `{host}` and `{query:NAME}`."""
    asked = asked[1:-1] if asked.startswith("{") and asked.endswith("}") else asked
    kind, colon, name = asked.partition(":")
    if colon and kind in ("param", "query", "query-all"):
        return _PARAM + name
    try:
        return part_named(asked)
    except limits.Refusal:
        raise limits.Refusal(
            "choice", option="part", value=asked[:60], choices=", ".join([*PARTS, "param:NAME"])
        ) from None
