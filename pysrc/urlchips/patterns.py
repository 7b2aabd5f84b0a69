"""Patterns that are compiled when they are first used.

The source has some 500, and one link needs a few dozen. Compiling them all took a third of a command's start.
"""

import re
from functools import cached_property
from typing import cast


class _Waiting:
    """Each method becomes the compiled pattern's own, so that later calls don't pass through Python."""

    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    @cached_property
    def compiled(self) -> re.Pattern[str]:
        return re.compile(self.pattern, self._flags)

    match = cached_property(lambda self: self.compiled.match)
    fullmatch = cached_property(lambda self: self.compiled.fullmatch)
    search = cached_property(lambda self: self.compiled.search)
    findall = cached_property(lambda self: self.compiled.findall)
    finditer = cached_property(lambda self: self.compiled.finditer)
    split = cached_property(lambda self: self.compiled.split)
    sub = cached_property(lambda self: self.compiled.sub)
    subn = cached_property(lambda self: self.compiled.subn)


def regex(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """`re.compile` for a module's constants. Call its methods: the functions of `re` don't take it."""
    return cast(re.Pattern[str], _Waiting(pattern, flags))
