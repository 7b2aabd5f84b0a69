"""Tables of moves in short: ` > ` stands between cells and ` | ` between rows."""

from urlchips.lists.read.sources import read_text
from urlchips.redirect_rules.conversion import make


def made(rows, server="csv", header="old,new\n", **options):
    return make(read_text(header + rows.replace(" > ", ",").replace(" | ", "\n"), "r.csv"), server, **options)


def pairs(rows, **options):
    lines = made(rows, **options).output.splitlines()[1:]
    return " | ".join(line.removesuffix(",301").replace(",", " > ") for line in lines)


def warned(rows, **options):
    """The rows that each kind of warning names. All remarks must have their words in both languages."""
    remarks = made(rows, **options).remarks
    assert all(each.explain() != each.explain("de") for each in remarks)
    return {each.code.removeprefix("redirect-"): _rows(each.details) for each in remarks if each.is_warning}


def _rows(details):
    return str(details["row"]) if "row" in details else details.get("rows")
