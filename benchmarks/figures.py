"""A measured figure beside its target."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    label: str
    value: float
    unit: str
    detail: str = ""
    at_most: float | None = None
    at_least: float | None = None

    def __str__(self) -> str:
        verdict = ""
        if self.at_most is not None:
            verdict = f"{'ok' if self.value <= self.at_most else 'MISSED'} (at most {self.at_most:g})"
        if self.at_least is not None:
            verdict = f"{'ok' if self.value >= self.at_least else 'MISSED'} (at least {self.at_least:g})"
        return f"{self.label:<52}{self.value:>10.2f} {self.unit:<4}{verdict:<24}{self.detail}".rstrip()


Benchmark = Callable[[], Iterator[Figure]]
