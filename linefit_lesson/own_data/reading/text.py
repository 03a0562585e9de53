"""Split a text file's lines into cells, in each way that they might be meant."""

import csv
import re
from collections.abc import Iterator
from itertools import compress, count
from statistics import mode

from . import shortcut
from .cells import COMMENT, MISSING, is_number
from .lines import Lines
from .table import MOST_NOTED, TAIL_ROWS, Block, Row, Table

# In aligned columns, a cell ends at any space; or at two, if some cell holds one.
GAPS = {
    " ": re.compile(r'"[^"]*"|[^\W\d]\S* [(\[]\S*[)\]]|\S+'),
    "  ": re.compile(r"\S+(?: \S+)*"),
}


def sheets(lines: Lines) -> list["Text"]:
    """Return the file as split by each separator that it has, with the likelier first."""
    top = "\n".join(lines.top)
    ways = [way for way in ("\t", ";", ",") if way in top]
    # Is there a label of several words, such as "Lab 1", before a reading?
    phrases = re.search(r"(?m)^(?>.*?[^\W\d] \S).*  [-\d.]", top)
    ways += ["  ", " "] if phrases else [" "] + ["  "] * ("  " in top)
    return [Text(lines, way) for way in ways]


def split(line: str, way: str) -> list[str]:
    """Return a line's cells. A quote that is alone or unpaired is an inch or a ditto mark."""
    if '"' in line:
        first = next(cell for cell in line.split(None if way in GAPS else way) if '"' in cell)
        if first.strip() == '"' or line.count('"') % 2:
            line = line.replace('"', "”")
    if way in GAPS:
        return [cell.strip('"') for cell in GAPS[way].findall(line.partition(" # ")[0])]
    if '"' not in line or len(line) > csv.field_size_limit():
        return [cell.strip() for cell in line.split(way)]
    return [c.strip() for c in next(csv.reader([line], delimiter=way, skipinitialspace=True))]


class Text:
    """A text file, whose cells are set apart by this separator."""

    name = ""

    def __init__(self, lines: Lines, separator: str) -> None:
        self.lines, self.separator, self.aligned = lines, separator, separator in GAPS
        rows = [split(line, separator) for line in lines.top]
        readings = [r for r in rows if any(map(is_number, r)) and not re.match(COMMENT, r[0])]
        # Where the first column holds labels, #1 is a sample's name and not a comment.
        labeled = not any(re.match(r"\W?\d", row[0]) for row in readings)
        unless_a_label = rf"(?!\d\w* *{separator[0]}.*\d)" if labeled else ""
        self._is_comment = re.compile(COMMENT + unless_a_label).match
        width = mode(map(len, readings or [[]]))
        has_names = any(len(r) == width and not any(map(is_number, r)) for r in rows)
        self.top = []
        for number, (line, cells) in enumerate(zip(lines.top, rows, strict=True), 1):
            comment = bool(self._is_comment(line))
            if comment or (len(cells) != width and not has_names and separator in " \t"):
                cells = self._as_names(line, width)
            self.top.append(Row(number, cells, comment))
        if len(self.top[0].cells) == width - 1 and self._has_row_names():
            self.top[0].cells.insert(0, "")

    def _as_names(self, line: str, width: int) -> list[str]:
        """Names may follow a #, or have other separators than the numbers under them."""
        bare = re.sub(r"^\s*#+\t?", "", line)
        ways = [","] * self.aligned + [self.separator, *GAPS]
        tries = [*(split(bare, way) for way in ways), split(line, self.separator)]
        return next((t for t in tries if len(t) == width), split(bare, self.separator))

    def _has_row_names(self) -> bool:
        """R quotes a name before each row, and pandas indents the header past those names."""
        header, *below = self.lines.top
        indent = len(header) - len(header.lstrip(" "))
        if self.aligned and indent:
            return all(" " in line[:indent].lstrip() for line in below if line)
        return all(line.startswith('"') for line in self.lines.top if line)

    def blocks(self, table: Table, columns: list[int], last: int | None) -> Iterator[Block]:
        """Try the shortcut on the whole file, and then on each batch of its lines."""
        numbers, lines = self._filled(*self.lines.bottom)
        end = max(numbers, default=0)
        if not last and (values := shortcut.whole_file(self.lines, end, table, columns)):
            yield Block(self._rows(numbers[-TAIL_ROWS:], lines[-TAIL_ROWS:], table), [], values)
            return
        for first, lines in self.lines.batches(table.first_row, last):
            noted = [i for i, k in enumerate(lines) if "#" in k and self._is_comment(k)]
            comments = [Row(first + i, [lines[i]], True) for i in noted[:MOST_NOTED]]
            for i in noted:
                lines[i] = ""
            numbers, lines = self._filled(first, lines)
            if values := shortcut.batch(lines, table, columns):
                numbers, lines = numbers[-TAIL_ROWS:], lines[-TAIL_ROWS:]
            yield Block(self._rows(numbers, lines, table), comments, values)

    def _filled(self, first: int, lines: list[str]) -> tuple[list[int], list[str]]:
        """Return the numbers of the lines that are not blank, and those lines."""
        nothing = ' \t\f"\u00a0\u3000' + self.separator
        filled = [line.strip(nothing) for line in lines]
        return list(compress(count(first), filled)), list(compress(lines, filled))

    def _rows(self, numbers: list[int], lines: list[str], table: Table) -> list[Row]:
        rows = []
        for number, line in zip(numbers, lines, strict=True):
            cells = split(line, self.separator)
            if self.aligned and len(cells) < table.width:  # a wide number can close a wide gap
                parts = line.split()
                cells = parts if all(is_number(c) or c in MISSING for c in parts) else cells
            rows.append(Row(number, cells))
        return rows
