"""Read columns of numbers from a file as people really save it.

`lines.py` and `text.py`, or else `workbook.py`, split a file into rows of cells. `layout.py`
finds the table among them, and `columns.py` reads it, with `numbers.py`. `strays.py` notices
any row that is unlike the rest. `table.py` holds what passes between them.
"""

from collections.abc import Iterable
from os import PathLike

from ...fitting.inputs import Array


def read_columns(
    path: str | PathLike[str],
    *names: str,
    sheet: str | None = None,
    header_row: int | None = None,
    last_row: int | None = None,
    skip_rows: Iterable[int] | None = None,
) -> tuple[Array, ...]:
    """Return one float array for each named column of a CSV, text or .xlsx file.

    Parameters
    ----------
    path : str or path
        The file. Titles, comments, units and blank rows are passed over.
    *names : str
        Column names, in any letter case. With no header they are "column 1" and so on.
    sheet : str, optional
        The sheet of a workbook.
    header_row, last_row : int, optional
        The row of names, or 0 for none; and the last row of readings. Rows count from 1.
    skip_rows : list of int, optional
        Rows to leave out. Given, even empty, it also says that every other row is a reading.

    Returns
    -------
    tuple of ndarray
        An empty or "NA" cell is NaN. Anything else that is not plainly a number, and
        a row that is unlike the rest, such as a total, raises a `ValueError` that names it.

    Examples
    --------
    >>> from linefit_lesson.data import data_file
    >>> x, y = read_columns(data_file("peak_flow.csv"), "Wright_1", "Mini_1", last_row=4)
    >>> y
    array([512., 430., 520.])
    """
    from .file import File  # This loads Beautiful Soup, which takes a moment.

    if not names or not all(isinstance(name, str) and name.strip() for name in names):
        raise ValueError('name the columns one by one: read_columns("meters.csv", "x", "y")')
    if isinstance(skip_rows, str) or not isinstance(skip_rows, Iterable | None):
        raise ValueError(f"skip_rows must be a list of rows, like [2, 9], not {skip_rows!r}")
    file = File(path)
    skipped = None if skip_rows is None else list(skip_rows)
    read = file.read(names, sheet, header_row, last_row, skipped)
    with file.named_in_refusals():
        read.require_no_doubt()
        read.require_no_fault()
    return read.values


def column_names(
    path: str | PathLike[str], sheet: str | None = None, header_row: int | None = None
) -> list[str]:
    """Return the names in the file's likeliest table, or in the one that you point to.

    Examples
    --------
    >>> from linefit_lesson.data import data_file
    >>> column_names(data_file("ferritin.csv"))
    ['old_lot', 'new_lot']
    """
    from .file import File

    return list(File(path).table((), sheet, header_row).columns)
