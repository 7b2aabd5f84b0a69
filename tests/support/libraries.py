"""For tests that hold only with the versions of libraries that the site carries."""

from importlib.metadata import version

import pytest

from urlchips.site.build.libraries import PINNED


def needs_pinned(name):
    reason = f"needs the pinned {name} {PINNED[name]}, not {version(name)}"
    return pytest.mark.skipif(version(name) != PINNED[name], reason=reason)
