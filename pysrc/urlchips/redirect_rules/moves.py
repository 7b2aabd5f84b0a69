"""Rows to moves: each row's two addresses and its status, with all that there is to say about its cells."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from urlchips.codec.characters import PADDING, excerpt
from urlchips.files.remarks import Remark
from urlchips.limits import Refusal
from urlchips.lists.table import Row, Table, cell, is_empty, shown
from urlchips.messages import Phrase
from urlchips.redirect_rules import addresses, damage, statuses, wildcards
from urlchips.redirect_rules.addresses import Address
from urlchips.redirect_rules.columns import Columns, is_address
from urlchips.redirect_rules.damage import Damage
from urlchips.redirect_rules.notes import Notes, named
from urlchips.redirect_rules.switches import Switches
from urlchips.redirect_rules.targets import STATUSES


class Move(NamedTuple):
    row: int
    source: Address
    target: Address | None  # None for a page that is gone
    status: str


class MoveReader:
    """Iterate over it to read the rows. Then it has the `moves`. A `status` overrides the table's."""

    def __init__(
        self, table: Table, rows: Sequence[Row], columns: Columns, status: str, notes: Notes
    ) -> None:
        if columns.old == columns.new:
            raise Refusal("redirect-one-column")
        self.moves: list[Move] = []
        self._table, self._rows, self._columns = table, rows, columns
        self._chosen_status, self._notes = status, notes
        self._status_column = statuses.find_column(table.header, rows, columns[:2])
        self._switches = Switches(table.header)
        self._width = max(_width(table.header, rows), columns.old + 1, columns.new + 1)
        self._is_empty = True
        self._bad: dict[int, str] = {}
        self._damaged_sources: dict[int, list[Damage]] = {}

    def __iter__(self) -> Iterator[Row]:
        for number, row in enumerate(self._rows, self._table.first_line):
            self._add(number, row)
            yield row
        if bad := self._bad:
            raise Refusal("redirect-address", **named(bad), first=excerpt(next(iter(bad.values()))))
        if self._is_empty:
            raise Refusal("redirect-none")
        self._note_damaged_sources()
        if not self._chosen_status:
            self._note_status_column()

    def _add(self, number: int, row: Row) -> None:
        old, new = (cell(row, column).strip(PADDING) for column in self._columns[:2])
        if not (old or new):
            return
        note = partial(self._notes.add, row=number)
        switches = self._switches.of(row)
        if left_out := switches & {"off", "pattern"}:
            self._is_empty = False
            note(min(left_out), first=excerpt(old))
            return
        status = self._status(number, row, is_temporary="temporary" in switches)
        for each in (cell(row, column) for column in self._columns[:2]):
            if _shows_another_address(each):
                note("hyperlink", first=excerpt(shown(each), 80), link=excerpt(each, 80))
        beyond = (text for at, text in enumerate(row) if at >= self._width and at != self._status_column)
        if extra := next(filter(str.strip, beyond), None):
            note("extra", first=excerpt(extra))
        if not old or (status in STATUSES and not new):
            note("half")
            return
        self._is_empty = False
        if status in STATUSES:
            self._add_move(number, old, new, status)
            return
        # Beside such a status, a dash or the old address again says that there is no new one.
        has_target = is_address(new) and new != old
        if status == statuses.STAYS:
            note("stays-with-target" if has_target else "stays")
            return
        if has_target:
            note("gone-with-target")
        self._add_move(number, old, "", status)

    def _add_move(self, number: int, old: str, new: str, status: str) -> None:
        note = partial(self._notes.add, row=number)
        if wildcard := wildcards.find(old, new):
            note("pattern" if wildcard.is_sure else "literal", first=excerpt(wildcard.text))
            if wildcard.is_sure:
                return
        source = self._address(number, old, is_target=False)
        target = self._address(number, new, is_target=True) if new else None
        if source is None or (new and target is None):
            return
        if source.fragment is not None:
            note("fragment")
        elif "%00" in source.path:
            note("null")
        else:
            if "|" in source.path:
                note("bar")
            self.moves.append(Move(number, source, target, status))

    def _status(self, number: int, row: Row, *, is_temporary: bool) -> str:
        text = "" if self._status_column is None else cell(row, self._status_column).strip(PADDING)
        text = "" if statuses.is_silent(text) else text
        own = statuses.TEMPORARY if is_temporary and not text else statuses.read(text)
        if self._chosen_status:
            if own in statuses.KNOWN and own != self._chosen_status:
                self._notes.add("status", number, status=self._chosen_status)
            return self._chosen_status
        if own is not None and own in statuses.KNOWN:
            return own
        if text:
            self._notes.add("odd-status", number, first=excerpt(text))
        return statuses.USUAL

    def _address(self, number: int, text: str, *, is_target: bool) -> Address | None:
        """None where the row can have no rule."""
        address = addresses.read(text, partial(self._notes.add, row=number), is_target=is_target)
        if address is None:
            self._bad.setdefault(number, text)
            return None
        if text.startswith("//") and "." not in address.host:  # As a host, it would change other rows' rules.
            self._notes.add("slashes", number, first=excerpt(text))
            return None
        found = damage.find(text, is_target=is_target)
        if fatal := next((each for each in found if each.is_fatal), None):
            self._note_damage("unusable", number, fatal)
            return None
        if is_target:
            for each in found:
                self._note_damage("new-damaged" if each.is_warning else "new-odd", number, each)
        elif found:
            self._damaged_sources[number] = found
        return address

    def _note_damaged_sources(self) -> None:
        """A source is garbled on purpose, to catch broken links, if the table knows the right one too."""
        if not self._damaged_sources:
            return
        known = {_place(each) for move in self.moves for each in (move.source, move.target) if each}
        for number, source, *_ in self.moves:
            if not (found := self._damaged_sources.get(number)):
                continue
            mended = damage.mended(found[0].text, [each.finding.code for each in found])
            meant = _quietly(mended)
            is_on_purpose = meant is not None and _place(meant) != _place(source) and _place(meant) in known
            for each in found:
                self._note_damage(
                    "old-damaged" if each.is_warning and not is_on_purpose else "old-odd", number, each
                )

    def _note_damage(self, kind: str, number: int, found: Damage) -> None:
        code, first = found.finding.code, excerpt(found.text, 80)
        self._notes.add(kind, number, code, title=Phrase(f"title.{code}"), first=first, finding=found.finding)

    def _note_status_column(self) -> None:
        kind, column = "status-column", self._status_column
        if column is None:
            kind, column = "no-statuses", statuses.unread_column(self._table.header, self._rows)
        if column is not None:
            name = excerpt(cell(self._table.header, column).strip()) or str(column + 1)
            self._notes.general.append(Remark(f"redirect-{kind}", {"name": name}))


def _width(header: Row, rows: Sequence[Row]) -> int:
    """Up to the last heading. Without a header, that of most rows."""
    if header:
        return _filled_width(header)
    widths = Counter(_filled_width(row) for row in rows if not is_empty(row))
    return min(widths, key=lambda width: (-widths[width], width), default=0)


def _filled_width(row: Row) -> int:
    return max((number for number, text in enumerate(row, 1) if text.strip()), default=0)


def _shows_another_address(text: str) -> bool:
    """Whoever types over a cell with a hyperlink changes only what it shows."""
    if shown(text) == text or not is_address(shown(text)):
        return False
    seen, linked = _quietly(shown(text).strip()), _quietly(text.strip())
    return bool(seen and linked and (_place(seen) != _place(linked) or seen.site not in ("", linked.site)))


def _quietly(text: str) -> Address | None:
    return addresses.read(text, lambda _: None, is_target=False)


def _place(address: Address) -> tuple[str, str | None]:
    normal = address.normal()
    return normal.path, normal.query
