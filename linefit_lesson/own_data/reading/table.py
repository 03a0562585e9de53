"""The one description of a table, which the menus, the preview and `read_columns` all use."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple, Protocol
from unicodedata import normalize

from ...fitting.inputs import Array

TOP_ROWS = 500  # The header must be among these.
TAIL_ROWS = 30  # This many of the last rows are kept as text, to judge the end of a table by.


class Row(NamedTuple):
    """A row's cells as text. Rows count from 1, and columns from 0."""

    number: int
    cells: list[str]
    comment: bool = False


class Request(NamedTuple):
    """Which columns to read, and which rows to leave out."""

    columns: list[int]
    last_row: int | None
    skip_rows: Collection[int]


class Block(NamedTuple):
    """Some of a table's rows, less any blank ones.

    If the shortcut has given the readings' `values`, then `rows` holds only the last few,
    and any that may have a summary's word.
    """

    numbers: Sequence[int]  # These are the numbers of all the readings.
    rows: list[Row]
    left_out: list[Row]  # These are the comments, and the rows that were to be skipped.
    values: list[Array] | None = None


class Sheet(Protocol):
    """Rows of cells: a workbook's sheet, or a text file split in one way."""

    name: str
    top: list[Row]
    separator: str  # This is empty in a workbook.
    aligned: bool  # Spaces set the cells apart, so that none can be empty.

    def blocks(self, table: "Table", request: Request) -> Iterator[Block]:
        """Yield the rows a little at a time, which bounds the memory that they need."""


class Merit(NamedTuple):
    """How well a file falls into a table, beside other ways of splitting it.

    More is better, and an earlier field counts before a later one.
    """

    is_table: bool  # It fits, under a header of two names or more.
    fits: bool  # The rows line up, and have two columns of numbers or nothing else.
    numbers: (
        int  # This counts only if there is no table, as a wrong split can make more numbers.
    )
    tidiness: (
        int  # This is lower if words stand among the numbers, or the names look like units.
    )


class Table(NamedTuple):
    """Where the readings are."""

    sheet: Sheet
    header_row: int  # This is 0 if there is no header.
    first_row: int
    width: int
    columns: dict[str, int]
    numeric: list[int]  # These columns hold mostly numbers.
    decimal: str  # This says how to read 1,234 or 1.234, when its column does not settle it.
    merit: Merit

    def find(self, name: str) -> int | None:
        """Return a name's column. Letter case counts only where it tells t from T."""
        if name.strip() in self.columns:
            return self.columns[name.strip()]
        alike = [i for known, i in self.columns.items() if key(known) == key(name)]
        return alike[0] if len(alike) == 1 else None


def key(name: str) -> str:
    """Return a name as it is compared."""
    return " ".join(normalize("NFC", name).removeprefix("#").split()).casefold()


def cell_at(cells: list[str], column: int) -> str:
    """Return a cell. A row may end before its last cells, if they are empty."""
    return cells[column] if column < len(cells) else ""
