"""Turn a column's cells into numbers, and find any that could be read in two ways."""

import math
import re

import numpy as np

from ...fitting.inputs import Array
from .cells import MISSING, TYPOGRAPHY, WITH_COMMA, WITH_POINT, Stored, short
from .table import Row

GRAMMAR = {".": re.compile(WITH_POINT).fullmatch, ",": re.compile(WITH_COMMA).fullmatch}
WORD, FORMULA = "is not a number", "is a formula with no saved value"
INFINITE = "is not a finite number"
MIXED = "is in a column that mixes decimal points and decimal commas"
UNSURE = "could be a decimal or thousands; use a decimal {} and no other mark"


class Column:
    """Collects one column, with this decimal mark. A bad cell becomes NaN."""

    def __init__(self, index: int, mark: str) -> None:
        self.index, self.mark, self.other = index, mark, "," if mark == "." else "."
        self.support = self.against = 0  # cells that only this mark explains, or only the other
        self.first: dict[str, tuple[int, str]] = {}  # the row and cell, for each fault
        self._to_python = str.maketrans(mark, ".", self.other + " '’")
        self._bytes = bytearray()  # which grow in place, where an array would be copied

    @property
    def values(self) -> Array:
        """The numbers so far."""
        return np.frombuffer(self._bytes)

    def faults(self) -> dict[int, str]:
        """Say what is wrong, by row. 1,234 is in doubt only if no other cell settles it."""
        name = "point" if self.mark == "." else "comma"
        return {
            number: f"{short(cell)!r} {why.format(name)}"
            for why, (number, cell) in self.first.items()
            if why != UNSURE or not self.support
        }

    def extend(self, values: Array) -> None:
        """Add numbers that have been read already."""
        self._bytes.extend(np.ascontiguousarray(values).data)

    def read(self, rows: list[Row]) -> None:
        """Add the numbers in these rows."""
        values = []
        for number, cells, _ in rows:
            cell = cells[self.index] if len(cells) > self.index else ""
            value, why = self._parse(cell)
            values.append(value)
            if why:
                self.first.setdefault(why, (number, cell))
        self.extend(np.array(values))

    def _parse(self, cell: str) -> tuple[float, str]:
        if cell in MISSING:
            return math.nan, ""
        if isinstance(cell, Stored):
            return float(cell), ""
        text = cell if cell.isascii() else cell.translate(TYPOGRAPHY)
        fits, fits_other = GRAMMAR[self.mark](text), GRAMMAR[self.other](text)
        if fits:
            self.support += not fits_other
            if math.isinf(value := float(text.translate(self._to_python))):
                return math.nan, INFINITE
            return value, UNSURE if fits_other and self.other in text else ""
        if fits_other:
            self.against += 1
            return math.nan, MIXED
        if text.lstrip("+-").lower() == "inf":
            return math.nan, INFINITE
        return math.nan, FORMULA if text.startswith("=") else WORD
