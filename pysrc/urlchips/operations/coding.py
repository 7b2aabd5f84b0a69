"""The operations on any text: encoding and decoding."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from urlchips import limits
from urlchips.checks.check import Use
from urlchips.checks.subject import Setting, Subject
from urlchips.codec import charsets, decoding, encoding
from urlchips.codec.characters import excerpt
from urlchips.codec.sets import DECODE_MODES, ENCODE_MODES, DecodeMode, EncodeMode
from urlchips.operations.base import Operation

Layers = int | Literal["all"]


@dataclass(frozen=True)
class _Coding(Operation):
    takes_links = False

    charset: str = charsets.UTF_8

    def __post_init__(self) -> None:
        object.__setattr__(self, "charset", charsets.lookup(self.charset))

    def apply(self, subject: Subject) -> Subject:
        return Subject(subject.results[-1])

    def needs(self) -> frozenset[str]:
        return frozenset() if self.charset == charsets.UTF_8 else frozenset({"charsets"})


@dataclass(frozen=True)
class Encode(_Coding):
    mode: EncodeMode = "component"
    keep_escapes: bool = False
    crlf: bool = False

    def __post_init__(self) -> None:
        limits.check_choice("mode", self.mode, ENCODE_MODES)
        super().__post_init__()

    @cached_property
    def _setting(self) -> Setting:
        return Setting(Use.ENCODE, mode=self.mode, charset=self.charset, keep_escapes=self.keep_escapes)

    def examine(self, text: str) -> Subject:
        encoded = encoding.encode(text, self.mode, self.charset, self.keep_escapes, self.crlf)
        return Subject(text, self._setting, [encoded])


@dataclass(frozen=True)
class Decode(_Coding):
    mode: DecodeMode = "component"
    layers: Layers = 1

    def __post_init__(self) -> None:
        limits.check_choice("mode", self.mode, DECODE_MODES)
        object.__setattr__(self, "layers", read_layers(self.layers))
        super().__post_init__()

    @cached_property
    def _setting(self) -> Setting:
        return Setting(Use.DECODE, mode=self.mode, charset=self.charset)

    def examine(self, text: str) -> Subject:
        count = None if self.layers == "all" else self.layers
        return Subject(text, self._setting, decoding.layers(text, count, self.mode, self.charset))


def read_layers(layers: int | str) -> Layers:
    if layers == "all":
        return "all"
    if str(layers) not in map(str, range(1, limits.DEPTH + 1)):
        raise limits.Refusal("layer-count", value=excerpt(str(layers)), limit=limits.DEPTH)
    return int(layers)
