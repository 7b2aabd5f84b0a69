"""How much damage `repair` undoes, and how much it does."""

from collections.abc import Iterator

from benchmarks.figures import Figure
from tests.support import damage, shared


def shares() -> Iterator[Figure]:
    """Links damaged in one way each and restored exactly; and undamaged ones that change."""
    for corpus, urls, step in (("real URLs", shared.real_urls(), 4), ("searches", shared.search_urls(), 1)):
        for kind in damage.KINDS:
            restored, left, changed = damage.outcomes(kind, urls, step)
            detail = f"{left:.2%} left as they were, {changed:.2%} changed into something else"
            yield Figure(f"{corpus}: {kind}", 100 * restored, "%", detail, at_least=99)
        count = len(damage.changed_though_undamaged(urls))
        yield Figure(
            f"{corpus}: changed though undamaged", 100 * count / len(urls), "%", f"{count} URLs", 0.1
        )
