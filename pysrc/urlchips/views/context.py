"""What a shared view may know of the state around it."""

from typing import Protocol

from urlchips.checks.personal import Personal


class Context(Protocol):
    @property
    def lang(self) -> str: ...
    @property
    def compact(self) -> bool: ...
    @property
    def personal(self) -> Personal: ...
    @property
    def typing(self) -> tuple[str, str]: ...
    @property
    def copied(self) -> str: ...
