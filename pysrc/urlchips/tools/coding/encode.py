"""The Encode tab."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from urlchips.checks.finding import Finding
from urlchips.codec.charsets import UTF_8
from urlchips.codec.chips import Chip, encode_chips
from urlchips.operations.coding import Encode
from urlchips.tools.coding import snippets, view
from urlchips.tools.coding.tab import CodingTab
from urlchips.tools.state import AnyState, State
from urlchips.tools.tab import Answer
from urlchips.views import options
from urlchips.views.alerts import Advice, offer
from urlchips.views.html import Child
from urlchips.views.text import counter


@dataclass(frozen=True)
class EncodeTab(CodingTab):
    name = "encode"
    opening = CodingTab.examples["campaign"]

    encode: Encode = Encode()

    @property
    def coding(self) -> Encode:
        return self.encode

    def with_option(self, key: str, value: str) -> Self:
        return replace(self, encode=options.with_option(self.encode, key, value))

    def chips(self) -> Iterator[Chip]:
        how = self.encode
        return encode_chips(self.text, how.mode, how.charset, how.keep_escapes, how.crlf)

    def snippets(self) -> dict[str, str]:
        return snippets.for_encoding(self.text, self.encode)

    def below_input(self, state: State[Self]) -> Child:
        return counter(self.text, state.lang)

    def answer(self, state: State[Self]) -> Answer:
        result = self.result(state.personal)
        return Answer(
            view.result(state, result.output, is_encoded=True), view.details(state), result.findings
        )

    def advice(self, state: State[Self], group: Sequence[Finding]) -> Advice:
        lang = state.lang
        if group[0].code == "already-encoded":
            keep = offer("fix.keep", lang, "escapes", "keep", first=False)
            return Advice(fixes=[offer("fix.decode", lang, "switch", "decode"), keep])
        return Advice(
            fixes=offer("fix.utf-8", lang, "charset", UTF_8) if group[0].code == "unmappable" else None
        )

    def on_switch(self, state: State[Self], tool: str) -> AnyState:
        """Whole URI mode would leave the very escapes that are to be read."""
        return self.turned(state, tool, self.text, "form" if self.encode.mode == "form" else "component")

    def on_swap(self, state: State[Self], _: str) -> AnyState:
        return self.turned(state, "decode", self.result(state.personal).output, self.encode.mode)


TAB = EncodeTab
