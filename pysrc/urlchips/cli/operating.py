"""One operation on the text that is given, or on each line of standard input."""

import io
import re
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

from urlchips import operations, requests
from urlchips.checks.finding import detail, variant
from urlchips.cli.options import options_of
from urlchips.cli.printing import Printer
from urlchips.cli.results import print_result
from urlchips.cli.streams import StandardInput
from urlchips.files.lines import bounded_lines
from urlchips.limits import TEXT_LENGTH, Refusal, check_length
from urlchips.messages import say
from urlchips.operations.base import Result, attempt
from urlchips.patterns import regex

_NO_SUCH_PARAMETER = "no-such-parameter"
_UTF_16 = regex("\0(?:[^\0]\0){3}")


def run(args: Namespace, printer: Printer) -> None:
    if args.text is None:
        _stream(args, printer)
    else:
        _whole(args, args.text, printer)


def _whole(args: Namespace, text: str, printer: Printer) -> None:
    operation = operations.operation(args.command, options_of(args))
    for at, result in enumerate(operation.one_by_one(check_length(text))):
        if at and not args.json and not args.get:
            printer.line("")
        print_result(result, printer)


def _stream(args: Namespace, printer: Printer) -> None:
    """Line by line, unless it starts with a request of several lines."""
    operation = operations.operation(args.command, options_of(args) | {"in_bulk": True})
    reader = io.TextIOWrapper(StandardInput(), "utf-8-sig", "surrogateescape", newline="")
    lines: Iterator[str] = bounded_lines(reader)
    head = list(islice(lines, 1)) if operation.takes_links else []
    if head and re.match(
        r"\s*(?:[{#$@]|// |curl|echo |cat |[A-Z]+ |\Z)", head[0]
    ):  # A link is answered at once.
        head += islice(lines, 50)
    if args.command == "query":  # Several objects may come one a line.
        from urlchips.url import json_values

        head = list(islice(lines, 1))
        is_whole = json_values.container("".join(head)) is None
    else:
        is_whole = _is_one_text("".join(head))
    if is_whole:
        _whole(args, ("".join(head) + reader.read(TEXT_LENGTH + 2)).removesuffix("\n"), printer)
        return
    has_words, misses, filled = False, Counter[str](), 0
    for number, line in enumerate(chain(head, lines), 1):
        text = line.removesuffix("\n").removesuffix("\r")
        if operation.takes_links and "\0" in text and _UTF_16.search(text):  # No secret would be seen in it.
            raise Refusal("stream-utf-16", line=number)
        is_blank, has_words = not text and args.command != "parse", has_words or " " in text
        is_blank |= args.command == "edit" and text.startswith("# ")  # A comment is no link to add to.
        result = Result(text, text, ()) if is_blank else attempt(operation, text)
        if args.command == "edit" and not args.json:  # Only a name that no line has is worth a word.
            missed = [
                each
                for each in result.findings
                if each.code == _NO_SUCH_PARAMETER and variant(each) != "fragment"
            ]
            misses.update(detail(each, "name") for each in missed)
            filled += not is_blank and not result.refusal
            result = replace(result, findings=tuple(each for each in result.findings if each not in missed))
        print_result(result, printer, f"line {number}")
        printer.count_rows()
    for name in (name for name, count in misses.items() if count == filled):
        printer.say(f"note {_NO_SUCH_PARAMETER}: {say('finding.no-such-parameter.lines', name=name)}")
    if has_words and args.command == "redact":
        printer.say(say("secret.by-line"))


def _is_one_text(start: str) -> bool:
    """A list may start with a command of one line, and go on with links."""
    if not requests.may_be_one(start):
        return False
    from urlchips.operations.links import requests_of

    first, rest = next(iter(requests_of(start)), None), start.strip().partition("\n")[2]
    return (
        not (first and rest)
        or start[0] in "{#@/"
        or bool(re.search(r"\n|\\\s*\Z", start[slice(*first.span)]))
    )
