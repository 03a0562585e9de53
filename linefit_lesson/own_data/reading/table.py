"""The one description of a table, which the menus, the preview and `read_columns` all use."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol
from unicodedata import normalize

from ...fitting.inputs import Array

TOP_ROWS = 500  # the header must be among these
TAIL_ROWS = 30  # that are kept, to judge the last ones by
MOST_NOTED = 20  # comments that are kept, to show what was left out


class Row(NamedTuple):
    """A row's cells as text. Rows count from 1, and columns from 0."""

    number: int
    cells: list[str]
    comment: bool = False


class Block(NamedTuple):
    """Some of a table's rows, less any blank ones."""

    readings: list[Row]  # only the last few, if the shortcut has given their `values`
    comments: list[Row]
    values: list[Array] | None = None


class Sheet(Protocol):
    """Rows of cells: a workbook's sheet, or a text file split in one way."""

    name: str
    top: list[Row]
    separator: str  # empty in a workbook
    aligned: bool  # whether the cells are set apart by spaces, so that none can be empty

    def blocks(self, table: "Table", columns: list[int], last: int | None) -> Iterator[Block]:
        """Yield the rows a little at a time, which bounds the memory that they need."""


class Merit(NamedTuple):
    """How well a file falls into a table, beside other ways of splitting it. More is better."""

    is_table: bool  # it fits, under a header of two names or more
    fits: bool  # the rows line up, and have two columns of numbers or nothing else
    numbers: int  # counted only for want of a table, as a wrong split can make more of them
    tidiness: int  # less for words among the numbers, or units as names. Sheets go by order


class Table(NamedTuple):
    """Where the readings are."""

    sheet: Sheet
    header_row: int  # 0 if there is none
    first_row: int
    width: int
    columns: dict[str, int]  # by name
    numeric: list[int]  # the columns that have numbers
    decimal: str  # how to read 1,234 or 1.234 when its column does not settle it
    merit: Merit

    def find(self, name: str) -> int | None:
        """Return a name's column. Letter case counts only where it tells t from T."""
        alike = {known: i for known, i in self.columns.items() if key(known) == key(name)}
        return alike.get(name.strip(), next(iter(alike.values())) if len(alike) == 1 else None)


def key(name: str) -> str:
    """Return a name as it is compared."""
    return " ".join(normalize("NFC", name).removeprefix("#").split()).casefold()
