"""Read columns of numbers from a file as people really save it."""

from os import PathLike
from pathlib import Path

from ..fitting.inputs import Array


def read_columns(path: str | PathLike[str], *names: str) -> tuple[Array, ...]:
    """Return one float array for each named column of a CSV, text or .xlsx file.

    Parameters
    ----------
    path : str or path
        The file. Titles, comments, a row of units and blank rows are passed over.
    *names : str
        Column names, in any letter case.

    Returns
    -------
    tuple of ndarray
        An empty or "NA" cell is NaN. Anything else that is not plainly a number
        raises a `ValueError` that names its row.

    Examples
    --------
    >>> from linefit_lesson.data import data_file
    >>> x, y = read_columns(data_file("peak_flow.csv"), "Wright_1", "Mini_1")
    >>> y[:3]
    array([512., 430., 520.])
    """
    from . import numbers, tables  # these load pandas, which takes a moment

    if not names or not all(isinstance(name, str) and name.strip() for name in names):
        raise ValueError('name the columns one by one: read_columns("meters.csv", "x", "y")')
    try:
        cells, header = tables.open_table(Path(path)).cells(names)
        return numbers.from_cells(cells, header)
    except ValueError as error:
        raise ValueError(f"{Path(path).name}: {error}") from None


def column_names(path: str | PathLike[str]) -> list[str]:
    """Return the names that `read_columns` may be able to find in this file."""
    from . import header, tables

    return header.likely_names(tables.open_table(Path(path)).top_rows())
