"""Read the columns of a table that has been found, and note what was left out."""

from collections.abc import Sequence
from typing import NamedTuple

from ...fitting.inputs import Array
from . import summary
from .cells import is_number, short
from .numbers import MIXED, UNSURE, WORD, Column
from .table import MOST_NOTED, TAIL_ROWS, Row, Table


class Columns(NamedTuple):
    """What was read."""

    table: Table
    values: tuple[Array, ...]
    last_rows: list[int]  # the numbers of the last few readings
    comments: list[Row]  # the first few that stood among the readings, and closing notes
    summary: int | None  # the row at which totals or means began


class _Pass:
    """One pass over the table's rows, with its decimal mark."""

    def __init__(self, table: Table, places: list[int], last_row: int | None) -> None:
        self.columns = [Column(place, table.decimal) for place in places]
        self.misfits: dict[int, str] = {}
        self.comments: list[Row] = []
        self.tail: list[Row] = []
        for readings, comments, values in table.sheet.blocks(table, places, last_row):
            self.comments = (self.comments + comments)[:MOST_NOTED]
            self.tail = (self.tail + readings)[-TAIL_ROWS:]
            self.misfits |= {r.number: why for r in readings if (why := _misfit(r, table))}
            bad = [*self.misfits]
            # There is no telling which column a misfit's numbers belong to.
            readings = [Row(r.number, []) if r.number in self.misfits else r for r in readings]
            for i, column in enumerate(self.columns):
                if values:
                    column.extend(values[i])
                else:
                    column.read(readings)
                bad += [n for why, (n, _) in column.first.items() if why not in (MIXED, UNSURE)]
            if bad and min(bad) < self.tail[0].number:
                break  # too far from the end to be part of a summary


def read(table: Table, names: Sequence[str], last_row: int | None) -> Columns:
    """Read as far as `last_row`, or else as far as any closing summary and notes."""
    found = _Pass(table, [table.find(name) or 0 for name in names], last_row)
    tail, comments, faults, values = found.tail, found.comments, found.misfits, []
    if not tail:
        raise ValueError(f"there are no data under the header in row {table.header_row}")
    for name, column in zip(names, found.columns, strict=True):
        if column.against > column.support:  # it has the other decimal mark
            again = table._replace(decimal=column.other)
            (column,) = _Pass(again, [column.index], tail[-1].number).columns
        values.append(column.values)
        for number, why in column.faults().items():
            faults.setdefault(number, f", column {short(name)!r}: {why}")

    start = None
    if not last_row and (count := summary.count_notes(tail, table.numeric)):
        comments += tail[-count:]
        tail, values = tail[:-count], [column[:-count] for column in values]
    if not last_row and (count := summary.count_summary(tail, values)):
        start = tail[-count].number
        tail, values = tail[:-count], [column[:-count] for column in values]
    if faults and (number := min(faults)) <= tail[-1].number:
        raise ValueError(f"row {number}{faults[number]}{_hint(number, faults[number], table)}")
    return Columns(table, tuple(values), [row.number for row in tail[-3:]], comments, start)


def _misfit(row: Row, table: Table) -> str:
    """Say why a row of text cannot be lined up with the header, if it cannot."""
    sheet, width = table.sheet, table.width
    if sheet.aligned and len(row.cells) != width and any(map(is_number, row.cells)):
        return f" does not have the header's {width} cells; name all, and fill gaps with NA"
    if sheet.separator and any(row.cells[width:]):
        cure = "with decimal commas, the cells need semicolons between them"
        cure = cure if sheet.separator == "," else "give each column a name"
        return f" has more cells than the header's {width}; {cure}"
    return ""


def _hint(number: int, fault: str, table: Table) -> str:
    is_word = fault.endswith(WORD)
    if number == table.first_row:
        return f"; if that row holds names, pass header_row={number}" * is_word
    may_end = is_word or "the header's" in fault
    return f"; if the readings end above it, pass last_row={number - 1}" * may_end
