"""Turn cells into numbers, and find any that could be read in two ways."""

import numpy as np
import pandas as pd

from ..fitting.inputs import Array
from .cells import MISSING, TYPOGRAPHY, WITH_COMMA, WITH_POINT, short


def floats(column: pd.Series, usual_decimal: str) -> tuple[Array, dict[int, str]]:
    """Return the values, with NaN for a bad cell, and the first row that has each fault."""
    faults: dict[int, str] = {}

    def refuse(bad: pd.Series, why: str) -> None:
        if bad.any():
            faults.setdefault(row := bad.idxmax(), f"{short(column[row])!r} {why}")

    if column.dtype.kind in "fiu":
        result = column.to_numpy(np.float64)
    else:
        stored = column.map(type).isin([float, int]) | column.isna()  # numbers in a workbook
        values = column.astype(object).where(stored).astype(float)
        text = column[~stored].astype(str).str.translate(TYPOGRAPHY).str.strip()
        text = text[~text.isin(MISSING)]
        point, comma = text.str.fullmatch(WITH_POINT), text.str.fullmatch(WITH_COMMA)
        if not (either := point | comma).all():
            refuse(text[~either].str.startswith("="), "is a formula with no saved value")
            refuse(~either, "is not a number")
            text, point, comma = text[either], point[either], comma[either]
        if point.sum() == comma.sum() == len(text):  # nothing in the column settles it
            odd, usual = (".", "comma") if usual_decimal == "," else (",", "point")
            refuse(
                text.str.contains(odd, regex=False),
                f"could be a decimal or thousands; use a decimal {usual} and no other mark",
            )
        has_comma = (comma.sum(), usual_decimal == ",") > (point.sum(), False)
        fine = comma if has_comma else point
        refuse(~fine, "is in a column that mixes decimal points and decimal commas")
        marks = str.maketrans(",", ".", ". '’") if has_comma else str.maketrans("", "", ", '’")
        values[text.index[fine]] = text[fine].str.translate(marks).astype(float)
        result = values.to_numpy(np.float64)
    if np.isinf(result).any():
        refuse(pd.Series(np.isinf(result), column.index), "is not a finite number")
    return result, faults
