"""Encode, decode, take apart and repair URLs, changing no byte that needn't change.

What `__all__` names is the public API. The modules below it may change in any release.
"""

from urlchips.api import batch, render
from urlchips.checks.finding import Finding
from urlchips.limits import Refusal
from urlchips.operations import Result, clean, compare, decode, edit, encode, host, parse, repair, unwrap

__all__ = [
    "Finding", "Refusal", "Result", "batch", "clean", "compare", "decode", "edit", "encode",
    "host", "parse", "render", "repair", "unwrap",
]  # fmt: skip
