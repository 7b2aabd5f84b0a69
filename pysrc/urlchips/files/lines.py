"""Lines of a stream or a text, with their endings: LF, CRLF or CR, and nothing else."""

import re
from collections.abc import Iterator
from typing import IO

from urlchips import limits
from urlchips.codec.sets import UNREAD_BYTE


def bounded_lines(reader: IO[str]) -> Iterator[str]:
    """The lines of a stream. Of an overlong one, only enough is kept to have it refused."""
    most = limits.TEXT_LENGTH + 3
    while line := reader.readline(most):
        rest = line
        while len(rest) == most and not rest.endswith("\n"):
            rest = reader.readline(most)
        yield line


def text_lines(text: str) -> Iterator[str]:
    return (match[0] for match in re.finditer(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n", text))


def on_one_line(result: str) -> str:
    """For where each result has a line: a line break inside one would shift all that follow."""
    return result.replace("\r", "%0D").replace("\n", "%0A")


def spelled_bytes(text: str) -> str:
    r"""Each bad byte as `\xE4`, which any kind of file can hold and which says what it was."""
    return UNREAD_BYTE.sub(lambda byte: f"\\x{ord(byte[0]) & 0xFF:02X}", text)
