"""From an input event to the updated DOM."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from benchmarks.figures import Figure
from benchmarks.hosting import running_tool
from urlchips.codec.encoding import encode

_SENTENCE = "https://shop.example/damen/größe 38?utm_campaign=Frühling & Sommer&q=café crème#東京 "
_LENGTHS = (200, 2_000, 20_000, 200_000)
# Python's handler runs within dispatchEvent. The key goes in at the start, which moves every chip.
_TYPE = """async (field) => {
    const times = [];
    for (const key of "a ü/b&é c?d") {
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
        field.setRangeText(key, 0, 0, "end");
        const start = performance.now();
        field.dispatchEvent(new InputEvent("input", { bubbles: true }));
        times.push(performance.now() - start);
    }
    return times;
}"""


def keystrokes() -> Iterator[Figure]:
    """Median of 55 keystrokes, typed in five turns."""
    text = _SENTENCE * 3000
    views = {("encode", length): ("text", text[:length]) for length in _LENGTHS}
    views |= {("decode", length): ("text", encode(text)[:length]) for length in _LENGTHS}
    for rows in (20, 1000):
        query = "&".join(f"name{row}=caf%C3%A9+{row}" for row in range(rows))
        views["parse", rows] = "value:q3", f"https://shop.example/a/b?{query}"
    samples = defaultdict(list)
    with running_tool() as tool:
        for (name, size), (field, typed) in [*views.items()] * 5:
            samples[name, size] += tool.open(tool=name, text=typed).control(field).evaluate(_TYPE)
    times = {view: median(taken) for view, taken in samples.items()}

    def ratio(label: str, view: tuple[str, int], other: tuple[str, int], target: int | None) -> Figure:
        return Figure(label, times[view] / times[other], "x", f"{times[view]:.1f} ms", target)

    for name in ("encode", "decode"):
        yield Figure(f"{name}, 200 characters", times[name, 200], "ms", at_most=16)
        for short, long in pairwise(_LENGTHS):
            target = 4 if short == 200 else 12
            yield ratio(f"{name}, {long:,} characters against {short:,}", (name, long), (name, short), target)
    yield ratio("table of 20 rows against encode at 200", ("parse", 20), ("encode", 200), 3)
    yield ratio("table of 1,000 rows against 20", ("parse", 1000), ("parse", 20), None)
