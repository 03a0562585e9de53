"""Read columns of numbers from a file as people really save it.

`lines.py` and `text.py`, or else `workbook.py`, split a file into rows of cells. `layout.py`
finds the table among them, and `columns.py` reads it, with `numbers.py` and `summary.py`.
`table.py` holds what passes between them.
"""

from os import PathLike

from ...fitting.inputs import Array


def read_columns(
    path: str | PathLike[str],
    *names: str,
    sheet: str | None = None,
    header_row: int | None = None,
    last_row: int | None = None,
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

    Returns
    -------
    tuple of ndarray
        An empty or "NA" cell is NaN. Anything else that is not plainly a number, and a
        closing row of totals or means, raises a `ValueError` that names its row.

    Examples
    --------
    >>> from linefit_lesson.data import data_file
    >>> x, y = read_columns(data_file("peak_flow.csv"), "Wright_1", "Mini_1", last_row=4)
    >>> y
    array([512., 430., 520.])
    """
    from .file import File  # this loads Beautiful Soup, which takes a moment

    if not names or not all(isinstance(name, str) and name.strip() for name in names):
        raise ValueError('name the columns one by one: read_columns("meters.csv", "x", "y")')
    file = File(path)
    read = file.read(names, sheet, header_row, last_row)
    if read.summary:
        raise ValueError(
            f"{file.name}: row {read.summary} looks like a summary of the rows above, and not "
            f"a reading; pass last_row={read.last_rows[-1]} to stop before it, or a later row "
            "to keep it"
        )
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
