"""What urlchips won't take on, and the one exception with which it says so."""

from collections.abc import Collection
from typing import TypeVar

from urlchips.messages import language, say

TEXT_LENGTH = 5_000_000
FILE_BYTES = 100_000_000
DEPTH = 16
HOST_LENGTH = 1024  # Punycode takes quadratic time

_Choice = TypeVar("_Choice", bound=str)


class Refusal(ValueError):  # noqa: N818 - a refusal is an answer, not a fault
    """The input or an option can't be used. This is a `ValueError`.

    `str()` of it names the cause in English, and `explain("de")` in German.
    """

    def __init__(self, reason: str, /, **details: object) -> None:
        super().__init__(reason)
        self._details = details

    @property
    def code(self) -> str:
        """The cause, as a stable word for programs: `charset`, `text-length`."""
        return str(self.args[0])

    def explain(self, lang: str = "en") -> str:
        return say(f"refusal.{self.code}", language(lang), **self._details)

    def __str__(self) -> str:
        return self.explain()


def check_length(text: str) -> str:
    if len(text) > TEXT_LENGTH:
        raise Refusal("text-length", limit=TEXT_LENGTH)
    return text


def check_size(size: int) -> None:
    if size > FILE_BYTES:
        raise Refusal("file-size", limit=FILE_BYTES // 1_000_000)


def check_choice(option: str, value: str, choices: Collection[_Choice]) -> _Choice:
    for choice in choices:
        if choice == value:
            return choice
    raise Refusal("choice", option=option, value=value[:60], choices=", ".join(choices))
