"""From flags to an operation's options."""

from argparse import Namespace

from urlchips.checks.personal import Personal


def options_of(args: Namespace) -> dict[str, object]:
    """Each flag is the option of the same name, in a form that can be kept."""
    flags = vars(args)
    personal = Personal.of(flags.get("keep", ()), flags.get("remove", ()))
    flags = flags | {name: tuple(flags.get(name, ())) for name in ("hide", "restore", "get")}
    return flags | {"personal": personal, "changes": tuple(flags.get("changes") or flags.get("set") or ())}
