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
import pandas as pd

from .cells import COMMENT, MISSING, TOP_ROWS, Row, check_size

BLOCK_CELLS = 200_000
NOTES_BESIDE = 8  # so many columns past the header's last may hold a row's label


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

    def rows(self, name: str, first: int, last: int | None) -> Iterator[list[Any]]:
        """Yield a sheet's rows. A formula with no saved value stays as its text."""
        saved = None
        for number, cells in enumerate(self.typed[name].iter_rows(first, last), first):
            if saved is None and any(cell.data_type == "f" for cell in cells):
                saved = self.saved[name].iter_rows(number, last)
            yield [
                typed.value if cell.value is None and cell.data_type != "str" else cell.value
                for typed, cell in zip(cells, next(saved) if saved else cells, strict=True)
            ]


class Worksheet:
    """One sheet of a workbook."""

    separator, aligned = "", False

    def __init__(self, book: Workbook, name: str) -> None:
        self.book, self.name = book, name
        rows = itertools.islice(book.rows(name, 1, None), TOP_ROWS)
        self.top = [Row(["" if v is None else str(v).strip() for v in row]) for row in rows]

    def blocks(
        self, first: int, last: int | None, width: int, decimal: str
    ) -> Iterator[tuple[pd.DataFrame, dict[int, str]]]:
        """Yield the rows that have something under the header."""
        rows, reach = (
            enumerate(self.book.rows(self.name, first, last), first),
            width + NOTES_BESIDE,
        )
        while True:
            with _unless_damaged():
                some = itertools.islice(rows, BLOCK_CELLS // reach + 1)
                block = {i: (row + [None] * reach)[:reach] for i, row in some}
            if not block:
                return
            kept, comments = {}, {}
            for i, row in block.items():
                row = [v.strip() or None if isinstance(v, str) else v for v in row]
                if isinstance(row[0], str) and re.match(rf"{COMMENT}(?!\d)", row[0]):
                    comments[i] = row[0]
                elif any(value is not None for value in row[:width]):
                    kept[i] = [None if value in MISSING else value for value in row]
            yield pd.DataFrame([*kept.values()], [*kept], range(reach), dtype=object), comments
