"""The command's subcommands and flags."""

import argparse
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from urlchips.codec.sets import DECODE_MODES, ENCODE_MODES
from urlchips.lists.summaries.duplicates import LEEWAYS
from urlchips.messages import LANGUAGES
from urlchips.operations import OPERATIONS, STEPS
from urlchips.redirect_rules.targets import STATUSES, TARGETS
from urlchips.texts.formats import FORMATS
from urlchips.url.edit.editing import Change, Verb

_EPILOG = """Without TEXT or URL, a command reads standard input and prints a result a line.
Findings go to standard error. Exit status: 0 with a result, 2 with a refusal,
and with --strict 1 where there is a warning or an error; 141 if a closed pipe cut it short."""
_CHANGES: dict[Verb, tuple[str, str]] = {
    "set": ("K=V", "change the first parameter K, or add it"),
    "add": ("K=V", "add a parameter at the end"),
    "delete": ("K", "remove every parameter K"),
}


class _Version(argparse.Action):
    """argparse's own action needs the version beforehand, and reading it slows every other command."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"urlchips {version('urlchips')}")
        parser.exit()


def parse_arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="urlchips", description="Encode, decode, take apart and repair URLs.", epilog=_EPILOG
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, text: str = "", *, reports: bool = True) -> argparse.ArgumentParser:
        # An abbreviation that works today could become ambiguous with the next flag.
        sub = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if text:
            sub.add_argument("text", nargs="?", metavar=text, help="default: each line of standard input")
        if reports:
            sub.add_argument("--json", action="store_true", help="print one JSON object a line")
            sub.add_argument("--strict", action="store_true", help="exit 1 on a warning or an error")
        return sub

    for name, entry in OPERATIONS.items():
        if entry.command:
            text, *flags = _OPERATIONS.get(name, ("URL",))
            sub = command(name, entry.command, text)
            for add_flags in flags:
                add_flags(sub)

    sub = command("batch", "work through a list, table, sitemap or workbook")
    sub.add_argument("file", metavar="FILE", help="or - for standard input")
    sub.add_argument("--do", action="append", metavar="STEP,...", help=f"in their order: {', '.join(STEPS)}")
    sub.add_argument(
        "--set", action="append", type=_change("set"), metavar="K=V", help="after the steps, in each web link"
    )
    sub.add_argument("--keep-placeholders", action="store_true", help="don't encode {keyword} and its kin")
    _reading_flags(sub)
    sub.add_argument("--unique", action="store_true", help="keep only the first of each group of duplicates")
    _loose_flag(sub)
    sub.add_argument("--against", metavar="COLUMN", help="compare each result with this column")
    sub.add_argument("--output", metavar="FILE|-", help="write a .csv, .tsv or .xlsx, or print the table")
    _codec_flags(sub)
    _encode_flags(sub)
    _decode_flags(sub)
    _clean_flags(sub)
    _redact_flags(sub)

    sub = command("redirects", "write a server's rules for a table of old and new addresses")
    sub.add_argument("file", metavar="FILE", help="or - for standard input")
    sub.add_argument("--for", dest="server", required=True, choices=TARGETS, help="what reads the rules")
    sub.add_argument("--from", dest="old", metavar="COLUMN", help="the old addresses: a name or a number")
    sub.add_argument("--to", dest="new", metavar="COLUMN", help="the new ones; default: by the header")
    sub.add_argument("--status", choices=STATUSES, default="301", help="default: 301")
    _reading_flags(sub, has_column=False)

    sub = command("report", "sum a list up: findings, duplicates, parameters and campaigns")
    sub.add_argument("file", metavar="FILE", help="or - for standard input")
    _reading_flags(sub)
    _loose_flag(sub)

    sub = command("links", "list the links in texts: Markdown, HTML, JSON, mail, logs and more")
    sub.add_argument("paths", nargs="*", default=["-"], metavar="PATH", help="default: standard input")
    _text_flags(sub)

    sub = command("rewrite", "print a text with its links changed, and no other byte")
    sub.add_argument("path", nargs="?", default="-", metavar="PATH", help="default: standard input")
    sub.add_argument(
        "--do", required=True, action="append", metavar="STEP,...", help=f"in their order: {', '.join(STEPS)}"
    )
    sub.add_argument("--output", metavar="FILE", help="write it there, which may be PATH")
    _text_flags(sub)
    _clean_flags(sub)
    _redact_flags(sub)

    sub = command("check", "lint the links in files and folders, without fetching them", reports=False)
    sub.add_argument("paths", nargs="+", metavar="PATH", help="or - for standard input")
    sub.add_argument(
        "--fix", action="store_true", help="apply the sure fixes; with --select, all of those codes"
    )
    for flag, summary in (
        ("--select", "report these, notes too, and no others"),
        ("--ignore", "leave these"),
    ):
        sub.add_argument(flag, action="append", default=[], metavar="CODE,...", help=summary)
    sub.add_argument("--format", choices=("text", "github"), default="text", help="github: as annotations")
    sub.add_argument("--json", action="store_true", help="print one JSON object a link")
    _text_flags(sub)

    sub = command("render", "print a widget for a web page, its chips rendered", reports=False)
    sub.add_argument("text", metavar="TEXT")
    sub.add_argument("--tool", choices=("encode", "decode", "parse"), default="encode")
    sub.add_argument("--mode", choices=ENCODE_MODES, default="component")
    sub.add_argument("--lang", choices=LANGUAGES, default="en")
    sub.add_argument("--site", metavar="URL", help="link the styles and script of this copy of the site")
    sub.add_argument("--json", action="store_true", help="print one JSON object")

    sub = command("site", "write the static site into a folder", reports=False)
    sub.add_argument("folder", metavar="DIR", type=Path)
    sub.add_argument("--url", help="the site's public address, for absolute hreflang links")

    sub = command("serve", "serve the site on this machine", reports=False)
    sub.add_argument("--port", type=_port, metavar="N", help="default: 8000, or any free one")
    return parser.parse_args(argv)


def _reading_flags(sub: argparse.ArgumentParser, *, has_column: bool = True) -> None:
    sub.add_argument("--sheet", metavar="NAME", help="a workbook's sheet, or a file in a zip")
    sub.add_argument("--delimiter", metavar="CHAR|none", help="what separates the cells, if it is misread")
    sub.add_argument("--header", metavar="N|none", help="the row with the columns' names, if it is misread")
    if has_column:
        sub.add_argument("--column", metavar="NAME", help="name or number; default: the first with URLs")
    sub.add_argument("--encoding", metavar="LABEL", help="the file's encoding, if it is misread")


def _loose_flag(sub: argparse.ArgumentParser) -> None:
    summary = f"differences to ignore: {', '.join(LEEWAYS)}"
    sub.add_argument("--loose", action="append", default=[], metavar="WHAT,...", help=summary)


def _text_flags(sub: argparse.ArgumentParser) -> None:
    sub.add_argument("--as", choices=sorted(FORMATS), help="the format; default: by the file's name, or text")
    sub.add_argument("--encoding", metavar="LABEL", help="the file's encoding, if it is misread")


def _codec_flags(sub: argparse.ArgumentParser, modes: tuple[str, ...] = ENCODE_MODES) -> None:
    sub.add_argument("--mode", choices=modes, default="component", help="default: component")
    sub.add_argument("--charset", metavar="LABEL", default="utf-8", help="of the escapes; default: utf-8")


def _encode_flags(sub: argparse.ArgumentParser) -> None:
    sub.add_argument("--keep-escapes", action="store_true", help="don't encode an existing %%XX again")
    sub.add_argument("--crlf", action="store_true", help="encode every line break as CRLF")


def _decode_flags(sub: argparse.ArgumentParser) -> None:
    sub.add_argument("--layers", metavar="N|all", default="1", help="how often to decode; default: 1")


def _clean_flags(sub: argparse.ArgumentParser) -> None:
    sub.add_argument("--keep", metavar="NAME", action="append", default=[], help="keep this tracker")
    sub.add_argument("--remove", metavar="NAME", action="append", default=[], help="remove this too")


def _redact_flags(sub: argparse.ArgumentParser) -> None:
    sub.add_argument("--defang", action="store_true", help="write hxxps://example[.]com, which is no link")


def _parse_flags(sub: argparse.ArgumentParser) -> None:
    sub.add_argument("--base", metavar="URL", help="resolve a relative reference against this")


def _edit_flags(sub: argparse.ArgumentParser) -> None:
    for verb, (metavar, summary) in _CHANGES.items():
        sub.add_argument(
            f"--{verb}", dest="changes", action="append", type=_change(verb), metavar=metavar, help=summary
        )
    sub.add_argument("--keep-placeholders", action="store_true", help="don't encode {keyword} and its kin")


def _host_flags(sub: argparse.ArgumentParser) -> None:
    sub.add_argument("--unicode", action="store_true", help="convert to Unicode")


def _two_urls(sub: argparse.ArgumentParser) -> None:
    sub.add_argument("text", metavar="URL")
    sub.add_argument("other", metavar="URL")


# The operations that take more or other than one URL: what to call the input, and their flags.
_OPERATIONS: dict[str, tuple[str, *tuple[Callable[[argparse.ArgumentParser], None], ...]]] = {
    "encode": ("TEXT", _codec_flags, _encode_flags),
    "decode": ("TEXT", partial(_codec_flags, modes=DECODE_MODES), _decode_flags),
    "parse": ("URL", _parse_flags),
    "edit": ("URL", _edit_flags),
    "host": ("NAME_OR_URL", _host_flags),
    "clean": ("URL", _clean_flags),
    "redact": ("URL", _redact_flags),
    "compare": ("", _two_urls),
}


def _change(verb: Verb) -> Callable[[str], Change]:
    def parse(argument: str) -> Change:
        name, equals, value = argument.partition("=")
        return Change(verb, argument) if verb == "delete" or not equals else Change(verb, name, value)

    return parse


def _port(argument: str) -> int:
    if not argument.isdecimal() or int(argument) > 65535:
        raise argparse.ArgumentTypeError(f"{argument!r} is not a number from 0 to 65535")
    return int(argument)
