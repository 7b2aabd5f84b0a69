"""The `encoders` command."""

from argparse import Namespace

from urlchips.cli.printing import Printer
from urlchips.cli.results import print_result
from urlchips.codec.languages.table import LANGUAGES
from urlchips.operations.encoders import through_encoders


def run(args: Namespace, printer: Printer) -> None:
    results = through_encoders(args.text)
    width = max(len(result.name) for result in results)
    for result in results:
        if args.json:
            print_result(result, printer)
        else:
            printer.line(f"{LANGUAGES[result.language]:10}  {result.name:{width}}  {result.output}")
