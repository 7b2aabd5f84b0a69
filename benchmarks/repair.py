"""How much damage `repair` undoes, and how much it does."""

from collections.abc import Iterator

from benchmarks.figures import Figure
from tests import damage, shared


def shares() -> Iterator[Figure]:
    """Real URLs, damaged in one way each and restored exactly; and undamaged ones that change."""
    for kind in damage.KINDS:
        yield Figure(kind, 100 * damage.restored_share(kind), "%", at_least=99)
    changed = damage.changed_though_undamaged()
    share = 100 * len(changed) / len(shared.real_urls())
    yield Figure("changed though undamaged", share, "%", f"{len(changed)} URLs", 0.1)
