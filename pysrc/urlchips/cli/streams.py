"""The standard streams, which may be closed, full, a terminal, or a pipe that nobody reads any more."""

import io
import os
import sys
from contextlib import suppress
from typing import TYPE_CHECKING, TextIO

from urlchips.codec.characters import spelled_out
from urlchips.limits import Refusal

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer


class ReaderGoneError(Exception):
    """There is more to print, and standard output is a pipe that was closed."""


class Channel(io.TextIOBase):
    """A stream that keeps its first failure in place of raising it, as standard error must."""

    def __init__(self, stream: TextIO | None, errors: str) -> None:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=errors, newline="\n")
        self._stream = stream
        self.is_terminal = stream is not None and stream.isatty()
        self.failure: OSError | None = None

    def write(self, text: str) -> int:
        """A terminal would obey a decoded control character, so there it is spelled out."""
        self.write_raw(_harmless(text) if self.is_terminal else text)
        return len(text)

    def write_in_blocks(self) -> None:
        """For a line on every row of a list, unless someone is watching."""
        if isinstance(self._stream, io.TextIOWrapper) and not self.is_terminal:
            self._stream.reconfigure(line_buffering=False)

    def write_raw(self, text: str) -> None:
        try:
            if self._stream:
                self._stream.write(text)
        except OSError as error:
            self._fail(error)

    def flush(self) -> None:
        try:
            if self._stream:
                self._stream.flush()
        except OSError as error:
            self._fail(error)

    def close(self) -> None:
        """The stream is the process's, and stays open."""

    def _fail(self, error: OSError) -> None:
        stream, self._stream, self.failure = self._stream, None, error
        # Python would try to flush the rest at exit, and complain.
        with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            if stream:
                os.dup2(nowhere.fileno(), stream.fileno())


class Output(Channel):
    """Standard output, without which there is no use in going on."""

    def write_raw(self, text: str) -> None:
        if self._stream is None:
            raise ReaderGoneError if self.failure else Refusal("output-closed")
        super().write_raw(text)

    def _fail(self, error: OSError) -> None:
        super()._fail(error)
        if not isinstance(error, BrokenPipeError):
            raise Refusal("output-failed", reason=error.strerror) from None


def _harmless(text: str) -> str:
    return "\n".join("\t".join(map(spelled_out, line.split("\t"))) for line in text.split("\n"))


class _FlushingInput(io.FileIO):
    """Standard input, which flushes the results so far whenever it may have to wait for more."""

    _has_more, _patience = False, 0.0

    def readinto(self, buffer: "WriteableBuffer", /) -> int:
        sys.stdout.flush()
        sys.stderr.flush()
        # A busy writer needs a moment to fill the pipe again.
        self._has_more, self._patience = False, 0.05
        try:
            return super().readinto(buffer)
        except OSError as error:
            raise Refusal("input-failed", reason=error.strerror) from None

    def is_dry(self) -> bool:
        """Whether the next read may have to wait. Windows can't say that of a pipe."""
        if self.closed:  # All of it has been read.
            return False
        if not self._has_more:
            from select import select

            patience, self._patience = self._patience, 0
            with suppress(OSError):
                self._has_more = self.seekable() or bool(select([self], [], [], patience)[0])
        return not self._has_more


class StandardInput(io.BufferedReader):
    def __init__(self) -> None:
        if sys.stdin is None:
            raise Refusal("input-closed")
        raw = _FlushingInput(sys.stdin.fileno(), closefd=False)
        super().__init__(raw, 1 << 16)
        self.is_dry = raw.is_dry
