"""Lines to standard output; findings, refusals and progress to standard error."""

import json
import time
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable
from typing import Any

from urlchips.cli.streams import Channel
from urlchips.codec.characters import UNSEEN
from urlchips.patterns import regex

Call = tuple[Any, ...]  # the name of a `Printing`'s method, and its arguments
_UNSEEN = regex(f"[{UNSEEN}]")


class Printing(ABC):
    """All that there is to do about one result or one file."""

    as_json: bool
    to_terminal: bool
    shows_notes: bool

    @abstractmethod
    def write(self, text: str) -> None: ...

    @abstractmethod
    def line(self, text: str) -> None: ...

    @abstractmethod
    def say(self, line: str, kind: str = "") -> None: ...

    @abstractmethod
    def warn(self, line: str, kind: str = "") -> None:
        """Say what fails `--strict`."""

    @abstractmethod
    def hold_back(self) -> None:
        """In place of a note."""

    @abstractmethod
    def count_fault(self) -> None: ...

    @abstractmethod
    def fail(self, status: int) -> None:
        """The highest exit status counts."""


class Recorder(Printing):
    """Stands in for the printer in a worker, whose turn to print hasn't come."""

    def __init__(self, like: Printing) -> None:
        self.as_json, self.to_terminal, self.shows_notes = like.as_json, like.to_terminal, like.shows_notes
        self.calls: list[Call] = []

    def take(self) -> list[Call]:
        calls, self.calls = self.calls, []
        return calls

    def take_joined(self) -> list[Call]:
        """The same in a few calls, unless a terminal shows them and their order matters."""
        calls = self.take()
        if self.to_terminal or not self.shows_notes:
            return calls
        lines = [call[1] for call in calls if call[0] == "line"]
        said = [call[1] for call in calls if call[0] in ("say", "warn")]
        tell = "warn" if any(call[0] == "warn" for call in calls) else "say"
        joined = [(name, "\n".join(texts)) for name, texts in (("line", lines), (tell, said)) if texts]
        return [*dict.fromkeys(call for call in calls if call[0] in ("fail", "count_fault")), *joined]

    def write(self, text: str) -> None:
        self.calls.append(("write", text))

    def line(self, text: str) -> None:
        self.calls.append(("line", text))

    def say(self, line: str, kind: str = "") -> None:
        self.calls.append(("say", line, kind))

    def warn(self, line: str, kind: str = "") -> None:
        self.calls.append(("warn", line, kind))

    def hold_back(self) -> None:
        self.calls.append(("hold_back",))

    def count_fault(self) -> None:
        self.calls.append(("count_fault",))

    def fail(self, status: int) -> None:
        self.calls.append(("fail", status))


class Printer(Printing):
    """Prints at once, and keeps the exit status."""

    def __init__(self, out: Channel, err: Channel, *, as_json: bool, strict: bool) -> None:
        self.out, self._err = out, err
        self.as_json, self.to_terminal, self.shows_notes = as_json, out.is_terminal, True
        self._strict = strict
        self.status = self.held_back = self._count = 0
        self._has_warned = False
        self._most_of_a_kind: int | None = None
        self._said: Counter[str] = Counter()
        self._shows_progress = err.is_terminal and not out.is_terminal
        self._progress_due = time.monotonic() + 0.5
        self._progress_shown = False

    def has_unseen_faults(self) -> bool:
        self._err.flush()
        return self._has_warned and self._err.failure is not None

    def spare_terminal(self, most_of_a_kind: int) -> None:
        """Where a summary follows, a terminal gets no notes, and only so many lines of each other kind."""
        if self._err.is_terminal:
            self._most_of_a_kind, self.shows_notes = most_of_a_kind, False
        self._err.write_in_blocks()

    def replay(self, calls: Iterable[Call]) -> None:
        for call in calls:
            getattr(self, call[0])(*call[1:])

    def write(self, text: str) -> None:
        self.out.write(text)

    def line(self, text: str) -> None:
        if self.as_json and self.to_terminal:
            text = _UNSEEN.sub(lambda match: json.dumps(match[0])[1:-1], text)
        self.out.write(text + "\n")

    def say(self, line: str, kind: str = "") -> None:
        if kind and self._most_of_a_kind is not None:
            self._said[kind] += 1
            if self._said[kind] > self._most_of_a_kind:
                self.hold_back()
                return
        if self._progress_shown:
            self.clear_progress()
        self._err.write(line + "\n")

    def warn(self, line: str, kind: str = "") -> None:
        self.count_fault()
        self.say(line, kind)
        self._has_warned = True

    def hold_back(self) -> None:
        self.held_back += 1

    def count_fault(self) -> None:
        if self._strict:
            self.fail(1)

    def fail(self, status: int) -> None:
        self.status = max(self.status, status)

    def count_rows(self, count: int = 1) -> None:
        self._count += count
        if self._shows_progress and time.monotonic() > self._progress_due:
            self._err.write_raw(f"\r{self._count:,} rows")
            self._err.flush()
            self._progress_due, self._progress_shown = time.monotonic() + 0.2, True

    def clear_progress(self) -> None:
        if self._progress_shown:
            self._err.write_raw("\r\x1b[K")
            self._progress_shown = False
