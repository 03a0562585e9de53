"""Turn a column's cells into numbers, and find any that could be read in two ways."""

import math
import re

import numpy as np

from ...fitting.inputs import Array
from ..wording import short
from .cells import MISSING, TYPOGRAPHY, WITH_COMMA, WITH_POINT, Percentage, Stored
from .table import Row, cell_at

GRAMMAR = {".": re.compile(WITH_POINT).fullmatch, ",": re.compile(WITH_COMMA).fullmatch}
MOST_FAULTS = 50  # This many cells are noted, for each kind of fault.

WORD = "is not a number"
FORMULA = "is a formula with no saved value"
INFINITE = "is not a finite number"
PERCENTAGE = (
    "is a percentage; a column must hold plain numbers, with errors in their readings' units"
)
MIXED = "is in a column that mixes decimal points and decimal commas"
UNSURE = "could be a decimal or thousands; use a decimal {} and no other mark"


class Column:
    """Collects one column, with this decimal mark. A bad cell becomes NaN."""

    def __init__(self, index: int, mark: str) -> None:
        self.index = index
        self.mark = mark
        self.other = "," if mark == "." else "."
        self.support = 0  # So many cells are numbers only with this mark.
        self.against = 0  # So many are numbers only with the other.
        self.has_percentages = False
        self._bad_cells: dict[str, dict[int, str]] = {}  # These are by fault, and then by row.
        self._to_python = str.maketrans(mark, ".", self.other + " '’")
        self._bytes = bytearray()  # These grow in place, where an array would be copied.

    @property
    def values(self) -> Array:
        """The numbers so far."""
        return np.frombuffer(self._bytes)

    def faults(self) -> dict[int, str]:
        """Say what is wrong, by row. 1,234 is in doubt only if no other cell settles it."""
        mark_name = "point" if self.mark == "." else "comma"
        faults = {}
        for why, cells in self._bad_cells.items():
            if why != UNSURE or not self.support:
                for row, cell in cells.items():
                    faults[row] = f"{short(cell)!r} {why.format(mark_name)}"
        return faults

    def is_hopeless(self) -> bool:
        """Tell whether so many cells are bad, with either mark, that we need not read on."""
        kinds = WORD, FORMULA, INFINITE, PERCENTAGE
        return any(len(self._bad_cells.get(why, ())) >= MOST_FAULTS for why in kinds)

    def extend(self, values: Array) -> None:
        """Add numbers that have been read already."""
        self._bytes.extend(np.ascontiguousarray(values).data)

    def read(self, rows: list[Row]) -> None:
        """Add the numbers in these rows."""
        values = []
        for number, cells, _ in rows:
            cell = cell_at(cells, self.index)
            value, why = self._parse(cell)
            values.append(value)
            if why and len(self._bad_cells.setdefault(why, {})) < MOST_FAULTS:
                self._bad_cells[why][number] = cell
        self.extend(np.array(values))

    def _parse(self, cell: str) -> tuple[float, str]:
        """Return a cell's number, and what is wrong with it, if anything."""
        if cell in MISSING:
            return math.nan, ""
        if isinstance(cell, Stored):
            self.has_percentages |= isinstance(cell, Percentage)
            return float(cell), ""
        text = cell if cell.isascii() else cell.translate(TYPOGRAPHY)
        fits = GRAMMAR[self.mark](text)
        fits_the_other = GRAMMAR[self.other](text)
        if not fits:
            if not fits_the_other:
                return math.nan, _why_no_number(text)
            self.against += 1
            return math.nan, MIXED

        value = float(text.translate(self._to_python))
        if math.isinf(value):
            return math.nan, INFINITE
        if not fits_the_other:
            self.support += 1
        elif self.other in text:
            return value, UNSURE
        return value, ""


def _why_no_number(text: str) -> str:
    if text.lstrip("+-").lower() == "inf":
        return INFINITE
    if text.startswith("="):
        return FORMULA
    return PERCENTAGE if re.fullmatch(r"[-+\d.,]+ ?%", text) else WORD
