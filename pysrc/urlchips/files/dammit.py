"""Beautiful Soup's module for encodings, without the rest of Beautiful Soup.

Importing a module runs its package's `__init__.py` first. Here that brings in an HTML parser and a CSS
engine, which take nine tenths of the time and which `bs4.dammit` doesn't use.
"""

import importlib.util
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

__all__ = ["EncodingDetector", "UnicodeDammit"]


@contextmanager
def _left_empty(package: str) -> Iterator[None]:
    """In the block, the package's `__init__.py` isn't run. After it, the package is as if never imported.

    The host program must never see the empty package, so it is made only where nothing else can be running.
    """
    is_unseen = package not in sys.modules and threading.active_count() == 1
    spec = importlib.util.find_spec(package) if is_unseen else None
    if spec is None:
        yield
        return
    sys.modules[package] = importlib.util.module_from_spec(spec)
    try:
        yield
    finally:
        for name in [name for name in sys.modules if name.partition(".")[0] == package]:
            del sys.modules[name]


try:
    with _left_empty("bs4"):
        from bs4.dammit import EncodingDetector, UnicodeDammit
except ImportError:  # A later release may need its `__init__.py`.
    from bs4.dammit import EncodingDetector, UnicodeDammit
