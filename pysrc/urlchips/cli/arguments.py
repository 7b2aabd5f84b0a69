"""The command's subcommands and flags."""

import argparse
import sys
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

from urlchips.codec.sets import DECODE_MODES, ENCODE_MODES
from urlchips.messages import LANGUAGES
from urlchips.operations import OPERATIONS, STEPS

if TYPE_CHECKING:
    from urlchips.url.edit.editing import Change, Verb

_EPILOG = """Without TEXT or URL, a command reads standard input and prints a result a line.
Findings go to standard error. Exit status: 0 with a result, 2 with a refusal,
and with --strict 1 where there is a warning or an error; 141 if a closed pipe cut it short."""


class _Version(argparse.Action):
    """argparse's own action needs the version beforehand, and reading it slows every other command."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"urlchips {version('urlchips')}")
        parser.exit()


class _Parser(argparse.ArgumentParser):
    """Its formatter has a fixed width while arguments are added, as asking the terminal imports `shutil`."""

    def __init__(self, **options: Any) -> None:  # noqa: ANN401
        super().__init__(formatter_class=partial(argparse.HelpFormatter, width=80), **options)

    def format_usage(self) -> str:
        self.formatter_class = argparse.HelpFormatter
        return super().format_usage()

    def format_help(self) -> str:
        self.formatter_class = argparse.HelpFormatter
        return super().format_help()


def _change(verb: "Verb") -> Callable[[str], "Change"]:
    def parse(argument: str) -> "Change":
        from urlchips.url.edit.editing import Change

        name, equals, value = argument.partition("=")
        return Change(verb, argument) if verb == "delete" or not equals else Change(verb, name, value)

    return parse


def _part(argument: str) -> "Change":
    if "=" not in argument:
        raise argparse.ArgumentTypeError("give PART=VALUE, such as host=example.org, or port= to remove one")
    return _change("part")(argument)


def _port(argument: str) -> int:
    if not argument.isdecimal() or int(argument) > 65535:
        raise argparse.ArgumentTypeError(f"{argument!r} is not a number from 0 to 65535")
    return int(argument)


def _jobs(argument: str) -> int:
    if not argument.isdecimal() or not 0 < int(argument) <= 1000:
        raise argparse.ArgumentTypeError(f"{argument!r} is not a number from 1 to 1000")
    return int(argument)


def _value(metavar: str, summary: str | None = None, **more: object) -> dict[str, Any]:
    return {"metavar": metavar, "help": summary, **more}


def _table(module: str, name: str) -> list[str]:
    """The names in a table, whose module only the commands that offer them should have to import."""
    return list(getattr(import_module(f"urlchips.{module}"), name))


def _switch(summary: str) -> dict[str, Any]:
    return {"action": "store_true", "help": summary}


_values = partial(_value, action="append", default=[])
_changes = partial(_values, dest="changes")
_PIPED = "default: each line of standard input"
_STEPS = _values("STEP,...", f"in their order: {', '.join(STEPS)}")
# What argparse is told of each, or a function that says it.
# Where commands differ, a key ends in a slash and what tells them apart.
_ARGUMENTS: dict[str, dict[str, Any] | Callable[[], dict[str, Any]]] = {
    **{f"text/{name}": _value(name, _PIPED, nargs="?") for name in ("TEXT", "URL", "NAME_OR_URL")},
    "text/JSON": _value("JSON", "an object; default: standard input", nargs="?"),
    "text/first": _value("URL"),
    "text/render": _value("TEXT"),
    "other": _value("URL"),
    "file": _value("FILE", "or - for standard input"),
    "folder": _value("DIR"),
    "path": _value("PATH", "default: standard input", nargs="?", default="-"),
    "paths": _value("PATH", "default: standard input", nargs="*", default=["-"]),
    "paths/check": _value("PATH", "or - for standard input", nargs="+"),
    "--json": _switch("print one JSON object a line"),
    "--strict": _switch("exit 1 on a warning or an error"),
    "--mode": {"choices": ENCODE_MODES, "default": "component", "help": "default: component"},
    "--mode/decode": {"choices": DECODE_MODES, "default": "component", "help": "default: component"},
    "--mode/query": lambda: {
        "choices": _table("url.query_building", "QUERY_MODES"),
        "default": "component",
        "help": "form writes + for a space",
    },
    "--arrays": lambda: {
        "choices": _table("url.query_building", "ARRAY_STYLES"),
        "default": "repeat",
        "help": "t=1&t=2 (default), t[]=1, t[0]=1 or t=1,2",
    },
    "--get": _values("PART|param:NAME", "print only that part as typed, or that parameter's decoded values"),
    "--part": _changes(
        "PART=VALUE", "replace a part by a decoded value; an empty one removes it", type=_part
    ),
    "--charset": _value("LABEL", "of the escapes; default: utf-8", default="utf-8"),
    "--keep-escapes": _switch("don't encode an existing %%XX again"),
    "--crlf": _switch("encode every line break as CRLF"),
    "--layers": _value("N|all", "how often to decode; default: 1", default="1"),
    "--base": _value("URL", "resolve a relative reference against this"),
    "--set": _changes("K=V", "change the first parameter K, or add it", type=_change("set")),
    "--set/batch": _values("K=V", "after the steps, in each web link", type=_change("set")),
    "--add": _changes("K=V", "add a parameter at the end", type=_change("add")),
    "--delete": _changes("K", "remove every parameter K", type=_change("delete")),
    "--keep-placeholders": _switch("don't encode {keyword} and its kin"),
    "--unicode": _switch("convert to Unicode"),
    "--keep": _values("NAME", "keep this tracker"),
    "--remove": _values("NAME", "remove this too"),
    "--defang": _switch("write hxxps://example[.]com, which is no link"),
    "--hide": _values("VALUE", "in redacting, hide this too, wherever it stands"),
    "--restore": _values("NAME|VALUE", "in redacting, leave this secret"),
    "--do": _STEPS,
    "--do/rewrite": _STEPS | {"required": True},
    "--sheet": _value("NAME", "a workbook's sheet, or a file in a zip"),
    "--delimiter": _value("CHAR|none", "what separates the cells, if it is misread"),
    "--header": _value("N|none", "the row with the columns' names, if it is misread"),
    "--column": _value("NAME", "name or number; default: the first with URLs"),
    "--encoding": _value("LABEL", "the file's encoding, if it is misread"),
    "--unique": _switch("keep only the first of each group of duplicates"),
    "--loose": lambda: _values(
        "WHAT,...", f"differences to ignore: {', '.join(_table('lists.summaries.duplicates', 'LEEWAYS'))}"
    ),
    "--against": _value("COLUMN", "compare each result with this column"),
    "--output": _value("FILE|-", "write a .csv, .tsv or .xlsx, or print the table"),
    "--output/rewrite": _value("FILE", "write it there, which may be PATH"),
    "--for": lambda: {
        "dest": "server",
        "required": True,
        "choices": _table("redirect_rules.targets", "TARGETS"),
        "help": "what reads the rules",
    },
    "--from": _value("COLUMN", "the old addresses: a name or a number", dest="old"),
    "--to": _value("COLUMN", "the new ones; default: by the header", dest="new"),
    "--as": lambda: {
        "choices": sorted(_table("texts.formats", "FORMATS")),
        "help": "the format; default: by the file's name",
    },
    "--status": lambda: {
        "choices": _table("redirect_rules.targets", "STATUSES"),
        "help": "for all rows; default: as in the table, or else 301",
    },
    "--fix": _switch("apply the sure fixes; with --select, all of those codes"),
    "--diff": _switch("print what --fix would change, and write nothing"),
    "--exclude": _values("GLOB", "skip these files and folders, written as in .gitignore"),
    "--select": _values("CODE,...", "report these, notes too, and no others"),
    "--ignore": _values("CODE,...", "leave these"),
    "--format": {"choices": ("text", "github"), "default": "text", "help": "github: as annotations"},
    "--tool": lambda: {"choices": _table("tools", "WIDGET_TOOLS"), "default": "encode"},
    "--lang": {"choices": LANGUAGES, "default": "en"},
    "--site": _value("URL", "link the styles and script of this copy of the site"),
    "--url": _value("URL", "the site's public address, for absolute hreflang links"),
    "--jobs": _value("N", "processes for a large input; default: one for each core", type=_jobs),
    "--port": _value("N", "default: 8000, or any free one", type=_port),
}
_REPORTS, _READING = "--json --strict", "--sheet --delimiter --header --encoding"
# The arguments of those operations that take more or other than one URL.
_OPERATIONS = {
    "encode": "text/TEXT --mode --charset --keep-escapes --crlf",
    "decode": "text/TEXT --mode/decode --charset --layers",
    "parse": "text/URL --base --get",
    "edit": "text/URL --set --add --delete --part --keep-placeholders",
    "query": "text/JSON --arrays --mode/query",
    "host": "text/NAME_OR_URL --unicode",
    "clean": "text/URL --keep --remove",
    "redact": "text/URL --defang --hide --restore",
    "compare": "text/first other",
}
# The other commands, each with its summary and its arguments.
_COMMANDS = {
    "encoders": ("show what each language's usual encoder makes of a text", "text/render --json"),
    "batch": (
        "work through a list, table, sitemap or workbook",
        f"file {_REPORTS} --do --set/batch --keep-placeholders {_READING} --column --unique --loose --against"
        " --output --mode --charset --keep-escapes --crlf --layers --keep --remove --defang --jobs",
    ),
    "redirects": (
        "write a server's rules for a table of old and new addresses",
        f"file {_REPORTS} --for --from --to --status {_READING}",
    ),
    "report": (
        "sum a list up: findings, duplicates, parameters and campaigns",
        f"file {_REPORTS} {_READING} --column --loose --jobs",
    ),
    "links": (
        "list the links in texts: Markdown, HTML, JSON, mail, logs and more",
        f"paths {_REPORTS} --exclude --as --encoding",
    ),
    "rewrite": (
        "print a text with its links changed, and no other byte",
        f"path {_REPORTS} --do/rewrite --output/rewrite --as --encoding --keep --remove --defang"
        " --hide --restore",
    ),
    "check": (
        "lint the links in files and folders, without fetching them",
        "paths/check --fix --diff --select --ignore --exclude --format --json --as --encoding --jobs",
    ),
    "render": (
        "print a widget for a web page, its chips rendered",
        "text/render --tool --mode --lang --site --json",
    ),
    "site": ("write the static site into a folder", "folder --url"),
    "serve": ("serve the site on this machine", "--port"),
}


def parse_arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = _Parser(
        prog="urlchips", description="Encode, decode, take apart and repair URLs.", epilog=_EPILOG
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    operations = {
        name: (entry.command, f"{_REPORTS} {_OPERATIONS.get(name, 'text/URL')}")
        for name, entry in OPERATIONS.items()
        if entry.command
    }
    every, argv = operations | _COMMANDS, sys.argv[1:] if argv is None else argv
    # The others matter only for `--help`, or to say what there is to choose from.
    for name in argv[:1] if argv and argv[0] in every else every:
        summary, arguments = every[name]
        # An abbreviation that works today could become ambiguous with the next flag.
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        for key in arguments.split():
            told = _ARGUMENTS[key]
            command.add_argument(key.partition("/")[0], **(told() if callable(told) else told))
    return parser.parse_args(argv)
