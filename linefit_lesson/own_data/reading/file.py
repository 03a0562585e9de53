"""Open a file, and choose among the tables that it might hold."""

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from numbers import Integral
from os import PathLike
from pathlib import Path

from . import columns, text
from .cells import check_size, short
from .layout import find_table
from .lines import Lines
from .table import TOP_ROWS, Sheet, Table, key


class NoFile(FileNotFoundError, ValueError):
    """A missing file, to be caught with the reader's other refusals or on its own."""


class File:
    """A text file or a workbook. Every refusal begins with the file's name."""

    def __init__(self, path: str | PathLike[str]) -> None:
        self.path, self.is_utf_8 = Path(path), True
        self.name = short(self.path.name, 80)
        self.sheets: Sequence[Sheet]
        with self._named():
            suffix = self.path.suffix.lower()
            check_size(self.path.stat().st_size)
            if suffix in (".xls", ".ods", ".numbers"):
                raise ValueError(f"{suffix} files cannot be read; save it as .xlsx or CSV")
            if suffix in (".xlsx", ".xlsm"):
                from .workbook import Workbook  # openpyxl takes a moment to load

                self.sheets = Workbook(self.path).sheets
            else:
                lines = Lines(self.path)
                self.sheets, self.is_utf_8 = text.sheets(lines), lines.encoding == "utf-8"
        self.sheet_names = [sheet.name for sheet in self.sheets if sheet.name]

    def table(self, names: Sequence[str], sheet: str | None, header_row: int | None) -> Table:
        """Return the table that has these names; or with none, the likeliest."""
        with self._named():
            _check_row("header_row", header_row, 0)
            sheets = [s for s in self._chosen(sheet) if len(s.top) >= (header_row or 0)]
            if not sheets:
                raise ValueError(f"row {header_row} is past the end, or past row {TOP_ROWS}")
            tables = [find_table(s, names, header_row) for s in sheets]

            def rank(table: Table) -> tuple[object, ...]:
                found = [table.find(name) is not None for name in names]
                return all(found), table.merit.is_table, sum(found), table.merit

            best = max(tables, key=rank)
            if absent := [name for name in names if best.find(name) is None]:
                raise self._absent(absent, best)
            rivals = [t.sheet.name for t in tables if t.sheet.name and names and rank(t)[0]]
            if len(rivals) > 1:
                raise ValueError(
                    f"sheets {_listed(rivals)} all have these columns; "
                    f"choose one, as with sheet={short(rivals[0])!r}"
                )
            return best

    def read(
        self,
        names: Sequence[str],
        sheet: str | None = None,
        header_row: int | None = None,
        last_row: int | None = None,
    ) -> columns.Columns:
        """Read the named columns, and stop before any closing summary."""
        table = self.table(names, sheet, header_row)
        with self._named():
            _check_row("last_row", last_row, table.first_row)
            return columns.read(table, names, last_row)

    def _chosen(self, name: str | None) -> Sequence[Sheet]:
        if name is None:
            return self.sheets
        if not self.sheet_names:
            raise ValueError("a text file has no sheets")
        if chosen := [sheet for sheet in self.sheets if key(sheet.name) == key(str(name))]:
            return chosen
        raise ValueError(
            f"no sheet is named {short(name)!r}; they are {_listed(self.sheet_names)}"
        )

    def _absent(self, absent: list[str], best: Table) -> ValueError:
        header = best.sheet.top[best.header_row - 1].cells if best.header_row else []
        why = f"no column is named {_listed(absent)}"
        if repeated := [name for name in absent if key(name) in map(key, header)]:
            why = f"the name {_listed(repeated)} is repeated in row {best.header_row}"
        why += "" if header else "; no header was found"
        why += f"; the names are {_listed(best.columns)}" if best.columns else ""
        why += "" if self.is_utf_8 else "; if letters look wrong, save the file as UTF-8"
        return ValueError(why)

    @contextlib.contextmanager
    def _named(self) -> Iterator[None]:
        try:
            yield
        except FileNotFoundError:
            folder = short(self.path.absolute().parent, 120)
            raise NoFile(f"{self.name}: there is no such file in {folder}") from None
        except OSError as error:
            raise ValueError(f"{self.name}: it cannot be opened ({error.strerror})") from None
        except ValueError as error:
            raise ValueError(f"{self.name}: {error}") from None


def _check_row(name: str, row: object, least: int) -> None:
    if row is not None and not (isinstance(row, Integral) and int(row) >= least):
        raise ValueError(f"{name} must be a whole number, {least} or more, not {short(row)}")


def _listed(names: Iterable[str]) -> str:
    quoted = [repr(short(name)) for name in names]
    return ", ".join(quoted[:10]) + f" and {len(quoted) - 10:,} more" * (len(quoted) > 10)
