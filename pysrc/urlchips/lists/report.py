"""What a whole list comes to, for the command and the API. Its rows aren't kept."""

from dataclasses import dataclass

from urlchips.files.remarks import Remark
from urlchips.lists.parallel import Sharing, work
from urlchips.lists.pipeline import collect
from urlchips.lists.summaries.duplicates import Duplicates, Loose, groups
from urlchips.lists.summaries.parameters import Inventory, Parameter, Spelling
from urlchips.lists.summaries.totals import Totals
from urlchips.lists.table import Table
from urlchips.operations.links import Examine


@dataclass(frozen=True, slots=True)
class Overview:
    """`findings` counts the rows for each code. `duplicates` are groups of a spreadsheet's row numbers."""

    rows: int
    findings: dict[str, int]
    duplicates: list[list[int]]
    parameters: list[Parameter]
    spellings: list[Spelling]
    remarks: tuple[Remark, ...]


def overview(table: Table, loose: Loose, sharing: Sharing) -> Overview:
    totals, duplicates, inventory = Totals(), Duplicates(loose), Inventory()
    rows = work(table, Examine(), [duplicates.prepare, inventory.prepare], sharing, with_findings=False)
    collect(rows, totals, duplicates, inventory)
    return Overview(
        totals.rows,
        dict(totals.codes.most_common()),
        groups(duplicates.first_of),
        inventory.parameters(),
        inventory.spellings(),
        tuple(table.remarks),
    )
