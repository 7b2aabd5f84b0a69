"""The public operations that need more than one text. Their heavy imports wait for the call."""

import os
from collections.abc import Iterator

from urlchips.operations import Result


def batch(
    file: str | os.PathLike[str],
    do: str,
    *,
    column: str | None = None,
    encoding: str | None = None,
    mode: str = "component",
    charset: str = "utf-8",
) -> Iterator[Result]:
    """One result for each row of a list, table, sitemap or workbook that isn't empty.

    A row that can't be done has an empty output and, as `refusal`, the `Refusal` that says why.
    """
    from urlchips.lists.files import read_path
    from urlchips.lists.work import Job, work

    table = read_path(file, encoding).with_column(column)
    return (result for _, result in work(table, Job((do,), mode, charset)) if result)


def render(
    text: str, *, tool: str = "encode", mode: str = "component", lang: str = "en", site: str | None = None
) -> str:
    """The HTML of a `<url-chips>` widget with its chips already rendered.

    With `site`, the address of a copy of the site, it links its styles and script from there.
    """
    from urlchips.site.widget import render_widget

    return render_widget(text, {"tool": tool, "mode": mode, "lang": lang}, site)
