"""Turn a text file into lines, each of which holds one row."""

import io
import mmap
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, cast

import numpy as np
from bs4.dammit import UnicodeDammit

from .table import TOP_ROWS

ENCODINGS = ["utf-8", "cp1252", "latin-1"]
END, BATCH = 2**17, 2**20  # characters that are kept from each end, and read at a time
HELD = 30  # lines that wait for the next batch, in case a quoted cell runs on into it
# A line with an odd number of quotes, and any more lines that a quoted cell of it runs into.
# A quote that stands alone is a ditto mark, and opens no cell.
OPEN_QUOTE = re.compile(
    r'^(?=(?:[^"\n]*+"[^"\n]*+")*+[^"\n]*+"[^"\n]*+$)'
    r'(?:(?<![^,;\t \n])"(?=[^,;\t \n])(?:[^"]++|"")*+"(?![^,;\t \n])|.)*+',
    re.MULTILINE,
)
READINGS = re.compile(r'\n[^"\n]*(\d *[,;\t]|[,;\t] *[-.\d])|\n[-.\d ]+\d +[-.\d"]')


class Batch(NamedTuple):
    """Some lines, and the number of the first."""

    first: int
    lines: list[str]


class Lines:
    """A text file. Only its two ends stay in memory."""

    def __init__(self, path: Path) -> None:
        # A large file is mapped in a fraction of the time that copying it takes.
        with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY) as b:
            decoded = UnicodeDammit(cast(bytes, b), user_encodings=ENCODINGS)
            count = 1 + sum(_line_ends(b[i : i + END]) for i in range(0, len(b), END))
        self.path, self.encoding = path, decoded.original_encoding
        text = decoded.unicode_markup or ""
        if row := _row_at(text, text.find("\0")):
            raise ValueError(f"row {row} is not readable text; save it as CSV (UTF-8) or .xlsx")
        head = text[:END].removesuffix("\r")
        top, bottom = (io.StringIO(end, newline=None).read() for end in (head, text[-END:]))
        rows, last = _split(top), bottom.split("\n")[1:]
        self.top = rows[: min(TOP_ROWS, len(rows) - (len(text) > END)) or 1]
        self.bottom = Batch(count - len(last) + 1, last)
        # The shortcut needs to know that pandas would count the lines as we do.
        as_saved = "\n".join(rows) == head.replace("\r\n", "\n")
        self.is_regular = as_saved and self.encoding == "utf-8"
        self.last_comment = _row_at(text, text.rfind("#"))

    def batches(self, first: int, last: int | None) -> Iterator[Batch]:
        """Yield these lines, some thousands at a time."""
        with self.path.open(encoding=self.encoding) as file:
            number, text = 1, file.read(BATCH).removeprefix("\ufeff")
            while text and number <= (last or number):
                lines, more = _split(text), file.read(BATCH)
                if len(lines[-1]) >= BATCH:
                    row = number + len(lines) - 1
                    raise ValueError(f"row {row} has over a million characters")
                ready = lines[:-HELD] if more else lines
                wanted = ready[max(first - number, 0) : last and last - number + 1]
                yield Batch(max(first, number), wanted)
                number, text = number + len(ready), "\n".join(lines[len(ready) :]) + more


def _split(text: str) -> list[str]:
    """Split text into lines, but keep a quoted cell on one. No cell has readings inside it."""

    def joined(match: re.Match[str]) -> str:
        return match[0] if READINGS.search(match[0]) else match[0].replace("\n", " ")

    return (OPEN_QUOTE.sub(joined, text) if '"' in text else text).split("\n")


def _row_at(text: str, found: int) -> int:
    return 0 if found < 0 else 1 + text.count("\n", 0, found)


def _line_ends(data: bytes) -> int:
    return int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n")))
