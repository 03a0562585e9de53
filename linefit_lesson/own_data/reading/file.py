"""Open a file, and choose among the tables that it might hold."""

import contextlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from numbers import Integral
from os import PathLike
from pathlib import Path

from ..wording import listed, short
from . import columns, text
from .cells import check_size
from .layout import find_table
from .lines import Lines
from .refusal import Cure, NoFile, Refusal
from .table import TOP_ROWS, Sheet, Table, key


class File:
    """A text file or a workbook. Every refusal has the file's name."""

    def __init__(self, path: str | PathLike[str]) -> None:
        self.path = Path(path)
        self.name = short(self.path.name, 80)
        self._is_utf_8 = True
        with self.named_in_refusals():
            self.sheets = self._open()
        self.sheet_names = [sheet.name for sheet in self.sheets if sheet.name]

    def _open(self) -> Sequence[Sheet]:
        suffix = self.path.suffix.lower()
        check_size(self.path.stat().st_size)
        if suffix in (".xls", ".ods", ".numbers"):
            raise Refusal(f"{suffix} files cannot be read; save it as .xlsx or CSV")
        if suffix in (".xlsx", ".xlsm"):
            from .workbook import Workbook  # openpyxl takes a moment to load.

            return Workbook(self.path).sheets
        lines = Lines(self.path)
        self._is_utf_8 = lines.encoding == "utf-8"
        return text.sheets(lines)

    def table(self, names: Sequence[str], sheet: str | None, header_row: int | None) -> Table:
        """Return the table that has these names; or with none, the likeliest."""

        def rank(table: Table) -> tuple[object, ...]:
            found = [table.find(name) is not None for name in names]
            return all(found), table.merit.is_table, sum(found), table.merit

        with self.named_in_refusals():
            _require_a_row("the header row", header_row, 0)
            sheets = [s for s in self._chosen(sheet) if len(s.top) >= (header_row or 0)]
            if not sheets:
                raise Refusal(f"row {header_row} is past the end, or past row {TOP_ROWS}")
            tables = [find_table(sheet, names, header_row) for sheet in sheets]
            best = max(tables, key=rank)
            self._require_columns(names, best)
            rivals = [
                table.sheet.name for table in tables if None not in map(table.find, names)
            ]
            if names and self.sheet_names and len(rivals) > 1:
                cure = Cure("sheet", short(rivals[0]), "or another of them")
                raise Refusal(f"sheets {_quoted(rivals)} all have these columns", cures=(cure,))
            return best

    def read(
        self,
        names: Sequence[str],
        sheet: str | None = None,
        header_row: int | None = None,
        last_row: int | None = None,
        skip_rows: Collection[int] | None = None,
    ) -> columns.Columns:
        """Read the named columns, and note any rows that are doubtful or cannot be read."""
        table = self.table(names, sheet, header_row)
        with self.named_in_refusals():
            _require_a_row("the last row", last_row, table.first_row)
            for row in skip_rows or ():
                _require_a_row("a row to skip", row, 1)
            read = columns.read(table, names, last_row, skip_rows)
        if header_row == 0:  # The user has said that the first row holds no names.
            read.doubts.pop(1, None)
        return read

    def _chosen(self, name: str | None) -> Sequence[Sheet]:
        if name is None:
            return self.sheets
        if not self.sheet_names:
            raise Refusal("a text file has no sheets")
        chosen = [sheet for sheet in self.sheets if key(sheet.name) == key(str(name))]
        if not chosen:
            raise Refusal(
                f"no sheet is named {short(name)!r}; they are {_quoted(self.sheet_names)}"
            )
        return chosen

    def _require_columns(self, names: Sequence[str], table: Table) -> None:
        absent = [name for name in names if table.find(name) is None]
        if not absent:
            return
        header = table.sheet.top[table.header_row - 1].cells if table.header_row else []
        repeated = [name for name in absent if key(name) in map(key, header)]
        if repeated:
            clauses = [f"the name {_quoted(repeated)} is repeated in row {table.header_row}"]
        else:
            clauses = [f"no column is named {_quoted(absent)}"]
        if not header:
            clauses.append("no header was found")
        if table.columns:
            clauses.append(f"the names are {_quoted(table.columns)}")
        if not self._is_utf_8:
            clauses.append("if letters look wrong, save the file as UTF-8")
        raise Refusal("; ".join(clauses), column=absent[0])

    @contextlib.contextmanager
    def named_in_refusals(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            refusal.file = self.name
            raise refusal.with_traceback(None) from None
        except FileNotFoundError:
            folder = short(self.path.absolute().parent, 120)
            raise NoFile(f"there is no such file in {folder}", file=self.name) from None
        except OSError as error:
            raise Refusal(f"it cannot be opened ({error.strerror})", file=self.name) from None


def _require_a_row(what: str, row: object, least: int) -> None:
    if row is not None and not (isinstance(row, Integral) and int(row) >= least):
        raise Refusal(f"{what} must be a whole number, {least} or more, not {short(row)}")


def _quoted(names: Iterable[str]) -> str:
    return listed([repr(short(name)) for name in names])
