"""Turn a column's cells into numbers, and find any that could be read in two ways."""

import math
import re
from collections import Counter

import numpy as np

from ..fitting.inputs import Array
from .cells import MISSING, TYPOGRAPHY, WITH_COMMA, WITH_POINT, Stored, short
from .table import Row

GRAMMAR = {".": re.compile(WITH_POINT).fullmatch, ",": re.compile(WITH_COMMA).fullmatch}


class Column:
    """Collects one column. A bad cell becomes NaN."""

    def __init__(self, index: int, usual_decimal: str) -> None:
        self.index = index
        self._votes = Counter({usual_decimal: 0})  # which comes first, and so wins a tie
        self._bytes = bytearray()  # which grow in place, where an array would be copied

    @property
    def values(self) -> Array:
        """The numbers so far."""
        return np.frombuffer(self._bytes)

    def extend(self, values: Array) -> None:
        """Add numbers that have been read already."""
        self._bytes.extend(np.ascontiguousarray(values).data)

    def read(self, rows: list[Row]) -> dict[int, str]:
        """Add the numbers in these rows, and return what is wrong with any bad cells."""
        cells = [row.cells[self.index] if len(row.cells) > self.index else "" for row in rows]
        values = [float(cell) if type(cell) is Stored else math.nan for cell in cells]
        texts = {
            i: cell if cell.isascii() else cell.translate(TYPOGRAPHY)
            for i, cell in enumerate(cells)
            if type(cell) is not Stored and cell not in MISSING
        }
        fits = {k: {i for i, text in texts.items() if fit(text)} for k, fit in GRAMMAR.items()}
        self._votes.update({mark: len(fitting) for mark, fitting in fits.items()})
        (mark, most), (other, fewer) = self._votes.most_common()
        to_python, faults = str.maketrans(mark, ".", other + " '’"), {}
        for i, text in texts.items():
            if i in fits[mark] and (most > fewer or other not in text):
                values[i] = float(text.translate(to_python))
            if not math.isfinite(values[i]):
                marks = [k for k in GRAMMAR if i in fits[k]]
                faults[rows[i].number] = f"{short(cells[i])!r} {_why(text, marks, mark)}"
        self.extend(np.array(values))
        return faults


def _why(text: str, fitting: list[str], mark: str) -> str:
    if len(fitting) == 2 and re.search("[.,]", text):
        name = "point" if mark == "." else "comma"
        return f"could be a decimal or thousands; use a decimal {name} and no other mark"
    if fitting and mark not in fitting:
        return "is in a column that mixes decimal points and decimal commas"
    if fitting or text.lstrip("+-").lower() == "inf":
        return "is not a finite number"
    return "is a formula with no saved value" if text.startswith("=") else "is not a number"
