"""Notice the rows that are unlike the rest. What they are is for the user to say."""

from collections import Counter
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ...fitting.inputs import Array
from ..wording import short
from .cells import MISSING, is_summary_word, label_kind
from .table import Row, Table, cell_at

LONGEST_RUN = 10  # A run of stray rows at either end has at most this many.
SMALLEST_BODY = 3  # Fewer rows than this show nothing of what is usual.


class Sample(NamedTuple):
    """The readings that are kept as text: all those of a short table, or its two ends."""

    rows: list[Row]
    after_a_gap: set[int]  # A blank row comes before each row of these numbers.


def own_columns(table: Table, asked: list[int]) -> range:
    """Return the columns around those asked for. Beyond an empty column is another table."""
    used = set(table.columns.values())
    for row in table.sheet.top[table.first_row - 1 :]:
        used.update(i for i, cell in enumerate(row.cells) if cell)
    first, last = min(asked), max(asked)
    while first - 1 in used:
        first -= 1
    while last + 1 in used:
        last += 1
    return range(first, last + 1)


def summary_word(row: Row, columns: range) -> str | None:
    """Return a word such as Total or Mean, if one of the table's own cells is one."""
    for cell in row.cells[columns.start : columns.stop]:
        if is_summary_word(cell):
            return cell
    return None


def by_their_words(words: dict[int, str], sample: Sample, asked: list[int]) -> dict[int, str]:
    """Take each row that has a summary's word, and any last few rows that follow one."""
    readings = [row.number for row in _complete(sample.rows, asked)]
    count = len(words.keys() & readings)
    if count and (count == len(readings) or count > max(LONGEST_RUN, len(readings) / 2)):
        return {}  # It is a usual value in its column, as in a grade of "average".
    last = sample.rows[-1].number
    found = {row: f"says “{short(word, 20)}”" for row, word in words.items() if row <= last}
    for before, row in pairwise(readings[-SMALLEST_BODY:]):
        if before in found and len(readings) > SMALLEST_BODY:
            found.setdefault(row, "follows a summary")
    return found


def by_their_values(numbers: tuple[int, int], columns: list[Array]) -> dict[int, str]:
    """Find a first or last row, of these numbers, that is the sum or the mean of all the rest.

    A middle row is not tried, because with even steps it often is the mean.
    """
    found = {}
    for number, end, rest in (numbers[0], 0, slice(1, None)), (numbers[1], -1, slice(-1)):
        matches = [_match(float(column[end]), column[rest]) for column in columns]
        telling = [match for match in matches if match is not None]
        if telling and min(telling) > 0 and sum(telling) >= 2:
            found[number] = "is the sum or the mean of the other rows"
    return found


def _match(value: float, others: Array) -> int | None:
    """Return 0 if a value is not the sum or mean, 1 if it is, and 2 if that is no chance."""
    if np.isnan(value):
        return None
    if np.isnan(others).any():
        others = others[~np.isnan(others)]
    if len(others) < 4:
        return None
    last_place = min(int(Decimal(repr(value)).normalize().as_tuple().exponent), 0)
    rounding = 0.501 * 10.0**last_place + 1e-12 * abs(value)
    with np.errstate(all="ignore"):
        total = others.sum()
        is_mean = abs(value - total / len(others)) <= rounding
        if abs(value - total) <= rounding and not is_mean:
            return 1 if others.min() <= value <= others.max() else 2
        if not is_mean:
            return 0
        spread = others.std()
    if spread < 2 * rounding:  # Almost any reading would match.
        return None
    return 2 if spread > 200 * rounding else 1


def by_their_shape(sample: Sample, asked: list[int], keys: list[int]) -> dict[int, str]:
    """Find a short run of rows, at either end, whose shape no row of the body has.

    A row with a missing value is in no fit, so it is neither asked about nor compared with.
    """
    rows = _complete(sample.rows, asked)
    apart = _set_apart(sample)
    found = {row.number: "is set apart by a blank row" for row in rows if row.number in apart}
    for from_the_end in rows, rows[::-1]:
        longest = min(LONGEST_RUN, (len(rows) - 1) // 2, len(rows) - SMALLEST_BODY)
        for column in keys:
            found |= _unlike_keys(from_the_end, longest, column)
    return found


def key_columns(table: Table, columns: range, sample: Sample) -> list[int]:
    """Return the first column that most rows fill, and any before it that have no name.

    A named column that is mostly empty holds notes, which are free text.
    """
    header = table.sheet.top[table.header_row - 1].cells if table.header_row else []
    keys: list[int] = []
    for column in columns:
        filled = sum(bool(cell_at(row.cells, column)) for row in sample.rows)
        if 2 * filled > len(sample.rows):
            return [*keys, column]
        if not cell_at(header, column):
            keys.append(column)
    return keys


def _unlike_keys(rows: list[Row], longest: int, column: int) -> dict[int, str]:
    """Return the longest run, from the start of these rows, with key cells unlike the rest."""
    cells = [cell_at(row.cells, column) for row in rows]
    kinds = [label_kind(cell) for cell in cells]
    for length in range(longest, 0, -1):
        run = Counter(kinds[:length])
        body = set(kinds[length:])
        labels = {kind for kind in body if kind.startswith("label")}
        # Among people's names, every label is new. And a label that repeats names a group.
        if 2 * len(labels) > len(rows) - length:
            body |= {kind for kind in run if kind.startswith("label")}
        body |= {kind for kind, count in run.items() if count > 1 and kind.startswith("label")}
        if body.isdisjoint(run) and "mark" not in run:
            return {
                row.number: _unlike(cell)
                for row, cell in zip(rows[:length], cells, strict=False)
            }
    return {}


def _unlike(cell: str) -> str:
    if not cell:
        return "begins with an empty cell, unlike the other rows"
    return f"begins with “{short(cell, 20)}”, unlike the other rows"


def _set_apart(sample: Sample) -> set[int]:
    """Return the last few rows, if a blank row parts them from an unbroken body."""
    numbers = [row.number for row in sample.rows]
    for length, number in enumerate(numbers[1:], 1):
        if number in sample.after_a_gap:
            run = numbers[length:]
            is_short = len(run) <= LONGEST_RUN and len(run) < length
            return set(run) if is_short and length >= SMALLEST_BODY else set()
    return set()


def _complete(rows: list[Row], columns: list[int]) -> list[Row]:
    return [row for row in rows if all(cell_at(row.cells, i) not in MISSING for i in columns)]
