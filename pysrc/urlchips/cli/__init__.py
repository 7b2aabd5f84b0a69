"""The `urlchips` command: argument parsing and printing, nothing else."""

import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress

from urlchips.cli.arguments import parse_arguments
from urlchips.cli.commands import run
from urlchips.cli.printing import Printer
from urlchips.cli.streams import Channel, Output, ReaderGoneError
from urlchips.limits import Refusal

# What a shell reports for a program that SIGINT or SIGPIPE ended.
_INTERRUPTED, _CUT_OFF = 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    out, err = Output(sys.stdout, "surrogateescape"), Channel(sys.stderr, "backslashreplace")
    with redirect_stdout(out), redirect_stderr(err), _tidy_termination():
        try:
            return _run(argv, out, err)
        except Refusal as refusal:
            print(f"urlchips: {refusal}", file=err)
            return 2
        except KeyboardInterrupt:
            return _INTERRUPTED
        finally:
            with suppress(Refusal):  # Only the first cause is named.
                out.flush()


@contextmanager
def _tidy_termination() -> Iterator[None]:
    """SIGTERM ends the command as an exit does, so that libraries remove their temporary files."""
    with ExitStack() as stack:
        with suppress(ValueError):  # Only the main thread may do that.
            before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
            stack.callback(signal.signal, signal.SIGTERM, before)
        yield


def _run(argv: Sequence[str] | None, out: Output, err: Channel) -> int:
    try:
        args = parse_arguments(argv)
    finally:
        out.flush()  # `--help` and `--version` exit.
    printer = Printer(out, err, as_json=vars(args).get("json", False), strict=vars(args).get("strict", False))
    try:
        run(args, printer)
        out.flush()
    except ReaderGoneError:
        return printer.status or _CUT_OFF  # The rest wasn't looked at, and may hold errors.
    except OSError as error:
        printer.say(f"urlchips: {error.filename or args.command}: {error.strerror}")
        return 2
    finally:
        printer.clear_progress()
    return printer.status or (_CUT_OFF if printer.has_unseen_faults else 0)
