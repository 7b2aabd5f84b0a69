"""What Encode and Decode share: chips, one-liners and examples."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import ClassVar, Self

from urlchips.checks.personal import Personal
from urlchips.codec.chips import Chip
from urlchips.operations.coding import Decode, Encode
from urlchips.tools import tab_class
from urlchips.tools.coding.chips import WINDOW
from urlchips.tools.state import AnyState, State
from urlchips.tools.tab import Link, Tab, passing
from urlchips.views import options
from urlchips.views.html import Child


@dataclass(frozen=True)
class CodingTab(Tab):
    keys = options.KEYS
    examples: ClassVar = {
        "campaign": {"tool": "encode", "text": "https://shop.example/?utm_campaign=frühling 2026"},
        "mail": {"tool": "encode", "text": "mein+name@beispiel.de"},
        "encoded": {
            "tool": "encode",
            "text": "https%3A%2F%2Fexample.com%2Fsuche%3Fq%3DCaf%C3%A9%20M%C3%BCnchen",
        },
        "japanese": {"tool": "encode", "mode": "uri", "text": "https://example.jp/suche?q=東京タワー"},
        "emoji": {"tool": "encode", "mode": "uri", "text": "https://example.com/post?title=Hallo 🚀 Welt"},
        "twice": {
            "tool": "decode",
            "text": "https://example.com/Gr%25C3%25BC%25C3%259Fe%2520aus%2520K%25C3%25B6ln",
        },
        "latin-1": {"tool": "decode", "text": "M%FCnchen%20ist%20sch%F6n"},
        "stray": {"tool": "decode", "text": "now%2030%%20off%2C%20really"},
    }

    chip: int = passing(-1)
    chip_page: int = passing(0)

    @property
    @abstractmethod
    def coding(self) -> Encode | Decode: ...

    @abstractmethod
    def chips(self) -> Iterator[Chip]: ...

    @abstractmethod
    def snippets(self) -> dict[str, str]:
        """The same operation as a line of code, by language."""

    def operation(self, personal: Personal) -> Encode | Decode:
        return self.coding

    def options(self) -> Link:
        return options.link_keys(self.coding)

    def asked(self) -> Self:
        return replace(self, before=None, fixed=False, chip=-1, chip_page=0)

    def settings(self, state: State[Self]) -> Child:
        return options.coding_options(self.coding, state.lang, compact=state.compact)

    def copy(self, state: State[Self], what: str) -> str:
        kind, _, language = what.partition(":")
        return self.snippets().get(language, "") if kind == "code" else super().copy(state, what)

    def on_chip(self, state: State[Self], index: str) -> AnyState:
        return state.showing(replace(self, chip=int(index)))

    def on_chip_page(self, state: State[Self], page: str) -> AnyState:
        return state.showing(replace(self, chip_page=max(int(page), 0), chip=-1))

    def on_chip_source(self, state: State[Self], index: str) -> AnyState:
        lengths = [
            len(chip.source) for chip in islice(self.chips(), self.chip_page * WINDOW + int(index) + 1)
        ]
        return state._replace(selection=(sum(lengths[:-1]), sum(lengths)))

    def turned(self, state: State[Self], tool: str, text: str, mode: str) -> AnyState:
        """The other direction, in the same charset."""
        link = {"text": text, "mode": mode, "charset": self.coding.charset}
        return state.asking(tab_class(tool).from_link(link)[0])
