import itertools
import re

import pytest

from tests.support import node
from urlchips.site.build.js_patterns import translated

TEXTS = ["".join(chars) for length in range(5) for chars in itertools.product("aAb-]{", repeat=length)]


@pytest.mark.parametrize(
    "pattern",
    [
        r"\Aa++b?+\Z",
        r"a*+a|(?!\w++-)b",
        r"(?:a++|b){2,}+-",
        r"(?i:a[^a]|[a-b\]]\w)b",
        r"(?<=a)(b|\-){1,2}?\]",
        r"[\-{][]a][a-]|a{|]\#?-",
    ],
)
def test_javascript_finds_the_same(pattern):
    found = node.mapped(
        "([pattern, text]) => new RegExp(pattern, 'u').exec(text)?.[0]",
        [[translated(pattern), text] for text in TEXTS],
    )
    assert found == [(match := re.search(pattern, text)) and match[0] for text in TEXTS]
    assert any(found)


@pytest.mark.parametrize("pattern", ["(?x) a", "(?P<name>a)", r"(a)\1", r"\N{DASH}", "(?>a)"])
def test_unknown_syntax_stops_the_build(pattern):
    with pytest.raises(ValueError, match="JavaScript"):
        translated(pattern)
