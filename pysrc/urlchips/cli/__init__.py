"""The `urlchips` command: argument parsing and printing, nothing else."""

import io
import os
import sys
from collections.abc import Sequence

from urlchips.cli.arguments import parse_arguments
from urlchips.cli.commands import run
from urlchips.limits import Refusal


def main(argv: Sequence[str] | None = None) -> int:
    for stream, errors in ((sys.stdout, "surrogateescape"), (sys.stderr, "backslashreplace")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=errors, newline="\n")
    args = parse_arguments(argv)
    try:
        status = run(args)
        sys.stdout.flush()
    except Refusal as refusal:
        print(f"urlchips: {refusal}", file=sys.stderr)
        return 2
    except BrokenPipeError:
        # Whoever was reading has all they want. Python would complain again on flushing at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        print(f"urlchips: {error.filename or args.command}: {error.strerror}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return status
