"""Encode, decode, take apart and repair URLs, changing no byte that needn't change.

What `__all__` names is the public API. The modules below it may change in any release.
Each name is imported when it is first used, so that a command loads only what it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from urlchips.api import (
        clean,
        compare,
        decode,
        edit,
        encode,
        encoders,
        host,
        normalize,
        parse,
        query,
        redact,
        render,
        repair,
        unwrap,
    )
    from urlchips.api.lists import Batch, batch, redirects, report
    from urlchips.api.texts import check, links, rewrite
    from urlchips.checks.finding import Finding, Fix
    from urlchips.files.remarks import Remark
    from urlchips.limits import Refusal
    from urlchips.lists.report import Overview
    from urlchips.lists.summaries.parameters import Parameter, Spelling
    from urlchips.operations.base import Result
    from urlchips.operations.comparing import Compared
    from urlchips.operations.links import Unwrapped
    from urlchips.operations.parsing import Parsed
    from urlchips.texts.disk import Found
    from urlchips.url.comparison.difference import Difference

__all__ = [
    "Batch",
    "Compared",
    "Difference",
    "Finding",
    "Fix",
    "Found",
    "Overview",
    "Parameter",
    "Parsed",
    "Refusal",
    "Remark",
    "Result",
    "Spelling",
    "Unwrapped",
    "batch",
    "check",
    "clean",
    "compare",
    "decode",
    "edit",
    "encode",
    "encoders",
    "host",
    "links",
    "normalize",
    "parse",
    "query",
    "redact",
    "redirects",
    "render",
    "repair",
    "report",
    "rewrite",
    "unwrap",
]
_NAMES_IN = {
    "api": "clean compare decode edit encode encoders host normalize parse query redact render repair unwrap",
    "api.lists": "Batch batch redirects report",
    "api.texts": "check links rewrite",
    "checks.finding": "Finding Fix",
    "files.remarks": "Remark",
    "limits": "Refusal",
    "lists.report": "Overview",
    "lists.summaries.parameters": "Parameter Spelling",
    "operations.base": "Result",
    "operations.comparing": "Compared",
    "operations.links": "Unwrapped",
    "operations.parsing": "Parsed",
    "texts.disk": "Found",
    "url.comparison.difference": "Difference",
}

if not TYPE_CHECKING:  # A type checker would take any name for one of ours.

    def __getattr__(name: str) -> object:
        for module, names in _NAMES_IN.items():
            if name in names.split():
                return globals().setdefault(name, getattr(import_module(f"{__name__}.{module}"), name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
