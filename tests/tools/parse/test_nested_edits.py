"""An edit inside a nested link changes no other byte, however each layer is spelled.

Texts here are lists with an item for each character of the innermost link, as the outermost spells it.
"""

import random

import pytest

from tests.support.tabs import after, opened, output
from urlchips.codec.encoding import encode

# Each is one character in a cell. The raw bytes are no UTF-8, and unreadable from the outermost layer on.
VALUES = ["a", "1", "~", "%7E", "+", "%20", "%c3%bc", "%C3%B6", "%FC", "%26", "ü", b"%FC", b"%e4"]


def spelled(piece, depth, chance):
    if isinstance(piece, bytes):
        return piece.decode()
    for _ in range(depth):
        piece = "".join(chance.choice(spellings(char)) for char in piece)
    return piece


def spellings(char):
    escaped = encode(char, "all")
    return [escaped, escaped.lower(), *([] if char in "%&+#" else [char, char])]


def encoded(text, depth):
    return encoded(encode(text), depth - 1) if depth else text


class Nest:
    def __init__(self, seed, depth):
        chance = random.Random(seed)

        def spell(piece, layers=depth):
            return spelled(piece, layers, chance)

        self.depth = depth
        self.head = "https://e.com/?x=%fc+&u=" + (spell("/go?v=", 1) if depth == 2 else "") + spell("/s?")
        self.tail = spell("#top") + (spell("&w=~", 1) if depth == 2 else "") + "&y=%7e"
        self.rows = [
            [spell(chance.choice("pq") + "="), *map(spell, chance.choices(VALUES, k=chance.randint(1, 5)))]
            for _ in range(3)
        ]
        self.joints = [spell("&"), spell("&"), ""]
        self.slot, self.chance = chance.randrange(3), chance
        self.trail = "q1" + "q0" * (depth - 1)
        self.state = opened("parse", self.text())

    def text(self):
        pairs = ("".join(row) + joint for row, joint in zip(self.rows, self.joints, strict=True))
        return self.head + "".join(pairs) + self.tail


def move(nest):
    at = nest.slot % 2
    nest.rows[at : at + 2] = nest.rows[at + 1], nest.rows[at]
    return after(nest.state, nest.chance.choice([f"down={nest.trail}q{at}", f"up={nest.trail}q{at + 1}"]))


def delete(nest):
    nest.rows[nest.slot], nest.joints[min(nest.slot, 1)] = [], ""
    return after(nest.state, f"delete={nest.trail}q{nest.slot}")


def add(nest):
    nest.joints[2] = encoded("&n=%C3%A4%20", nest.depth)
    place = f"{nest.trail}q3"
    return after(nest.state, f"add={nest.trail}q0", f"name:{place}=n", f"value:{place}=ä ")


def retype(nest):
    place, row = f"value:{nest.trail}q{nest.slot}", nest.rows[nest.slot]
    shown = nest.state.tab.copy(nest.state, place)
    at, new = nest.chance.randrange(len(shown)), nest.chance.choice(["", "é"])
    row[at + 1] = encoded(new, nest.depth + 1)
    rest = shown[at + 1 :]
    return after(nest.state._replace(after_caret=len(rest)), f"{place}={shown[:at]}{new}{rest}")


@pytest.mark.parametrize("depth", [1, 2])
@pytest.mark.parametrize("edit", [move, delete, add, retype])
def test_no_other_byte_changes(edit, depth):
    for seed in range(150):
        nest = Nest(seed, depth)
        assert output(edit(nest)) == nest.text(), seed


def test_a_legacy_byte_moves_with_its_parameter():
    state = opened("parse", "?u=https%3A%2F%2Fx.de%2Fs%3Fq%3DM%FCnchen%26p%3D2")
    assert output(after(state, "down=q0q0")) == "?u=https%3A%2F%2Fx.de%2Fs%3Fp%3D2%26q%3DM%FCnchen"


def test_only_the_stray_percent_that_would_form_an_escape_is_escaped():
    assert output(after(opened("parse", "?a=5%+or+6%"), "value:q0=5% or 6%41")) == "?a=5%+or+6%2541"
