"""From parsed arguments to the module that runs the command. No other command's is imported."""

from argparse import Namespace
from importlib import import_module

from urlchips.cli.printing import Printer

# Every other command is one operation.
_RUNS = {
    "batch": "batch.run",
    "check": "check.run",
    "encoders": "encoders.run",
    "links": "texts.links",
    "redirects": "redirects.run",
    "render": "site.render",
    "report": "report.run",
    "rewrite": "texts.rewrite",
    "serve": "site.serve",
    "site": "site.write",
}


def run(args: Namespace, printer: Printer) -> None:
    module, _, function = _RUNS.get(args.command, "operating.run").partition(".")
    getattr(import_module(f"{__package__}.{module}"), function)(args, printer)
