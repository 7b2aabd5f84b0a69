"""What ten times an input costs, measured quickly and so that a busy machine doesn't change the answer.

The sizes are fitted to each operation and shape. A cost that grows with the square misses the limit once it
is a fifth of the longer input's time.
"""

import gc
import re
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import _lru_cache_wrapper, lru_cache, partial
from itertools import count
from statistics import fmean
from typing import NamedTuple

from benchmarks.figures import Figure
from urlchips import limits

Operation = Callable[[str], object]
Shape = tuple[str, str, str]  # A head, a piece that is repeated, and a tail. Each # becomes another number,
# unless a space is before it.

_FACTOR, _LIMIT = 10, 12
_BEYOND_DOUBT = 30
_LENGTHENINGS = (1, 3, 10, 30)
# Characters in the shorter input. A hundred times the longest is still a text that isn't refused.
_SHORTEST, _LONGEST = 1000, limits.TEXT_LENGTH // _FACTOR**2 * 4 // 5
# Below these, a ratio is noise.
_ENOUGH_SECONDS, _ENOUGH_BYTES = 0.002, 10_000


class Growth(NamedTuple):
    ratio: float
    repeats: int  # in the longer input


def figures(label: str, growths: Mapping[str, Growth]) -> Iterator[Figure]:
    """The worst shape, and any other that misses the limit."""
    for rank, shape in enumerate(sorted(growths, key=growths.__getitem__, reverse=True)):
        ratio, repeats = growths[shape]
        if rank == 0 or ratio > _LIMIT:
            yield Figure(label, ratio, "x", f"{shape}, {repeats:,} times", _LIMIT)


def of_time(operation: Operation, shape: Shape) -> Growth:
    """In CPU time."""
    _seconds(operation, text_of(shape, _repeats(shape, _SHORTEST)))  # for its imports and tables
    measured = partial(_confirmed, partial(_time_ratio, operation), shape)
    growth = measured(_fitted(partial(_seconds, operation), shape, _SHORTEST, _ENOUGH_SECONDS))
    # A view draws only so much, and that fixed cost would hide what does grow.
    is_mostly_fixed = growth.ratio < _FACTOR / 2 and growth.repeats <= _repeats(shape, _LONGEST)
    return measured(growth.repeats) if is_mostly_fixed else growth


def of_memory(operation: Operation, shape: Shape) -> Growth:
    """In bytes at the peak. Tracing is slow and has no noise, so it starts with shorter inputs."""
    repeats = _fitted(partial(_peak, operation), shape, _SHORTEST // 2, _ENOUGH_BYTES)
    return _confirmed(partial(_memory_ratio, operation), shape, repeats)


def _fitted(cost: Callable[[str], float], shape: Shape, length: int, enough: float) -> int:
    """The repeats for the shorter input, which is doubled until it costs `enough` more than a tiny one."""
    repeats, fixed = _repeats(shape, length), cost(text_of(shape, 1))
    while 2 * repeats <= _repeats(shape, _LONGEST) and cost(text_of(shape, repeats)) < fixed + enough:
        repeats *= 2
    return repeats


def _confirmed(measure: Callable[[str, str], float], shape: Shape, repeats: int) -> Growth:
    """A miss is measured again with longer inputs.

    That leaves behind a step in the cost, as where a table doubles or the data outgrow the processor's cache.
    Real growth only gets worse.
    """
    most = _FACTOR * _repeats(shape, _LONGEST)
    for size in [times * repeats for times in _LENGTHENINGS if times * repeats <= most]:
        ratio = measure(text_of(shape, size), text_of(shape, _FACTOR * size))
        if not _LIMIT < ratio < _BEYOND_DOUBT:
            break
    return Growth(ratio, _FACTOR * size)


def _time_ratio(operation: Operation, short: str, long: str) -> float:
    """Noise adds more to one long run than to the best of two short ones.

    So a miss gets a second turn, against the mean of as many short runs as take the same time.
    """
    before, slow, after = (_seconds(operation, text) for text in (short, long, short))
    ratio = slow / max(min(before, after), _ENOUGH_SECONDS / 2)
    if ratio <= _LIMIT:
        return ratio
    quick = fmean(_seconds(operation, short) for _ in range(_FACTOR))
    return min(slow, _seconds(operation, long)) / max(quick, _ENOUGH_SECONDS / 2)


def _memory_ratio(operation: Operation, short: str, long: str) -> float:
    return _peak(operation, long) / max(_peak(operation, short), _ENOUGH_BYTES)


def _repeats(shape: Shape, length: int) -> int:
    return length // len(text_of(("", shape[1], ""), 1))


def text_of(shape: Shape, repeats: int) -> str:
    head, piece, tail = shape
    numbers = count(100_000)  # of one length
    return head + re.sub("(?<! )#", lambda _: str(next(numbers)), piece * repeats) + tail


def _seconds(operation: Operation, text: str) -> float:
    return seconds(partial(operation, text))


def seconds(run: Callable[[], object]) -> float:
    _forget()
    gc.disable()  # A full collection, of whatever the benchmarks imported, would fall on the larger input.
    start = time.process_time()
    with suppress(limits.Refusal):  # which must be as quick
        run()
    taken = time.process_time() - start
    gc.enable()
    return taken


def _peak(operation: Operation, text: str) -> int:
    _forget()
    tracemalloc.start()
    with suppress(limits.Refusal):
        operation(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def _forget() -> None:
    """A text that is still in a cache would cost nothing."""
    for cached in _caches(len(sys.modules)):
        cached.cache_clear()


@lru_cache(1)
def _caches(_module_count: int) -> list[_lru_cache_wrapper]:
    """Looked for again after each import. The unbounded ones hold tables, and stay."""
    return [
        thing
        for thing in gc.get_objects()
        if isinstance(thing, _lru_cache_wrapper)
        and thing.__module__.startswith("urlchips.")
        and thing.cache_info().maxsize
    ]
