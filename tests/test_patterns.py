"""A pattern that waits must not hide a mistake until a user meets it."""

import gc
import pkgutil
import re
from importlib import import_module

import urlchips
from urlchips.patterns import regex

NEEDS_MORE = ("urlchips.page", "urlchips.site.build", "urlchips.integrations")


def test_every_pattern_compiles():
    for module in pkgutil.walk_packages(urlchips.__path__, "urlchips."):
        if not module.name.startswith(NEEDS_MORE):
            import_module(module.name)
    waiting = [each for each in gc.get_objects() if type(each) is type(regex(""))]
    assert sum(isinstance(each.compiled, re.Pattern) for each in waiting) == len(waiting) > 400


def test_a_pattern_keeps_its_flags_and_is_compiled_on_first_use():
    pattern = regex("a b", re.VERBOSE | re.IGNORECASE)
    assert "compiled" not in vars(pattern)
    assert pattern.sub("-", "xABx") == "x-x"
    assert pattern.match("xab", 1).span() == (1, 3)
