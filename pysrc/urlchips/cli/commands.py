"""From parsed arguments to operations."""

import io
from argparse import Namespace
from importlib import import_module

from urlchips import api, operations
from urlchips.checks.personal import Personal
from urlchips.cli.printing import Printer
from urlchips.cli.streams import standard_input
from urlchips.files.lines import bounded_lines
from urlchips.limits import Refusal
from urlchips.operations.base import Result, attempt

_BATCH_JOBS = ("do", "set", "against", "unique")  # the flags of which `batch` needs one


def run(args: Namespace, printer: Printer) -> None:
    if args.command == "render":
        html = api.render(args.text, tool=args.tool, mode=args.mode, lang=args.lang, site=args.site)
        printer.result(Result(args.text, html, ()))
    elif args.command in ("site", "serve"):
        _site(args)
    elif args.command in ("redirects", "report"):
        import_module(f"{__package__}.{args.command}").run(args, printer)
    elif args.command == "batch":
        from urlchips.cli import batch

        if not any(vars(args)[flag] for flag in _BATCH_JOBS):
            raise Refusal("no-job", options=", ".join(f"--{flag}" for flag in _BATCH_JOBS))
        batch.run(args, operations.list_steps(args.do or (), _options(args)), printer)
    elif args.command in ("links", "rewrite", "check"):
        _texts(args, printer)
    elif args.text is not None:
        printer.result(operations.operation(args.command, _options(args)).run(args.text))
    else:
        _stream(args, printer)


def _options(args: Namespace) -> dict[str, object]:
    """Each flag is the option of the same name, apart from these two."""
    flags = vars(args)
    personal = Personal.of(flags.get("keep", ()), flags.get("remove", ()))
    return flags | {"personal": personal, "changes": tuple(flags.get("changes") or flags.get("set") or ())}


def _stream(args: Namespace, printer: Printer) -> None:
    operation = operations.operation(args.command, _options(args) | {"in_bulk": True})
    reader = io.TextIOWrapper(standard_input(), "utf-8-sig", "surrogateescape")
    for number, line in enumerate(bounded_lines(reader), 1):
        text = line.removesuffix("\n")
        is_blank = not text and args.command != "parse"
        printer.result(Result("", "", ()) if is_blank else attempt(operation, text), f"line {number}")


def _texts(args: Namespace, printer: Printer) -> None:
    from urlchips.cli import check, texts

    if args.command == "rewrite":
        texts.rewrite(args, operations.steps(args.do, _options(args)), printer)
    else:
        (texts.links if args.command == "links" else check.run)(args, printer)


def _site(args: Namespace) -> None:
    from urlchips.site import hosting

    if args.command == "site":
        hosting.write_site(args.folder, args.url)
        print(f"The site is in {args.folder}")
    else:
        with hosting.server(args.port) as server:
            print(f"urlchips is at http://127.0.0.1:{server.server_port}/ (Ctrl+C stops it)", flush=True)
            server.serve_forever()
