"""Split an .xlsx workbook into cells."""

import contextlib
import io
import itertools
import re
import warnings
import zipfile
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import openpyxl

from .cells import COMMENT, Stored, check_size
from .table import TOP_ROWS, Block, Row, Table

BLOCK_ROWS = 5000


@contextlib.contextmanager
def _unless_damaged() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and the like
            yield
    except Exception:  # zip, XML and openpyxl each have their own errors, by the dozen
        raise ValueError("this is not an .xlsx workbook, or it is damaged") from None


class Workbook:
    """A formula and its saved value have to be read separately."""

    def __init__(self, path: Path) -> None:
        self.data = path.read_bytes()
        with _unless_damaged():
            size = sum(
                part.file_size for part in zipfile.ZipFile(io.BytesIO(self.data)).filelist
            )
        check_size(size)
        with _unless_damaged():
            self.typed = self._load(saved=False)
            self.sheets = [Worksheet(self, sheet.title) for sheet in self.typed.worksheets]

    @cached_property
    def saved(self) -> Any:
        """The workbook with each formula's value in its place."""
        return self._load(saved=True)

    def _load(self, saved: bool) -> Any:
        book = openpyxl.load_workbook(io.BytesIO(self.data), read_only=True, data_only=saved)
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # some programs state too small a size
        return book

    def rows(self, name: str, first: int, last: int | None) -> Iterator[Row]:
        """Yield a sheet's rows. A formula with no saved value stays as its text."""
        saved = None
        for number, cells in enumerate(self.typed[name].iter_rows(first, last), first):
            if saved is None and any(cell.data_type == "f" for cell in cells):
                saved = self.saved[name].iter_rows(number, last)
            values = (
                typed.value if cell.value is None and cell.data_type != "str" else cell.value
                for typed, cell in zip(cells, next(saved) if saved else cells, strict=True)
            )
            yield Row(number, list(map(_text, values)))


class Worksheet:
    """One sheet of a workbook."""

    separator, aligned = "", False

    def __init__(self, book: Workbook, name: str) -> None:
        self.book, self.name = book, name
        self.top = list(itertools.islice(book.rows(name, 1, None), TOP_ROWS))

    def blocks(self, table: Table, columns: list[int], last: int | None) -> Iterator[Block]:
        """Yield the rows that have something under the header."""
        rows = self.book.rows(self.name, table.first_row, last)
        while True:
            with _unless_damaged():
                some = list(itertools.islice(rows, BLOCK_ROWS))
            if not some:
                return
            block = Block([], [])
            for row in (row for row in some if any(row.cells[: table.width])):
                if re.match(rf"{COMMENT}(?!\d)", row.cells[0]):
                    block.comments.append(row._replace(comment=True))
                else:
                    block.readings.append(row)
            yield block


def _text(value: object) -> str:
    if type(value) in (float, int):
        return Stored(value)
    return "" if value is None else str(value).strip()
