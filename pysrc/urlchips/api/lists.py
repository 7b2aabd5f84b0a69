"""The Python face of lists, and of the redirects that are made of one."""

import os
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from urlchips import operations
from urlchips.api import arguments
from urlchips.codec.sets import EncodeMode
from urlchips.files.remarks import Remark
from urlchips.limits import Refusal
from urlchips.lists.parallel import Sharing
from urlchips.lists.report import Overview, overview
from urlchips.lists.summaries.duplicates import read_loose
from urlchips.lists.table import Reading, Table
from urlchips.operations.base import Result

if TYPE_CHECKING:
    from urlchips.redirect_rules.conversion import Redirects


class _Default(int):
    """A default that can be told from the same number given by the caller."""


_AS_IN_THE_TABLE = _Default(301)  # The released signature promises a default that equals 301.


class Batch(Iterator[Result]):
    """An iterator over the results of a list, one for each row."""

    def __init__(self, results: Iterable[Result | None], *remarks: Iterable[Remark]) -> None:
        self._results, self._remarks = filter(None, results), remarks

    def __next__(self) -> Result:
        return next(self._results)

    @property
    def remarks(self) -> tuple[Remark, ...]:
        """What was chosen, guessed or left out. More may come up until the last row is read."""
        return tuple(remark for group in self._remarks for remark in group)


def batch(
    file: str | os.PathLike[str],
    do: str | Iterable[str] = (),
    *,
    set: arguments.Pairs = (),  # noqa: A002 - named after the command's flag
    keep_placeholders: bool = False,
    sheet: str | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
    header: int | str | None = None,
    column: int | str | None = None,
    mode: EncodeMode = "component",
    charset: str = "utf-8",
    keep_escapes: bool = False,
    crlf: bool = False,
    layers: int | str = 1,
    keep: Iterable[str] = (),
    remove: Iterable[str] = (),
    defang: bool = False,
    unique: bool = False,
    loose: Iterable[str] = (),
    against: int | str | None = None,
    output: str | os.PathLike[str] | None = None,
    jobs: int = 1,
) -> Batch:
    """Work through a list, a table, a sitemap or a workbook, giving a result for each row that isn't empty.

    A row that can't be done has an empty output, and its `refusal` says why. `sheet`, `encoding`,
    `delimiter`, `header` and `column` correct what is guessed about the file. The options of `encode`,
    `decode`, `clean` and `redact` apply to those steps.

    Args:
        do: A step, or several in their order: `check`, `encode`, `decode`, `unwrap`, `repair`, `clean`,
            `redact` or `normalize`.
        set: Parameters to set after the steps, in each web link or path that isn't signed.
        unique: Keep only the first row of each group of duplicates.
        loose: Differences to ignore: `scheme`, `www`, `slash`, `order` or `fragment`.
        against: A column to compare each result with.
        output: A CSV, TSV or XLSX file for the table. It is written before this function returns.
        jobs: How many processes may share a large input. With 1, none is started.
    """
    from urlchips.lists.batch import Job
    from urlchips.lists.write.destination import protect_input, write
    from urlchips.lists.write.writers import losses

    arguments.expect("output", output, str | os.PathLike | None, "a str, a path or None")
    arguments.texts(mode=mode, charset=charset)
    flags = {"keep_escapes": keep_escapes, "crlf": crlf, "defang": defang}
    flags |= {"keep_placeholders": keep_placeholders}
    options: dict[str, object] = {name: arguments.flag(name, value) for name, value in flags.items()}
    options |= {"mode": mode, "charset": charset, "layers": arguments.layers(layers)}
    options |= {"personal": arguments.personal(keep, remove), "changes": tuple(arguments.changes("set", set))}
    names, other = arguments.names("do", do), arguments.number_or_name("against", against)
    if not (names or options["changes"] or other or unique):
        raise Refusal("no-job", options="do, set, against, unique")
    steps = operations.list_steps(names, options)
    leeway, is_whole = read_loose(arguments.names("loose", loose)), not arguments.flag("unique", unique)
    sharing = Sharing(arguments.jobs(jobs))
    table = read_table(file, sheet, encoding, delimiter, header, column)
    job = Job(table, steps, unique=not is_whole, loose=leeway, against=other)
    if output is None:
        return Batch((row.result for row in job.rows(sharing)), table.remarks)
    target = os.fspath(output)
    table = protect_input(table, os.fspath(file), target, is_whole=is_whole)
    rows = list(job.rows(sharing))
    write(table, rows, target, job.added, is_whole=is_whole)
    lost = losses(table, target, is_whole=is_whole)
    return Batch([row.result for row in rows], table.remarks, job.remarks_on_table, lost)


def report(
    file: str | os.PathLike[str],
    *,
    loose: Iterable[str] = (),
    sheet: str | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
    header: int | str | None = None,
    column: int | str | None = None,
    jobs: int = 1,
) -> Overview:
    """Sum up a list: its findings, duplicates, parameters and the spellings of its campaign values.

    The arguments are the same as for `batch`.
    """
    leeway, sharing = read_loose(arguments.names("loose", loose)), Sharing(arguments.jobs(jobs))
    return overview(read_table(file, sheet, encoding, delimiter, header, column), leeway, sharing)


def read_table(
    file: str | os.PathLike[str],
    sheet: str | None,
    encoding: str | None,
    delimiter: str | None,
    header: int | str | None,
    column: int | str | None,
) -> Table:
    from urlchips.lists.read.sources import read_path

    arguments.optional_texts(sheet=sheet, encoding=encoding, delimiter=delimiter)
    numbers = arguments.number_or_name("header", header), arguments.number_or_name("column", column)
    reading = Reading(sheet or "", encoding or "", delimiter or "", *numbers)
    return read_path(arguments.path("file", file), reading)


def redirects(
    file: str | os.PathLike[str],
    server: str,
    *,
    old: int | str | None = None,
    new: int | str | None = None,
    status: int | None = _AS_IN_THE_TABLE,
    sheet: str | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
    header: int | str | None = None,
) -> "Redirects":
    """Write redirect rules for a table of old and new addresses.

    The result has the rules as `output`, and `remarks` on what was chosen, changed or left out. A loop, or
    an old address with two targets, raises a `Refusal` that names the rows. The file is read as by `batch`.

    Args:
        server: `nginx`, `apache` or `csv`. This is the command's `--for`.
        old: The column of old addresses, by name or number. This is `--from`.
        new: The column of new addresses. This is `--to`.
        status: One status for all rows. If you don't give one, each row has the status in the table's
            status column, or else 301.
    """
    from urlchips.redirect_rules.conversion import make

    arguments.expect("status", status, int | None, "an int or None")
    arguments.texts(server=server)
    columns = arguments.number_or_name("old", old), arguments.number_or_name("new", new)
    table = read_table(file, sheet, encoding, delimiter, header, None)
    chosen = "" if status is None or status is _AS_IN_THE_TABLE else str(int(status))
    return make(table, server, *columns, chosen)
