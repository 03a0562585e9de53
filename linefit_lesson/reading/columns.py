"""Read the columns of a table that has been found, and note what was left out."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..fitting.inputs import Array
from . import numbers, summary
from .cells import MOST_NOTED, short
from .layout import Table

TAIL = 3 * summary.MOST_ROWS  # rows that are kept whole, to judge the last ones by


class Columns(NamedTuple):
    """What was read."""

    table: Table
    values: tuple[Array, ...]
    first_rows: list[int]  # the numbers of the first few rows, and of the last few
    last_rows: list[int]
    comments: dict[int, str]  # the first few that stood among the readings, and closing notes


class Summary(ValueError):
    """The readings are followed by totals or means."""

    def __init__(self, row: int, last_row: int) -> None:
        self.row = row
        super().__init__(
            f"row {row} looks like a summary of the rows above, and not a reading; pass "
            f"last_row={last_row} to stop before it, or a later row to keep it"
        )


def read(table: Table, wanted: Sequence[tuple[str, int]], last_row: int | None) -> Columns:
    """Read these names and columns. Unless `last_row` is given, a summary is refused."""
    parts = [bytearray() for _ in wanted]  # which grow in place, where arrays would be copied
    faults: dict[int, str] = {}
    comments: dict[int, str] = {}
    first_rows: list[int] = []
    endings: list[pd.DataFrame] = []
    for frame, noted in table.sheet.blocks(
        table.first_row, last_row, table.width, table.decimal
    ):
        comments = dict([*comments.items(), *noted.items()][:MOST_NOTED])
        for part, (name, column) in zip(parts, wanted, strict=True):
            values, bad = numbers.floats(frame[column], table.decimal)
            part.extend(np.ascontiguousarray(values).data)
            faults = {
                row: f"column {short(name)!r}: {why}" for row, why in bad.items()
            } | faults
        if len(frame):
            first_rows = first_rows or frame.index[:3].tolist()
            endings.append(frame.iloc[-TAIL:])
            if len(frame) >= TAIL:
                del endings[:-1]
                if faults and min(faults) < frame.index[-TAIL]:
                    break  # too far from the end to be part of a summary
    if not endings:
        raise ValueError(f"there are no data under the header in row {table.header_row}")
    tail = pd.concat([ending.astype(object) for ending in endings]).iloc[-TAIL:]
    whole = tuple(np.frombuffer(part) for part in parts)
    if notes := summary.closing_notes(tail, table.numeric):
        whole, tail = tuple(v[: -len(notes)] for v in whole), tail.iloc[: -len(notes)]
        faults = {row: why for row, why in faults.items() if row not in notes}
    rows = tail.index.tolist()
    start = None if last_row else summary.first_row(whole, tail)
    if faults and (start is None or min(faults) < start):
        row = min(faults)
        earlier = [number for number in rows if number < row]
        hint = f"; if that row holds names, pass header_row={row}" * bool(
            row == table.first_row
        )
        if earlier:
            hint = f"; if the readings end above it, pass last_row={earlier[-1]}"
        raise ValueError(f"row {row}, {faults[row]}{hint * ('not a number' in faults[row])}")
    if start is not None:
        raise Summary(start, rows[rows.index(start) - 1])
    return Columns(table, whole, first_rows[: len(rows)], rows[-3:], comments | notes)
