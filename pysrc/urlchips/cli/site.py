"""The commands that need the built site: `render`, `site` and `serve`."""

from argparse import Namespace
from pathlib import Path

from urlchips.cli.printing import Printer
from urlchips.cli.results import print_result
from urlchips.operations.base import Result
from urlchips.site import hosting


def render(args: Namespace, printer: Printer) -> None:
    from urlchips import api

    html = api.render(args.text, tool=args.tool, mode=args.mode, lang=args.lang, site=args.site)
    print_result(Result(args.text, html, ()), printer)


def write(args: Namespace, printer: Printer) -> None:
    hosting.write_site(folder := Path(args.folder), args.url)
    printer.line(f"The site is in {folder}")


def serve(args: Namespace, printer: Printer) -> None:
    with hosting.server(args.port) as server:
        printer.line(f"urlchips is at http://127.0.0.1:{server.server_port}/ (Ctrl+C stops it)")
        printer.out.flush()
        server.serve_forever()
