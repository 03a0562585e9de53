"""Turn a text file into lines, each of which holds one row."""

import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bs4.dammit import UnicodeDammit

from .refusal import Refusal
from .table import TOP_ROWS

ENCODINGS = ["utf-8", "cp1252", "latin-1"]
TOP = 2**17  # The header is looked for among this many characters.
BATCH = 2**20  # This many characters are read at a time.
HELD = 30  # This many lines wait for the next batch, in case a quoted cell runs on into it.
# This finds a line with an odd number of quotes, and any more lines that a quoted cell of it
# runs into. A quote that stands alone is a ditto mark, and opens no cell.
OPEN_QUOTE = re.compile(
    r'^(?=(?:[^"\n]*+"[^"\n]*+")*+[^"\n]*+"[^"\n]*+$)'
    r'(?:(?<![^,;\t \n])"(?=[^,;\t \n])(?:[^"]++|"")*+"(?![^,;\t \n])|.)*+',
    re.MULTILINE,
)
LIKE_A_READING = re.compile(r'\n[^"\n]*(\d *[,;\t]|[,;\t] *[-.\d])|\n[-.\d ]+\d +[-.\d"]')
SWALLOWED = (
    "\N{SYMBOL FOR NEWLINE}"  # This marks a quoted cell that may have swallowed readings.
)


class Batch(NamedTuple):
    """Some lines, and the number of the first."""

    first: int
    lines: list[str]


class Lines:
    """A text file. Only its first lines stay in memory."""

    def __init__(self, path: Path) -> None:
        decoded = UnicodeDammit(path.read_bytes(), user_encodings=ENCODINGS)
        self.path = path
        self.encoding = decoded.original_encoding
        text = decoded.unicode_markup or ""
        if "\0" in text:
            row = 1 + text.count("\n", 0, text.index("\0"))
            cause = f"row {row} is not readable text; save it as CSV (UTF-8) or .xlsx"
            raise Refusal(cause, (row,))
        # StringIO turns each kind of line end into "\n".
        lines = _split(io.StringIO(text[:TOP].removesuffix("\r"), newline=None).read())
        if len(text) > TOP and len(lines) > 1:
            del lines[-1]  # It was cut short.
        self.top = lines[:TOP_ROWS]

    def batches(self, first: int, last: int | None) -> Iterator[Batch]:
        """Yield the lines from the first to the last, some thousands at a time."""
        with self.path.open(encoding=self.encoding) as file:
            number = 1
            text = file.read(BATCH).removeprefix("\ufeff")
            while text and (last is None or number <= last):
                more = file.read(BATCH)
                lines = _split(text if more else text.rstrip("\n"))
                if len(lines[-1]) >= BATCH:
                    row = number + len(lines) - 1
                    raise Refusal(f"row {row} has over a million characters", (row,))
                ready = max(len(lines) - HELD, 0) if more else len(lines)
                stop = ready if last is None else min(ready, last - number + 1)
                yield Batch(max(first, number), lines[max(first - number, 0) : stop])
                number += ready
                text = "\n".join(lines[ready:]) + more


def _split(text: str) -> list[str]:
    """Split text into lines, but keep a quoted cell on one."""
    if '"' in text:
        text = OPEN_QUOTE.sub(_joined, text)
    return text.split("\n")


def _joined(row: re.Match[str]) -> str:
    is_suspect = len(LIKE_A_READING.findall(row[0])) > 1
    return row[0].replace("\n", SWALLOWED if is_suspect else " ")
