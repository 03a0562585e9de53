"""NumPy reads plain numbers many times faster than `text.py` and `numbers.py` can.

It never settles a doubt. Where they might read a row differently, the answer here is None.
"""

import re
import warnings

import numpy as np

from ...fitting.inputs import Array
from .cells import MISSING, TYPOGRAPHY
from .lines import SWALLOWED
from .table import Table

# With decimal commas, a point marks thousands or is a mistake. Either way it must not be read.
DECIMAL_COMMA = str.maketrans(",.", ".?")


def with_nan_for_missing(text: str, table: Table) -> str:
    """Write each missing cell as NumPy knows it. No line of the text may be blank."""
    edge = re.escape(table.sheet.separator[0]) + r"\n"
    words = MISSING - {""} if table.sheet.aligned else MISSING
    return re.sub(rf"(?<![^{edge}])(?:{'|'.join(sorted(words))})(?![^{edge}])", "nan", text)


def read(text: str, table: Table, columns: list[int]) -> list[Array] | None:
    """Return these columns, if every line of the text is a whole reading."""
    separator = table.sheet.separator
    if SWALLOWED in text or (separator == "," and table.decimal == ","):
        return None
    if not text.isascii():
        text = text.translate(TYPOGRAPHY)
    if table.decimal == ",":
        text = text.translate(DECIMAL_COMMA)
    lines = text.split("\n")
    if separator == "  ":
        lines = re.sub("   *", "\t", "\n".join(map(str.strip, lines))).split("\n")

    # Every column has a type, so that NumPy refuses a row with too many cells or too few.
    types = [(str(i), float if i in columns else "U1") for i in range(table.width)]
    delimiter = {" ": None, "  ": "\t"}.get(separator, separator)
    try:
        with warnings.catch_warnings(action="error"):
            rows = np.loadtxt(lines, types, None, delimiter, quotechar='"', ndmin=1)
    except (ValueError, Warning):
        return None
    values = [rows[str(i)] for i in columns]
    if len(rows) != len(lines) or any(np.isinf(column).any() for column in values):
        return None
    return values
