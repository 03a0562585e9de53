"""Split a text file into cells, in each way that it might be meant."""

import csv
import io
import itertools
import os
import re
from collections import Counter, deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
from bs4.dammit import UnicodeDammit

from .cells import COMMENT, MISSING, MOST_NOTED, TOP_ROWS, Row, is_number

# In aligned columns, a cell ends at any space; or at two, if some cell holds one.
GAPS = {
    " ": re.compile(r'"[^"]*"|[^\W\d]\S* [(\[]\S*[)\]]|\S+'),
    "  ": re.compile(r"\S+(?: \S+)*"),
}
TOP_BYTES, BLOCK_BYTES = 2**17, 2**21
AT_ONCE = 4  # blocks, which pandas can parse on several cores
NEWLINE = ord("\n")
OPTIONS = {
    "header": None,
    "na_values": MISSING,
    "keep_default_na": False,
    "skip_blank_lines": False,  # so that rows keep their numbers
    "low_memory": False,
}
# A line with an odd number of quotes, and any more lines that a quoted cell of it runs into
OPEN_QUOTE = re.compile(
    rb'^(?=(?:[^"\n]*+"[^"\n]*+")*+[^"\n]*+"[^"\n]*+$)'
    rb'(?:(?<![^,;\t \n])"(?:[^"]++|"")*+"(?![^,;\t \n])|.)*+',
    re.MULTILINE,
)
READINGS = re.compile(rb'\n[^"\n]*(\d *[,;\t]|[,;\t] *[-.\d])|\n[-.\d ]+\d +[-.\d"]')


def sheets(path: Path) -> tuple[list["Text"], bool]:
    """Return the file as split by each separator that it has, and whether it is UTF-8."""
    decoded = UnicodeDammit(path.read_bytes(), user_encodings=["utf-8", "cp1252"])
    utf_8 = decoded.original_encoding == "utf-8"
    data = decoded.markup if utf_8 else (decoded.unicode_markup or "").encode()
    del decoded  # a large file's text takes up to four times its size
    if b"\0" in data:
        raise ValueError("this is not readable text; save it as CSV (UTF-8) or .xlsx")
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if b'"' in data:
        data = _a_row_to_a_line(data)
    end = data.find(b"\n", TOP_BYTES)
    top = data[: end if end >= 0 else len(data)].decode()
    lines = top.split("\n", TOP_ROWS)[:TOP_ROWS]
    ways = [way for way in ("\t", ";", ",") if way in top]
    phrases = re.search(r"[^\W\d] \S.*  [-\d.]", top)  # such as "Lab 1" before a reading
    ways += ["  ", " "] if phrases else [" "] + ["  "] * ("  " in top)
    return [Text(data, lines, way) for way in ways], utf_8


def _a_row_to_a_line(data: bytes) -> bytes:
    """Join the lines of a quoted cell. Any other lone quote is an inch or a ditto mark."""
    mended, done = io.BytesIO(), 0
    for match in OPEN_QUOTE.finditer(data):
        row = match[0]
        stray = b"\n" not in row or READINGS.search(row)
        mended.write(memoryview(data)[done : match.start()])
        mended.write(row.replace(b'"', "”".encode()) if stray else row.replace(b"\n", b" "))
        done = match.end()
    mended.write(memoryview(data)[done:])
    return mended.getvalue()


def _split(line: str, way: str) -> list[str]:
    if way in GAPS:
        return [cell.strip('"') for cell in GAPS[way].findall(line.partition(" # ")[0])]
    if '"' not in line or len(line) > csv.field_size_limit():
        return [cell.strip() for cell in line.split(way)]
    return [c.strip() for c in next(csv.reader([line], delimiter=way, skipinitialspace=True))]


class Text:
    """A text file, whose cells are set apart by this separator."""

    name = ""

    def __init__(self, data: bytes, lines: list[str], separator: str) -> None:
        self.data, self.separator, self.aligned = data, separator, separator in GAPS
        rows = [_split(line, separator) for line in lines]
        plain = [r for r in rows if any(map(is_number, r)) and not re.match(COMMENT, r[0])]
        # Where the first column holds labels, #1 is a sample's name and not a comment.
        labeled = not any(not r[0] or is_number(r[0]) for r in plain)
        comment_mark = COMMENT + r"(?!\d+[,;\t ] *[-.\d])" * labeled
        self.comments = re.compile(f"^{comment_mark}.*".encode(), re.MULTILINE)
        width = Counter(map(len, plain)).most_common(1)[0][0] if plain else 0
        has_names = any(len(r) == width and not any(map(is_number, r)) for r in rows)
        self.top = []
        for line, cells in zip(lines, rows, strict=True):
            comment = bool(re.match(comment_mark, line))
            if comment or (len(cells) != width and not has_names and separator in " \t"):
                # Names are often typed with other spaces than the numbers under them.
                bare = line.strip(" ").lstrip("#").lstrip("\t" * line.startswith("#\t"))
                tries = [_split(bare if comment else line, way) for way in (separator, *GAPS)]
                cells = next((t for t in (*tries, cells) if len(t) == width), tries[0])
            self.top.append(Row(cells, comment))
        self._name_the_row_names(lines, width)

    def _name_the_row_names(self, lines: list[str], width: int) -> None:
        """R and pandas write a name before each row, and nothing above those names."""
        header, *below = [line for line in lines if line] or [""]
        if below and len(self.top[0].cells) == width - 1:
            quoted = all(line.startswith('"') for line in (header, *below))
            indent = len(header) - len(header.lstrip(" "))
            if quoted or (
                self.aligned and all(" " in line[:indent].lstrip() for line in below)
            ):
                self.top[0].cells.insert(0, "")

    def blocks(
        self, first: int, last: int | None, width: int, decimal: str
    ) -> Iterator[tuple[pd.DataFrame, dict[int, str]]]:
        """Yield the rows a little at a time, which bounds the memory that pandas needs."""

        def read(piece: tuple[int, bytes]) -> tuple[pd.DataFrame, dict[int, str]]:
            (number, block), comments = piece, {}
            if b"#" in block:
                lines = enumerate(block.split(b"\n"), number)
                noted = ((i, line.decode()) for i, line in lines if self.comments.match(line))
                comments = dict(itertools.islice(noted, MOST_NOTED))
                block = self.comments.sub(b"", block)
            frame = self._parsed(block, number, width, decimal)
            return self._without_blanks(frame, block), comments

        waiting: deque[Future[tuple[pd.DataFrame, dict[int, str]]]] = deque()
        with ThreadPoolExecutor(min(os.cpu_count() or 1, AT_ONCE)) as pool:
            for piece in self._pieces(first, last, BLOCK_BYTES // (1 + width // 8)):
                waiting.append(pool.submit(read, piece))
                if len(waiting) > AT_ONCE:
                    yield waiting.popleft().result()
            yield from (block.result() for block in waiting)

    def _pieces(self, first: int, last: int | None, size: int) -> Iterator[tuple[int, bytes]]:
        """Yield whole lines, about so many bytes at a time, with the number of the first."""
        start = 0
        for _ in range(first - 1):
            start = self.data.find(b"\n", start) + 1 or len(self.data)
        while start < len(self.data) and (last is None or first <= last):
            end = self.data.find(b"\n", start + size) + 1 or len(self.data)
            block = self.data[start : end - (self.data[end - 1] == NEWLINE)]
            count = 1 + int(np.count_nonzero(np.frombuffer(block, np.uint8) == NEWLINE))
            if last is not None and first + count > last:
                block = b"\n".join(block.split(b"\n")[: last - first + 1])
            yield first, block
            start, first = end, first + count

    def _parsed(self, block: bytes, first: int, width: int, decimal: str) -> pd.DataFrame:
        mark = {" ": " ", "  ": "\t"}.get(self.separator, self.separator)
        if self.aligned and b" # " in block:
            block = re.sub(rb" # .*", b"", block)
        if self.separator == "  ":
            block = b"\n".join(_tabbed(line, width) for line in block.split(b"\n"))

        def parse(lines: bytes) -> pd.DataFrame:
            # A first line of zeros tells pandas the width, so that it refuses any longer row.
            source = io.BytesIO(b"%b\n%b\n" % (mark.join("0" * width).encode(), lines))
            separator = r"\s+" if mark == " " else mark
            options = OPTIONS | {"skipinitialspace": b" " in lines}  # which slows pandas down
            return pd.read_csv(source, sep=separator, decimal=decimal, **options).iloc[1:]

        try:
            try:
                frame = parse(block)
            except pd.errors.ParserError:  # separators at the end of a line hold nothing
                spare = b" " + mark.encode()
                frame = parse(b"\n".join(line.rstrip(spare) for line in block.split(b"\n")))
        except pd.errors.ParserError as error:
            if line := re.search(r"in line (\d+)", str(error)):
                raise self._misfit(first + int(line[1]) - 2, width) from None
            frame = None
        if frame is None or (b'"' in block and len(frame) != block.count(b"\n") + 1):
            raise ValueError(f"a quote is left open, in row {first} or a later one")
        frame.index = pd.RangeIndex(first, first + len(frame))
        return frame

    def _without_blanks(self, frame: pd.DataFrame, block: bytes) -> pd.DataFrame:
        """Only its text can tell a blank row, or a short one, from a row of NAs."""
        short = frame.iloc[:, -1].isna().to_numpy()
        if not short.any():
            return frame
        if not self.aligned:
            short = short & frame.isna().to_numpy().all(axis=1)
        lines, keep, width = block.split(b"\n"), np.ones(len(frame), bool), frame.shape[1]
        for i in np.flatnonzero(short).tolist():
            if not lines[i]:
                keep[i] = False
                continue
            line = _tabbed(lines[i], width) if self.separator == "  " else lines[i]
            cells = _split(line.decode(), "\t" if self.separator == "  " else self.separator)
            keep[i] = any(cells)
            if self.aligned and 0 < len(cells) < width and any(map(is_number, cells)):
                raise self._misfit(frame.index[i], width)
        return frame[keep]

    def _misfit(self, row: int, width: int) -> ValueError:
        why = f"has more cells than the header's {width}"
        if self.aligned:
            why = f"does not have the header's {width} cells; name all, and fill gaps with NA"
        elif self.separator == ",":
            why += "; with decimal commas, the cells need semicolons between them"
        readings = sum(any(map(is_number, cells)) for cells, _ in self.top[: row - 1])
        hint = f". If the readings end above it, pass last_row={row - 1}" * (readings > 1)
        return ValueError(f"row {row} {why}{hint}")


def _tabbed(line: bytes, width: int) -> bytes:
    cells = re.split(rb"\s{2,}|\t", line.strip())
    if len(cells) < width and re.fullmatch(rb"[-+\d\s.,eENA]*", line):
        cells = line.split()  # a wide number can close a wide gap
    return b"\t".join(cells)
