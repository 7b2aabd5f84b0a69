"""One file under `check`: what is reported of it, and what `--fix` does about that."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self

from urlchips.limits import Refusal
from urlchips.texts import disk, linting
from urlchips.texts.document import Document
from urlchips.texts.rewriting import changes
from urlchips.texts.working import Worked
from urlchips.url.splice import Splice, apply_all


@dataclass(frozen=True)
class Linted:
    document: Document
    rules: linting.Rules
    reports: list[linting.Reported]

    @classmethod
    def of(cls, document: Document, rules: linting.Rules) -> Self:
        return cls(document, rules, list(linting.reported(document, rules)))

    @cached_property
    def fixes(self) -> list[Worked]:
        """One for each report."""
        return list(linting.fixes(self.document, self.reports))

    @property
    def mended(self) -> list[Worked]:
        return [each for each in self.fixes if each.is_written]

    def changes(self) -> list[Splice]:
        """It refuses all that writing them would, short of the disk."""
        splices = changes(self.document, self.mended)
        if splices:
            self.document.as_bytes("")
        return splices

    def fixed(self) -> Self:
        """Writes the file, if there is anything to mend, and lints it as it then is."""
        if not self.mended:
            return self
        if Path(self.document.name).is_fifo():
            raise Refusal("fix-piped")
        text = apply_all(self.document.text, self.changes())
        disk.write(self.document, text, self.document.name)
        return self.of(replace(self.document, text=text), self.rules)
