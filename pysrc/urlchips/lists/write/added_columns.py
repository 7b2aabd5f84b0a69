"""The columns that a table can gain, by name. Each gives its cell for a row with a result, in a language."""

from collections.abc import Callable

from urlchips.lists.pipeline import Worked


def _findings(row: Worked, lang: str) -> str:
    refusal = row.result and row.result.refusal
    return f"refused: {refusal.explain(lang)}" if refusal else " ".join(row.codes)


COLUMNS: dict[str, Callable[[Worked, str], str]] = {
    "result": lambda row, _: row.result.output if row.result else "",
    "findings": _findings,
    "duplicate of row": lambda row, _: str(row.duplicate_of or ""),
    "verdict": lambda row, _: row.verdict,
    "reason": lambda row, _: " ".join(row.reasons),
}
USUAL = ("result", "findings")
