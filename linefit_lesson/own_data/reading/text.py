"""Split a text file's lines into cells, in each way that they might be meant."""

import csv
import re
from collections.abc import Iterator, Sequence
from statistics import mode

from . import shortcut
from .cells import COMMENT, MISSING, SUMMARY_WORD, is_number
from .lines import Lines
from .table import TAIL_ROWS, TOP_ROWS, Block, Request, Row, Table

# In aligned columns, a cell ends at any space; or at two, if some cell holds one.
GAPS = {
    " ": re.compile(r'"[^"]*"|[^\W\d]\S* [(\[]\S*[)\]]|\S+'),
    "  ": re.compile(r"\S+(?: \S+)*"),
}
# This finds a label of several words, such as "Lab 1", before a reading.
PHRASE = re.compile(r"(?m)^(?>.*?[^\W\d] \S).*  [-\d.]")
LEADING_MARK = re.compile(r"^\s*[#%]+\t?")
BLANKS = ' \t\f"\u00a0\u3000'


def sheets(lines: Lines) -> list["Text"]:
    """Return the file as split by each separator that it has, with the likelier first."""
    top = "\n".join(lines.top)
    separators = [separator for separator in ("\t", ";", ",") if separator in top]
    if PHRASE.search(top):
        separators += ["  ", " "]
    elif "  " in top:
        separators += [" ", "  "]
    else:
        separators += [" "]
    return [Text(lines, separator) for separator in separators]


def split(line: str, separator: str) -> list[str]:
    """Return a line's cells. A quote that is alone or unpaired is an inch or a ditto mark."""
    if '"' in line:
        pieces = line.split(None if separator in GAPS else separator)
        first_quoted = next(piece for piece in pieces if '"' in piece)
        if first_quoted.strip() == '"' or line.count('"') % 2:
            line = line.replace('"', "”")
    if separator in GAPS:
        before_any_comment, _, _ = line.partition(" # ")
        return [cell.strip('"') for cell in GAPS[separator].findall(before_any_comment)]
    if '"' in line and len(line) <= csv.field_size_limit():
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    else:
        cells = line.split(separator)
    return [cell.strip() for cell in cells]


class Text:
    """A text file, whose cells are set apart by this separator."""

    name = ""

    def __init__(self, lines: Lines, separator: str) -> None:
        self.lines = lines
        self.separator = separator
        self.aligned = separator in GAPS
        rows = [split(line, separator) for line in lines.top]
        readings = [
            cells
            for cells in rows
            if any(map(is_number, cells)) and not re.match(COMMENT, cells[0])
        ]
        comment = COMMENT
        if not any(re.match(r"\W?\d", cells[0]) for cells in readings):
            # The first column holds labels, so #1 is a sample's name and not a comment.
            comment += rf"(?!\d\w* *{separator[0]}.*\d)"
        self._is_comment = re.compile(comment).match

        width = mode(map(len, readings)) if readings else 0
        has_names = any(
            len(cells) == width and not any(map(is_number, cells)) for cells in rows
        )
        may_hide_names = not has_names and separator in " \t"
        self.top = []
        for number, (line, cells) in enumerate(zip(lines.top, rows, strict=True), 1):
            is_comment = bool(self._is_comment(line))
            is_above_the_readings = not any(map(is_number, cells))
            if is_comment or (may_hide_names and len(cells) != width and is_above_the_readings):
                cells = self._as_names(line, width)
            self.top.append(Row(number, cells, is_comment))
        if len(self.top[0].cells) == width - 1 and self._has_row_names():
            self.top[0].cells.insert(0, "")

    def _as_names(self, line: str, width: int) -> list[str]:
        """Names may follow a mark, or have other separators than the numbers under them."""
        bare = LEADING_MARK.sub("", line)
        separators = [self.separator, *GAPS]
        if self.aligned:
            separators.insert(0, ",")
        ways = [split(bare, separator) for separator in separators]
        ways.append(split(line, self.separator))
        ways.append([name for name in split(bare, " ") if re.search(r"\w", name)])
        for names in ways:
            if len(names) == width:
                return [name.removesuffix(",") for name in names]
        return split(bare, self.separator)

    def _has_row_names(self) -> bool:
        """R quotes a name before each row, and pandas indents the header past those names."""
        header, *below = self.lines.top
        indent = len(header) - len(header.lstrip(" "))
        if self.aligned and indent:
            return all(" " in line[:indent].lstrip() for line in below if line)
        return all(line.startswith('"') for line in self.lines.top if line)

    def blocks(self, table: Table, request: Request) -> Iterator[Block]:
        """Try the shortcut on each batch of lines: first as it is, and then sifted."""
        for first, lines in self.lines.batches(table.first_row, request.last_row):
            numbers: Sequence[int] = range(first, first + len(lines))
            block = None
            if not any(number in numbers for number in request.skip_rows):
                block = self._by_the_shortcut(numbers, lines, table, request, is_sifted=False)
            if block is None:
                numbers, lines, left_out = self._sifted(first, lines, request)
                block = self._by_the_shortcut(numbers, lines, table, request, is_sifted=True)
                block = block or Block(numbers, self._rows(numbers, lines, table), [])
                block = block._replace(left_out=left_out)
            yield block

    def _sifted(
        self, first: int, lines: list[str], request: Request
    ) -> tuple[list[int], list[str], list[Row]]:
        """Return the readings' numbers and their lines, and the rows that are left out."""
        numbers, readings, left_out = [], [], []
        nothing = BLANKS + self.separator
        for number, line in enumerate(lines, first):
            if "#" in line and self._is_comment(line):
                left_out.append(Row(number, [line], comment=True))
            elif number in request.skip_rows:
                left_out.append(Row(number, split(line, self.separator)))
            elif line.strip(nothing):
                numbers.append(number)
                readings.append(line)
        return numbers, readings, left_out

    def _by_the_shortcut(
        self,
        numbers: Sequence[int],
        lines: list[str],
        table: Table,
        request: Request,
        is_sifted: bool,
    ) -> Block | None:
        text = "\n".join(lines)
        if len(lines) <= TOP_ROWS or ("#" in text and not is_sifted):
            return None
        values = shortcut.read(text, table, request.columns)
        if values is None and is_sifted:
            with_nan = shortcut.with_nan_for_missing(text, table)
            values = shortcut.read(with_nan, table, request.columns)
        if values is None:
            return None
        wanted = set(range(len(lines) - TAIL_ROWS, len(lines)))
        if table.width > len(set(request.columns)):  # Some cells were not read as numbers.
            wanted.update(_lines_with_a_summary_word(text))
        kept = sorted(wanted)
        rows = self._rows([numbers[i] for i in kept], [lines[i] for i in kept], table)
        return Block(numbers, rows, [], values)

    def _rows(self, numbers: Sequence[int], lines: list[str], table: Table) -> list[Row]:
        rows = []
        for number, line in zip(numbers, lines, strict=True):
            cells = split(line, self.separator)
            if self.aligned and len(cells) < table.width:  # A wide number can close a wide gap.
                parts = line.split()
                if all(is_number(part) or part in MISSING for part in parts):
                    cells = parts
            rows.append(Row(number, cells))
        return rows


def _lines_with_a_summary_word(text: str) -> Iterator[int]:
    """Yield the index of each line in which such a word stands, alone or in a note."""
    text = text.lower()
    index = position = 0
    for word in SUMMARY_WORD.finditer(text):
        index += text.count("\n", position, word.start())
        position = word.start()
        yield index
