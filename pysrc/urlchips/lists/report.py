"""What a whole list comes to, for the command and the API. Its rows aren't kept."""

from collections import Counter
from dataclasses import dataclass

from urlchips.files.remarks import Remark
from urlchips.lists.pipeline import codes, work
from urlchips.lists.summaries.duplicates import Duplicates, Loose, groups
from urlchips.lists.summaries.parameters import Inventory, Parameter, Spelling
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


def overview(table: Table, loose: Loose) -> Overview:
    rows, findings, duplicates, inventory = 0, Counter[str](), Duplicates(loose), Inventory()
    for number, (_, result) in enumerate(work(table, Examine()), table.first_line):
        if result is None:
            continue
        rows += 1
        findings.update(codes(result))
        if not result.refusal:
            duplicates.add(number, result.input)
            inventory.add(number, result.input)
    return Overview(
        rows,
        dict(findings.most_common()),
        groups(duplicates.first_of),
        inventory.parameters(),
        inventory.spellings(),
        tuple(table.remarks),
    )
