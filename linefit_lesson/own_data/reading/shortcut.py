"""pandas reads plain numbers many times faster than `text.py` and `numbers.py` can.

It never settles a doubt. Where they might read a row differently, the answer here is None.
"""

import io
import re
import warnings
from pathlib import Path

import numpy as np

from ...fitting.inputs import Array
from .cells import MISSING, TYPOGRAPHY
from .lines import Lines
from .table import TOP_ROWS, Table

AT_ONCE = 10**7  # cells, or tens of bytes, which pandas can hold in well under 2 GB
EMPTY_CELLS = re.compile(rb'\n[,;\t "]+[\r\n]')  # no reading, though pandas takes it for NAs


def whole_file(lines: Lines, last: int, table: Table, columns: list[int]) -> list[Array] | None:
    """Given a path, pandas reads on several cores. Each line must then be a reading."""
    skip = table.first_row - 1
    if max(last * table.width, lines.path.stat().st_size / 10) > AT_ONCE:
        return None
    if not lines.is_regular or lines.last_comment > skip or table.sheet.separator == "  ":
        return None
    values = _read(lines.path, last - skip, table, columns, skiprows=skip, compression=None)
    has_gaps = values and np.logical_and.reduce([np.isnan(v) for v in values]).any()
    return None if has_gaps and EMPTY_CELLS.search(lines.path.read_bytes()) else values


def batch(readings: list[str], table: Table, columns: list[int]) -> list[Array] | None:
    """Read lines that are neither blank nor comments."""
    if table.sheet.separator == "  ":
        text = re.sub("   *", "\t", "\n".join(map(str.strip, readings)))
    else:
        text = "\n".join(readings).translate(TYPOGRAPHY)
    source = io.BytesIO(text.encode())
    return _read(source, len(readings), table, columns, skipinitialspace=True)


def _read(
    source: Path | io.BytesIO, count: int, table: Table, columns: list[int], **options: object
) -> list[Array] | None:
    separator, aligned = table.sheet.separator, table.sheet.aligned
    if count <= TOP_ROWS:
        return None
    import pandas as pd  # which takes a moment, so a short file does without it

    try:
        with warnings.catch_warnings(action="error"):  # as when a row has too many cells
            frame = pd.read_csv(
                source,
                sep={" ": r"\s+", "  ": "\t"}.get(separator, separator),
                decimal=table.decimal,
                names=range(table.width),
                index_col=False,
                na_values=MISSING - {""} if aligned else MISSING,
                keep_default_na=False,
                **options,
            )
    except (ValueError, Warning):
        return None
    words = frame.select_dtypes(exclude="number")
    if len(frame) != count or not set(words).isdisjoint(columns):
        return None
    if {str(cell)[:1] for cell in words.to_numpy().flat} & {"", "\t", separator[0]}:
        return None  # a short row, or two ditto marks that were taken for quotes
    values = [frame[column].to_numpy(np.float64) for column in columns]
    return None if any(np.isinf(column).any() for column in values) else values
