"""How much memory a piece of work takes."""

import tracemalloc

from urlchips.limits import Refusal


def measured(work):
    """Its result or the code of its refusal, and the most megabytes that it held at once."""
    tracemalloc.start()
    try:
        try:
            outcome = work()
        except Refusal as refusal:
            assert refusal.explain() != refusal.explain("de")
            outcome = refusal.code
        return outcome, tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()
