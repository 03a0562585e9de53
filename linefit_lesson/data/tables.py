"""Split a text file or a workbook into the cells under its header."""

import csv
import io
import itertools
import re
import warnings
import zipfile
from collections.abc import Sequence
from pathlib import Path

import pandas as pd
from bs4.dammit import UnicodeDammit

from .header import MISSING, SEARCHED_ROWS, Header, Rows, find_header, is_number

LIMIT_MB = 250
TOP_BYTES = 2**17
# In aligned columns, cells end at two spaces if a name holds a space, or else at one.
GAPS = {"  ": re.compile(r"\S+(?: \S+)*"), " ": re.compile(r'"[^"]*"|\S+')}
SEPARATORS = ["\t", ";", ",", *GAPS]


def open_table(path: Path) -> "Text | Workbook":
    """Open a file as the kind of table that its name says it is."""
    _check_size(path.stat().st_size)
    if path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise ValueError(f"{path.suffix} files cannot be read; save it as .xlsx or CSV")
    return Workbook(path) if path.suffix.lower() == ".xlsx" else Text(path)


class Text:
    """A file whose cells are set apart by tabs, semicolons, commas or spaces."""

    def __init__(self, path: Path) -> None:
        # Only the top is read here, so that pandas can read the rest at full speed.
        with path.open("rb") as file:
            top = file.read(TOP_BYTES)
        if len(top) == TOP_BYTES:
            top = top.rpartition(b"\n")[0] or top  # whole lines
        decoded = UnicodeDammit(top, user_encodings=["utf-8", "cp1252"])
        self.path, self.top = path, decoded.unicode_markup or ""
        self.encoding = decoded.original_encoding or "utf-8"
        if "\0" in self.top:
            raise ValueError("this is not readable text; save it as CSV (UTF-8) or .xlsx")

    def top_rows(self) -> dict[str, Rows]:
        """Return the first rows, split by each separator in turn."""
        lines = list(itertools.islice(io.StringIO(self.top, newline=None), SEARCHED_ROWS))
        return {way: _split(lines, way) for way in SEPARATORS}

    def cells(self, names: Sequence[str]) -> tuple[pd.DataFrame, Header]:
        """Return the cells under the header, indexed by row number."""
        # Another separator may find the names in a title, or in a note among the data.
        by_row = {h.row: h for h in reversed(find_header(self.top_rows(), names))}
        rows = [row for row, header in by_row.items() if header.has_numbers]
        header = by_row[min(rows) if rows else max(by_row)]
        if header.way not in GAPS:
            return _delimited(self.path, self.encoding, header), header
        with self.path.open(encoding=self.encoding, errors="replace") as file:
            return _aligned(list(file)[header.first_data_row :], header), header


class Workbook:
    """An .xlsx file."""

    def __init__(self, path: Path) -> None:
        import openpyxl

        try:
            with zipfile.ZipFile(path) as packed:
                _check_size(sum(part.file_size for part in packed.infolist()))
            # A formula's saved value and the formula itself have to be read separately.
            self.values, self.formulas = (
                openpyxl.load_workbook(io.BytesIO(path.read_bytes()), True, data_only=values)
                for values in (True, False)
            )
        except (zipfile.BadZipFile, KeyError, SyntaxError):
            raise ValueError("this is not an .xlsx workbook, or it is damaged") from None
        for sheet in self.values.worksheets + self.formulas.worksheets:
            sheet.reset_dimensions()  # some programs state too small a size

    def top_rows(self) -> dict[str, Rows]:
        """Return the first rows of each sheet, as text."""
        return {
            sheet.title: [
                ["" if value is None else str(value).strip() for value in row]
                for row in itertools.islice(sheet.values, SEARCHED_ROWS)
            ]
            for sheet in self.values.worksheets
        }

    def cells(self, names: Sequence[str]) -> tuple[pd.DataFrame, Header]:
        """Return the cells under the header, indexed by row number."""
        header, *others = find_header(self.top_rows(), names)
        if others:
            raise ValueError(
                f"sheets {header.way!r} and {others[0].way!r} both have these columns; "
                "save the one you want as a file of its own"
            )
        start = header.first_data_row + 1
        saved = self.values[header.way].iter_rows(min_row=start)
        typed = self.formulas[header.way].iter_rows(min_row=start, values_only=True)
        rows = [
            # A formula with no saved value stays as its text, and is refused as a word.
            [
                source if cell.value is None and cell.data_type != "str" else cell.value
                for cell, source in zip(cells, sources, strict=True)
            ]
            for cells, sources in zip(saved, typed, strict=True)
        ]
        return _frame(rows, header), header


def _check_size(size: int) -> None:
    if size > LIMIT_MB * 10**6:
        raise ValueError(f"it holds {size / 10**6:.0f} MB, and the limit is {LIMIT_MB} MB")


def _split(lines: list[str], way: str) -> Rows:
    if way in GAPS:
        return [[cell.strip('"') for cell in GAPS[way].findall(line)] for line in lines]
    try:
        rows = csv.reader(lines, delimiter=way, skipinitialspace=True)
        return [[cell.strip() for cell in row] for row in rows]
    except csv.Error:  # a cell of absurd length: this is not the separator
        return []


def _delimited(path: Path, encoding: str, header: Header) -> pd.DataFrame:
    width = len(header.names)
    too_long = f"has more cells than the header's {width}"
    if header.way == ",":
        too_long += "; with decimal commas, the cells need semicolons between them"
    try:
        with warnings.catch_warnings(action="ignore"):  # of mixed types, which we handle
            frame = pd.read_csv(
                path,
                encoding=encoding,
                encoding_errors="replace",  # harmless in a note, and refused in a number
                sep=header.way,
                decimal=header.decimal,
                skiprows=header.first_data_row,
                names=range(width + 1),  # one more, to catch a cell too many
                index_col=False,
                na_values=[""],
                keep_default_na=False,
                skip_blank_lines=False,
                skipinitialspace=True,
            )
    except pd.errors.ParserError as error:
        if line := re.search(r"in line (\d+)", str(error)):
            raise ValueError(f"row {line[1]} {too_long}") from None
        if row := re.search(r"string starting at row (\d+)", str(error)):
            raise ValueError(f"row {int(row[1]) + 1} has an unclosed quote") from None
        raise
    frame.index += header.first_data_row + 1
    if (extra := frame.pop(width).first_valid_index()) is not None:
        raise ValueError(f"row {extra} {too_long}")
    return frame


def _aligned(lines: list[str], header: Header) -> pd.DataFrame:
    rows = _split(lines, header.way)
    width = len(header.names)
    for i, line in enumerate(lines):
        # A wide number can close a wide gap. A gap inside a word is not a gap.
        if len(rows[i]) != width and all(
            is_number(c) or c.lower() in MISSING for c in line.split()
        ):
            rows[i] = line.split()
    if header.names[0] == "#" and all(len(row) != width for row in rows):
        rows = [[""] * bool(row) + row for row in rows]  # "# x y" is a header in a comment
    for number, row in enumerate(rows, header.first_data_row + 1):
        if row and len(row) != width:
            raise ValueError(
                f"row {number} does not have the header's {width} cells; "
                "in aligned columns, write NA for a missing one"
            )
    return _frame(rows, header)


def _frame(rows: Sequence[Sequence[object]], header: Header) -> pd.DataFrame:
    width = len(header.names)
    frame = pd.DataFrame([[*row, *[None] * width][:width] for row in rows], dtype=object)
    frame.index += header.first_data_row + 1
    return frame
