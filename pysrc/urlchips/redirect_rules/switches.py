"""Columns of yes and no, with which other redirect tools' exports change what a row means."""

import re
from typing import Literal, NamedTuple

from urlchips.lists.table import Row, cell

Switch = Literal["off", "pattern", "temporary"]
_YES, _NO = "1|1\\.0|x|y|yes|true|on|ja|wahr", "0|0\\.0|n|no|false|off|nein|falsch"
_ON, _OFF = "enabled|active|aktiv(?:iert)?", "disabled|inactive|inaktiv|deaktiviert"


class _Rule(NamedTuple):
    switch: Switch
    heading: str
    cell: str


_RULES = (
    _Rule("off", _ON, _NO),
    _Rule("off", _OFF, _YES),
    _Rule("off", "status|state|zustand", _OFF),
    _Rule("pattern", "regexp?|regular expression", _YES),
    _Rule("temporary", "permanent|dauerhaft", _NO),
)


class Switches:
    def __init__(self, header: Row) -> None:
        self._columns = [
            (column, rule)
            for column, heading in enumerate(header)
            for rule in _RULES
            if re.fullmatch(f"(?i)(?:is[ _]?)?(?:{rule.heading})\\??", heading.strip())
        ]

    def of(self, row: Row) -> set[Switch]:
        cells = ((rule, cell(row, column).strip().lower()) for column, rule in self._columns)
        return {rule.switch for rule, text in cells if re.fullmatch(rule.cell, text)}
