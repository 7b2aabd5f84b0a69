"""How controls name a place in a URL: `value:q3f0` is a value, two levels deep."""

import re

from urlchips.url.edit.cells import Trail
from urlchips.url.query import IN_FRAGMENT


def spell_trail(trail: Trail) -> str:
    return "".join([f"{table[0]}{slot}" for table, slot in trail])


def read_trail(spelled: str) -> Trail:
    steps = re.findall(r"([qf])(\d+)", spelled)
    return tuple(("query" if table == "q" else IN_FRAGMENT, int(slot)) for table, slot in steps)
