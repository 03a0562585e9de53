"""Read the columns of a table that has been found, and note what was left out."""

from collections.abc import Sequence
from typing import NamedTuple

from ..fitting.inputs import Array
from . import summary
from .cells import is_number, short
from .numbers import Column
from .table import TAIL_ROWS, Row, Table

MOST_NOTED = 20  # comments that are kept, to show what was left out


class Columns(NamedTuple):
    """What was read."""

    table: Table
    values: tuple[Array, ...]
    last_rows: list[int]  # the numbers of the last few readings
    comments: list[Row]  # the first few that stood among the readings, and closing notes
    summary: int | None  # the row at which totals or means began


def read(table: Table, names: Sequence[str], last_row: int | None) -> Columns:
    """Read as far as `last_row`, or else as far as any closing summary."""
    columns = [Column(table.find(name) or 0, table.decimal) for name in names]
    faults: dict[int, str] = {}
    comments: list[Row] = []
    tail: list[Row] = []
    for block in table.sheet.blocks(table, [column.index for column in columns], last_row):
        comments = (comments + block.comments)[:MOST_NOTED]
        tail = (tail + block.readings)[-TAIL_ROWS:]
        faults |= {row.number: why for row in block.readings if (why := _misfit(row, table))}
        for i, (name, column) in enumerate(zip(names, columns, strict=True)):
            if block.values:
                column.extend(block.values[i])
                continue
            for number, why in column.read(block.readings).items():
                faults.setdefault(number, f", column {short(name)!r}: {why}")
        if faults and min(faults) < tail[0].number:
            break  # too far from the end to be part of a summary
    if not tail:
        raise ValueError(f"there are no data under the header in row {table.header_row}")

    values = [column.values for column in columns]
    if notes := summary.count_notes(tail, table.numeric):
        comments += tail[-notes:]
        tail, values = tail[:-notes], [column[:-notes] for column in values]
    start = None
    if not last_row and (count := summary.count_summary(tail, values)):
        start = tail[-count].number
        tail, values = tail[:-count], [column[:-count] for column in values]
    rows = [row.number for row in tail]
    if faults and (number := min(faults)) <= rows[-1]:
        raise ValueError(f"row {number}{faults[number]}{_hint(number, faults[number], table)}")
    return Columns(table, tuple(values), rows[-3:], comments, start)


def _misfit(row: Row, table: Table) -> str:
    """Say why a row of text cannot be lined up with the header, if it cannot."""
    sheet, width = table.sheet, table.width
    if sheet.aligned and len(row.cells) != width and any(map(is_number, row.cells)):
        return f" does not have the header's {width} cells; name all, and fill gaps with NA"
    if sheet.separator and any(row.cells[width:]):
        commas = "; with decimal commas, the cells need semicolons between them"
        return f" has more cells than the header's {width}" + commas * (sheet.separator == ",")
    return ""


def _hint(number: int, fault: str, table: Table) -> str:
    is_word = "is not a number" in fault
    if number == table.first_row:
        return f"; if that row holds names, pass header_row={number}" * is_word
    may_end = is_word or "the header's" in fault
    return f"; if the readings end above it, pass last_row={number - 1}" * may_end
