"""Read the columns of a table that has been found, and note every row that needs a word."""

import itertools
from array import array
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ...fitting.inputs import Array
from ..wording import listed, short
from . import strays
from .cells import is_number, is_word
from .lines import SWALLOWED
from .numbers import MOST_FAULTS, Column
from .refusal import Cure, Refusal
from .strays import LONGEST_RUN, Sample
from .table import TAIL_ROWS, Request, Row, Table
from .words import count_closing_notes

MOST_NOTED = 1000  # This many comments, and this many rows with a summary's word, are kept.


@dataclass
class Columns:
    """What was read. A row in `doubts` or `faults` is among the values too."""

    table: Table
    request: Request
    values: tuple[Array, ...]
    percentages: list[bool]  # These say which columns a workbook shows as percentages.
    left_out: list[Row]  # These are comments, skipped rows and closing notes.
    doubts: dict[int, str]  # These rows are unlike the rest, each for this reason.
    faults: dict[int, Refusal]  # These rows cannot be read.
    _numbers: list[Sequence[int]]

    @cached_property
    def row_numbers(self) -> NDArray[np.int32]:
        """The row that each value came from."""
        blocks = [np.asarray(numbers, np.int32) for numbers in self._numbers]
        return np.concatenate(blocks)[: len(self.values[0])]

    def require_no_doubt(self) -> None:
        """Ask about the rows that are unlike the rest, if there are any."""
        if not self.doubts:
            return
        rows = sorted(self.doubts)
        first = f"row {rows[0]} {self.doubts[rows[0]]}"
        cause = f"{first}, so it may not be a reading"
        them = "it"
        if len(rows) > 1:
            cause = f"rows {listed([str(row) for row in rows])} may not be readings ({first})"
            them = "them"
        cures = [Cure("skip_rows", rows, f"to leave {them} out")]
        cures.append(Cure("skip_rows", [], f"to keep {them}"))
        before, *closing = self.row_numbers[-len(rows) - 1 :].tolist()
        if closing == rows:
            cures.append(Cure("last_row", before, f"to stop before {them}"))
        raise Refusal(cause, tuple(rows), cures=tuple(cures))

    def require_no_fault(self) -> None:
        """Refuse the first row that cannot be read, if there is one."""
        if not self.faults:
            return
        row = min(self.faults)
        top = self.table.sheet.top
        cells = top[row - 1].cells if row == self.table.first_row <= len(top) else []
        cures = []
        if any(cells) and all(is_word(cell) for cell in cells if cell):
            cures.append(Cure("header_row", row, "if that row holds names"))
        if len(self.faults) < MOST_FAULTS and len(self.faults) < len(self.values[0]):
            rows = sorted({*self.request.skip_rows, *self.faults})
            purpose = (
                "to leave it out" if len(self.faults) == 1 else "to leave out all such rows"
            )
            cures.append(Cure("skip_rows", rows, purpose))
        if row > self.table.first_row:
            cures.append(Cure("last_row", row - 1, "if the readings end above it"))
        refusal = self.faults[row]
        refusal.cures = tuple(cures)
        raise refusal


class _Pass:
    """One pass over the table's rows, with its decimal mark."""

    def __init__(self, table: Table, request: Request) -> None:
        self.columns = [Column(index, table.decimal) for index in request.columns]
        self.own_columns = strays.own_columns(table, request.columns)
        self.numbers: list[Sequence[int]] = []
        self.misfits: dict[int, str] = {}
        self.summary_words: dict[int, str] = {}
        self.left_out: list[Row] = []
        self.tail: list[Row] = []
        self._recently_left_out: list[int] = []

        for block in table.sheet.blocks(table, request):
            self.numbers.append(_compact(block.numbers))
            self.left_out += block.left_out[: MOST_NOTED - len(self.left_out)]
            self._recently_left_out += [row.number for row in block.left_out]
            del self._recently_left_out[:-MOST_NOTED]
            self.tail = (self.tail + block.rows)[-TAIL_ROWS:]
            self._look_at(block.rows, table)
            if block.values:
                for column, values in zip(self.columns, block.values, strict=True):
                    column.extend(values)
            else:
                self._read(block.rows)
            if len(self.misfits) >= MOST_FAULTS or any(c.is_hopeless() for c in self.columns):
                break

    def _look_at(self, rows: list[Row], table: Table) -> None:
        for row in rows:
            why = _misfit(row, table)
            if why:
                self.misfits[row.number] = why
            word = strays.summary_word(row, self.own_columns)
            if word and len(self.summary_words) < MOST_NOTED:
                self.summary_words[row.number] = word

    def _read(self, rows: list[Row]) -> None:
        # There is no telling which column a misfit's numbers belong to.
        rows = [Row(row.number, []) if row.number in self.misfits else row for row in rows]
        for column in self.columns:
            column.read(rows)

    def sample(self, table: Table) -> Sample:
        """Return the first and the last readings as text."""
        every_number = itertools.chain.from_iterable(self.numbers)
        first = itertools.takewhile(lambda number: number <= len(table.sheet.top), every_number)
        by_number = {number: table.sheet.top[number - 1] for number in first}
        by_number |= {row.number: row for row in self.tail}
        not_blank = {*by_number, *self._recently_left_out}
        not_blank |= {row.number for row in self.left_out}
        after_a_gap = {number for number in by_number if number - 1 not in not_blank}
        if self.tail[0].number > len(table.sheet.top):  # We have not kept the row before it.
            after_a_gap.discard(self.tail[0].number)
        return Sample([by_number[number] for number in sorted(by_number)], after_a_gap)


def read(
    table: Table, names: Sequence[str], last_row: int | None, skip_rows: Collection[int] | None
) -> Columns:
    """Read the named columns. With `skip_rows`, even empty, no row is doubted."""
    request = Request(
        [table.find(name) or 0 for name in names],
        last_row,
        {int(row) for row in skip_rows or ()},
    )
    found = _Pass(table, request)
    if not found.tail:
        raise Refusal(f"there are no data under the header in row {table.header_row}")
    columns = [_with_its_own_mark(column, table, request) for column in found.columns]

    sample = found.sample(table)
    count = (
        0 if last_row else count_closing_notes(found.tail, table.numeric, sample.after_a_gap)
    )
    notes = found.tail[len(found.tail) - count :]
    end = found.tail[-count - 1].number
    values = tuple(column.values[: len(column.values) - count] for column in columns)
    faults = {row: why for row, why in _faults(found, names, columns).items() if row <= end}

    doubts = {}
    if skip_rows is None:
        readings = sample._replace(rows=[row for row in sample.rows if row.number <= end])
        doubts = _doubts(table, request, found, readings, list(values))
    percentages = [column.has_percentages for column in columns]
    left_out = found.left_out + notes
    return Columns(table, request, values, percentages, left_out, doubts, faults, found.numbers)


def _with_its_own_mark(column: Column, table: Table, request: Request) -> Column:
    """Read a column again if it has the other decimal mark."""
    if column.against <= column.support:
        return column
    other = _Pass(
        table._replace(decimal=column.other), request._replace(columns=[column.index])
    )
    return other.columns[0]


def _faults(found: _Pass, names: Sequence[str], columns: list[Column]) -> dict[int, Refusal]:
    faults = {row: Refusal(f"row {row} {why}", (row,)) for row, why in found.misfits.items()}
    for name, column in zip(names, columns, strict=True):
        for row, why in column.faults().items():
            cause = f"row {row}, column {short(name)!r}: {why}"
            faults.setdefault(row, Refusal(cause, (row,), name))
    return faults


def _doubts(
    table: Table, request: Request, found: _Pass, sample: Sample, values: list[Array]
) -> dict[int, str]:
    numbers = [row.number for row in sample.rows]
    keys = strays.key_columns(table, found.own_columns, sample)
    doubts = strays.by_their_shape(sample, request.columns, keys)
    doubts |= strays.by_their_values((numbers[0], numbers[-1]), values)
    doubts |= strays.by_their_words(found.summary_words, sample, request.columns)

    if request.last_row:  # The user has said where the readings end.
        for number in reversed(numbers[-LONGEST_RUN:]):
            if doubts.pop(number, None) is None:
                break
    return doubts


def _misfit(row: Row, table: Table) -> str:
    """Say why a row of text cannot be lined up with the header, if it cannot."""
    sheet, width = table.sheet, table.width
    if not sheet.separator:
        return ""
    if SWALLOWED in "".join(row.cells):
        return (
            "opens a quoted cell that runs on over rows of numbers; check its quotation marks"
        )
    if sheet.aligned and len(row.cells) != width and any(map(is_number, row.cells)):
        return f"does not have the header's {width} cells; name all, and fill gaps with NA"
    if not any(row.cells[width:]):
        return ""
    if sheet.separator == ",":
        cure = "with decimal commas, the cells need semicolons between them"
    else:
        cure = "give each column a name"
    return f"has more cells than the header's {width}; {cure}"


def _compact(numbers: Sequence[int]) -> Sequence[int]:
    """Keep row numbers in little memory, as there may be tens of millions."""
    return numbers if isinstance(numbers, range) else array("i", numbers)
