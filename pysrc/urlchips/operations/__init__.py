"""The one table of operations. The page, the command, the API and lists all run these.

An operation is a frozen value whose fields are its options, checked as it is made.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from importlib import import_module
from typing import TypeVar

from urlchips import limits
from urlchips.operations.base import Operation, Steps

_Kind = TypeVar("_Kind", bound=Operation)

# Each name's module and class. Encode needn't import what takes URLs apart.
OPERATIONS = {
    "encode": ("coding", "Encode"),
    "decode": ("coding", "Decode"),
    "parse": ("links", "Parse"),
    "edit": ("links", "Edit"),
    "host": ("links", "Host"),
    "clean": ("links", "Clean"),
    "repair": ("links", "Repair"),
    "unwrap": ("links", "Unwrap"),
    "redact": ("links", "Redact"),
    "normalize": ("links", "Normalize"),
    "compare": ("links", "Compare"),
    "check": ("links", "Examine"),
}
STEPS = (
    "encode",
    "decode",
    "clean",
    "repair",
    "unwrap",
    "redact",
    "normalize",
    "check",
)  # those that a list can take


def operation(name: str, options: Mapping[str, object]) -> Operation:
    """The operation of that name, with those of the `options` that it has."""
    module, title = OPERATIONS[name]
    kind: type[Operation] = getattr(import_module(f"{__name__}.{module}"), title)
    return _made(kind, options)


def _made(kind: type[_Kind], options: Mapping[str, object]) -> _Kind:
    return kind(**{field.name: options[field.name] for field in fields(kind) if field.name in options})


def steps(names: Iterable[str], options: Mapping[str, object]) -> Operation:
    """The named operations, one after the other. A name may be several, with commas."""
    listed = [limits.check_choice("do", name.strip(), STEPS) for name in ",".join(names).split(",")]
    if "repair" in listed and "unwrap" in listed:
        # Damage can hide a wrapper, and a wrapper can hide damage.
        at = listed.index("unwrap")
        before = [] if listed[at - 1 : at] == ["repair"] else ["repair"]
        after = [] if listed[at + 1 : at + 2] == ["repair"] else ["repair"]
        listed[at : at + 1] = [*before, "unwrap", *after]
    chain = tuple(operation(name, options) for name in listed)
    return chain[0] if len(chain) == 1 else Steps(chain)


def list_steps(names: Sequence[str], options: Mapping[str, object]) -> Operation:
    """The named steps, if any, and then the `changes` among the options, in each row that can take them."""
    from urlchips.operations.tagging import SetTags, Tagging

    chain, edit = steps(names or ["check"], options), _made(SetTags, options)
    return Tagging(chain, edit) if edit.changes else chain
