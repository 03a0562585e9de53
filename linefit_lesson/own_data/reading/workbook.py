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

from .cells import COMMENT, Percentage, Stored, check_size
from .refusal import Refusal
from .table import TOP_ROWS, Block, Request, Row, Table

BLOCK_ROWS = 5000


@contextlib.contextmanager
def _unless_damaged() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # They are about styles and the like.
            yield
    except Exception:  # Zip, XML and openpyxl each have their own errors, by the dozen.
        raise Refusal("this is not an .xlsx workbook, or it is damaged") from None


class Workbook:
    """A formula and its saved value have to be read separately."""

    def __init__(self, path: Path) -> None:
        self.data = path.read_bytes()
        with _unless_damaged():
            parts = zipfile.ZipFile(io.BytesIO(self.data)).filelist
        check_size(sum(part.file_size for part in parts))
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
            sheet.reset_dimensions()  # Some programs state too small a size.
        return book

    def rows(self, name: str, first: int, last: int | None) -> Iterator[Row]:
        """Yield a sheet's rows. A formula with no saved value stays as its text."""
        saved = None
        for number, cells in enumerate(self.typed[name].iter_rows(first, last), first):
            if saved is None and any(cell.data_type == "f" for cell in cells):
                saved = self.saved[name].iter_rows(number, last)
            results = next(saved) if saved else cells
            yield Row(number, list(map(_text, cells, results)))


class Worksheet:
    """One sheet of a workbook."""

    separator = ""
    aligned = False

    def __init__(self, book: Workbook, name: str) -> None:
        self.book = book
        self.name = name
        self.top = list(itertools.islice(book.rows(name, 1, None), TOP_ROWS))

    def blocks(self, table: Table, request: Request) -> Iterator[Block]:
        """Yield the rows that have something under the header."""
        rows = self.book.rows(self.name, table.first_row, request.last_row)
        while True:
            with _unless_damaged():
                some = list(itertools.islice(rows, BLOCK_ROWS))
            if not some:
                return
            readings, left_out = [], []
            for row in some:
                if not any(row.cells[: table.width]):
                    continue
                if re.match(rf"{COMMENT}(?!\d)", row.cells[0]):
                    left_out.append(row._replace(comment=True))
                elif row.number in request.skip_rows:
                    left_out.append(row)
                else:
                    readings.append(row)
            yield Block([row.number for row in readings], readings, left_out)


def _text(typed: Any, result: Any) -> str:
    """Return a cell's value as text, or its formula if that has no saved result."""
    has_no_result = result.value is None and result.data_type != "str"
    value = typed.value if has_no_result else result.value
    if type(value) in (float, int):
        return Percentage(value) if "%" in typed.number_format else Stored(value)
    return "" if value is None else str(value).strip()
