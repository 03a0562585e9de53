"""The CSV as a table. Rows and columns that are not ours are carried along."""

import csv
import io
from pathlib import Path

from bs4 import UnicodeDammit

from .master import Master
from .private import make_private, write_private
from .student import ADJUSTMENT, TOTAL

STUDENT, FILE, AUTOMATIC, NOTE, KEY = "student", "file", "automatic total", "note", "row key"

Line = list[str]


class Table:
    """Our cells are found by name: that of a part, or one of the constants."""

    def __init__(self, path: Path, master: Master) -> None:
        self.path = path
        self._saved = path.read_bytes() if path.exists() else b""
        header, self.lines = self._parse()

        required = {STUDENT: STUDENT, FILE: FILE}
        required |= {part.name: f"{part.name} (of {part.points:g})" for part in master.parts}
        required |= {AUTOMATIC: AUTOMATIC, NOTE: NOTE}
        optional = {
            TOTAL: f"total (of {master.total:g})",
            ADJUSTMENT: "adjustment to total",
            KEY: KEY,
        }
        header = header or list(required.values())
        header += [""] * (max(map(len, self.lines), default=0) - len(header))
        self.had_keys = KEY in header

        self.columns: dict[str, int] = {}
        for name, title in (required | optional).items():
            titles = [_without_points(cell) for cell in header]
            if _without_points(title) in titles:
                self.columns[name] = titles.index(_without_points(title))
                header[self.columns[name]] = title  # A part may have been given other points.
            elif name in optional:
                self.columns[name] = len(header)
                header.append(title)
            else:
                raise ValueError(
                    f"{path} may hold your marks, but has no column “{title}”. "
                    "Give the --master that it was made with, or name another --output"
                )
        self._header = header
        for line in self.lines:
            line += [""] * (len(header) - len(line))

    def _parse(self) -> tuple[Line, list[Line]]:
        decoded = UnicodeDammit(self._saved or b"\n", user_encodings=["utf-8", "windows-1252"])
        text = (decoded.unicode_markup or "").lstrip()
        # A spreadsheet program saves with the separator of its own country.
        self._separator = max(",;\t", key=text.partition("\n")[0].count)
        reader = csv.reader(
            io.StringIO(text, newline=""), delimiter=self._separator, strict=True
        )
        try:
            header, *lines = list(reader) or [[]]
        except csv.Error as error:
            where = f"{self.path} has a misplaced quotation mark, by line {reader.line_num}"
            raise ValueError(f"{where} ({error})") from None
        return header, lines

    def get(self, line: Line, name: str) -> str:
        return line[self.columns[name]].strip()

    def put(self, line: Line, name: str, text: str) -> None:
        line[self.columns[name]] = text

    def added_cells(self, line: Line) -> list[str]:
        """Return the cells of the lecturer's own columns."""
        ours = set(self.columns.values())
        return [cell.strip() for i, cell in enumerate(line) if i not in ours]

    def add_line(self) -> Line:
        self.lines.append([""] * len(self._header))
        return self.lines[-1]

    def number(self, points: float | None) -> str:
        """Write points as the lecturer's spreadsheet program does."""
        text = "" if points is None else f"{points:g}"
        return text.replace(".", ",") if self._separator == ";" else text

    def save(self) -> None:
        file = io.StringIO()
        writer = csv.writer(file, delimiter=self._separator, quoting=csv.QUOTE_ALL)
        writer.writerows([self._header, *self.lines])
        content = file.getvalue().encode("utf-8-sig")  # Excel needs the mark, to read accents.
        if content != self._saved:
            write_private(self.path, content)
        make_private(self.path)


def as_text(words: str) -> str:
    """Keep a spreadsheet from taking words for a formula or a number."""
    return words if not words or words[0].isalpha() else f"'{words}"


def _without_points(title: str) -> str:
    """Turn “total (of 20)” into “total (of”, which a column of the lecturer's is not called."""
    start, of, _ = title.strip().partition(" (of")
    return start + of
