"""Turn cells into numbers, and refuse any that could be read in two ways."""

import numpy as np
import pandas as pd

from ..fitting.inputs import Array
from .header import MISSING, Header

_NUMBER = (
    r"[-+]?(?:(?:\d+|[1-9]\d{{0,2}}(?:[{0} ]\d{{3}})+)(?:[{1}]\d*)?|[{1}]\d+)(?:[eE][-+]?\d+)?"
)
WITH_POINT, WITH_COMMA = _NUMBER.format(",", "."), _NUMBER.format(".", ",")
TOTALS = {"total", "totals", "grand total", "sum", "mean", "average", "median", "sd", "stdev"}
TYPOGRAPHY = str.maketrans({"−": "-", "\u00a0": " ", "\u202f": " ", "\u2009": " "})


def from_cells(cells: pd.DataFrame, header: Header) -> tuple[Array, ...]:
    """Return the wanted columns as floats, less the rows whose every cell is empty."""
    blank = cells.select_dtypes("number").isna().to_numpy().all(axis=1)
    for _, words in cells.select_dtypes(exclude="number").items():
        blank[blank] = [pd.isna(word) or not str(word).strip() for word in words[blank]]
    if blank.all():
        raise ValueError(f"there are no data under the header in row {header.row + 1}")
    filled = cells[~blank] if blank.any() else cells
    _refuse_totals(filled.tail(20))
    return tuple(_floats(filled[i], header.names[i], header.decimal) for i in header.wanted)


def _refuse_totals(last_rows: pd.DataFrame) -> None:
    """A row of totals under the data would pass for one more point."""
    for _, column in last_rows.select_dtypes(exclude="number").items():
        labels = column.astype(str).str.strip(" :").str.lower()
        # A word that recurs is a category, like "average" between "low" and "high".
        totals = labels[labels.isin(TOTALS) & ~labels.duplicated(keep=False)]
        if len(totals) and labels.iloc[-1] in TOTALS:
            row = totals.index[0]
            raise ValueError(
                f"row {row}, {column[row]!r}, looks like a summary and not a reading; "
                "delete or rename that row"
            )


def _floats(column: pd.Series, name: str, usual_decimal: str) -> Array:
    def refuse(bad: pd.Series, why: str) -> None:
        if bad.any():
            row = bad.idxmax()
            raise ValueError(f"row {row}, column {name!r}: {str(column[row])!r} {why}")

    if column.dtype.kind in "fiu":
        values = column.astype(float)
    else:
        stored = column.map(type).isin([float, int]) | column.isna()  # numbers in a workbook
        values = column.astype(object).where(stored).astype(float)
        text = column[~stored].astype(str).str.translate(TYPOGRAPHY).str.strip()
        text = text[~text.str.lower().isin(MISSING)]
        refuse(text.str.startswith("="), "is a formula with no saved value")
        point, comma = text.str.fullmatch(WITH_POINT), text.str.fullmatch(WITH_COMMA)
        refuse(~point & ~comma, "is not a number")
        if not point.all() and not comma.all():
            rarer = ~point if point.sum() >= comma.sum() else ~comma
            refuse(rarer, "is in a column that mixes decimal points and decimal commas")
        if point.all() and comma.all():  # nothing in the column settles it
            odd, usual = (".", "comma") if usual_decimal == "," else (",", "point")
            refuse(
                text.str.contains(odd, regex=False),
                f"could be a decimal or thousands; use a decimal {usual} and no other mark",
            )
        decimal_comma = comma.all() and (usual_decimal == "," or not point.all())
        marks = {".": None, ",": ".", " ": None} if decimal_comma else {",": None, " ": None}
        values[text.index] = text.str.translate(str.maketrans(marks)).astype(float)
    refuse(np.isinf(values), "is not a finite number")
    return np.array(values, dtype=np.float64)
