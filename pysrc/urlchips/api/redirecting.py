"""The Python face of redirects."""

import os
from typing import TYPE_CHECKING

from urlchips.api import arguments
from urlchips.api.lists import read_table

if TYPE_CHECKING:
    from urlchips.redirect_rules.conversion import Redirects


def redirects(
    file: str | os.PathLike[str],
    server: str,
    *,
    old: int | str | None = None,
    new: int | str | None = None,
    status: int = 301,
    sheet: str | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
    header: int | str | None = None,
) -> "Redirects":
    """Rules for a table of old and new addresses, as `output`, with `remarks` on them.

    `server`, `old` and `new` are the command's `--for`, `--from` and `--to`. A loop, or a source with
    two targets, raises a `Refusal` that names the rows.
    """
    from urlchips.redirect_rules.conversion import make

    arguments.expect("status", status, int, "an int")
    arguments.texts(server=server)
    columns = arguments.number_or_name("old", old), arguments.number_or_name("new", new)
    table = read_table(file, sheet, encoding, delimiter, header, None)
    return make(table, server, *columns, str(int(status)))
