"""The one table of operations. The page, the command, the API and lists all run these.

An operation is a frozen value whose fields are its options, checked as it is made.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from importlib import import_module
from typing import Literal, NamedTuple, TypeVar

from urlchips import limits
from urlchips.operations.base import Operation, Steps

_Kind = TypeVar("_Kind", bound=Operation)


class Entry(NamedTuple):
    module: str  # imported when needed, as Encode has no use for what takes URLs apart
    kind: str  # the class in it
    command: str = ""  # the summary of its command, if it has one
    # How the page offers it as a step for lists and texts, if it is one: as a `job` by itself, or as a box
    # that starts `ticked` or `unticked`, or is `unlisted` until something else turns it on.
    step: Literal["", "job", "ticked", "unticked", "unlisted"] = ""


# The page runs its boxes in this order, which does the most.
OPERATIONS = {
    "check": Entry("links", "Examine", step="job"),
    "encode": Entry("coding", "Encode", "percent-encode text", "job"),
    "decode": Entry("coding", "Decode", "decode percent-encoded text", "job"),
    "parse": Entry("parsing", "Parse", "show the parts of a URL or a request, and what a browser would open"),
    "edit": Entry("editing", "Edit", "change parameters or parts, and no other byte"),
    "query": Entry("building", "Query", "build a query from JSON"),
    "host": Entry("links", "Host", "write a host name in ASCII (Punycode) or Unicode"),
    "unwrap": Entry("links", "Unwrap", "take a link out of Safe Links and other wrappers", "ticked"),
    "repair": Entry("links", "Repair", "mend a broken link", "ticked"),
    "clean": Entry("links", "Clean", "remove tracking parameters", "ticked"),
    "redact": Entry("links", "Redact", "hide passwords, tokens, cookies and e-mail addresses", "unticked"),
    "normalize": Entry(
        "editing", "Normalize", "give the one spelling that equivalent URLs share", "unlisted"
    ),
    "compare": Entry("comparing", "Compare", "say whether two URLs are identical, equivalent or different"),
}
STEPS = tuple(name for name, entry in OPERATIONS.items() if entry.step)


def operation(name: str, options: Mapping[str, object]) -> Operation:
    """The operation of that name, with those of the `options` that it has."""
    entry = OPERATIONS[name]
    kind: type[Operation] = getattr(import_module(f"{__name__}.{entry.module}"), entry.kind)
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
    chain = tuple(operation(name, {**options, "in_bulk": True}) for name in listed)
    return chain[0] if len(chain) == 1 else Steps(chain)


def list_steps(names: Sequence[str], options: Mapping[str, object]) -> Operation:
    """The named steps, if any, and then the `changes` among the options, in each row that can take them."""
    from urlchips.operations.tagging import SetTags, Tagging

    chain, edit = steps(names or ["check"], options), _made(SetTags, options)
    return Tagging(chain, edit) if edit.changes else chain
