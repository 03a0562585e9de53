"""Show which rows of a file are in the fit, and which are left out and why."""

import math
from collections.abc import Callable, Iterable, Iterator
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

import anywidget
import numpy as np
import traitlets

from ..reading.columns import MOST_NOTED, Columns
from ..reading.table import Row, Table
from ..wording import short

FIRST_SHOWN, LAST_SHOWN = 300, 10  # Of a long table's readings, only these are listed.
MOST_LISTED = 300  # Past this many rows with a missing value, only their numbers are listed.


class Preview(anywidget.AnyWidget):
    """HTML in which a button with `data-row` puts that row in or out."""

    _esm = Path(__file__).with_name("rows.js")
    value = traitlets.Unicode().tag(sync=True)

    def __init__(self, toggle: Callable[[int], None]) -> None:
        super().__init__()
        self._toggle = toggle
        self.add_class("linefit-rows")
        self.on_msg(self._receive)

    def _receive(self, _: object, message: dict[str, Any], __: object) -> None:
        self._toggle(int(message["row"]))


class Entry(NamedTuple):
    """A row that is not in the fit."""

    number: int
    words: str
    button: str = ""


def top_of(table: Table) -> str:
    """Return the rows around the header as they stand, for when they could not be read."""
    start = max(table.header_row - 3, 0)
    lines = [
        _cells([str(row.number), *(short(cell, 16) for cell in row.cells[:8])])
        for row in table.sheet.top[start : start + 8]
    ]
    return f'<div class="linefit-preview">{_table(["row"], lines)}</div>'


def as_read(read: Columns, names: list[str], doubts: dict[int, str]) -> str:
    """Return the readings, beside a list of every other row. `doubts` explain skipped rows."""
    is_complete = ~np.isnan(read.values).any(axis=0)
    entries = sorted([*_left_out(read, doubts), *_incomplete(read, names, is_complete)])
    items = [f"<li>{escape(words)} {_button(row, label)}</li>" for row, words, label in entries]
    if len(read.left_out) >= MOST_NOTED:
        items.append(f"<li>any comments after the first {MOST_NOTED:,}</li>")
    if read.request.last_row:
        items.append(f"<li>anything after row {read.request.last_row}, as you asked</li>")

    heading = f"{is_complete.sum():,} rows are in the fit"
    if read.table.sheet.name:
        heading += f", from sheet “{short(read.table.sheet.name)}”"
    heading += ". Left out:" if items else ". None was left out."
    readings = _table(
        ["row", *(short(name, 80) for name in names)], _readings(read, is_complete)
    )
    return (
        f'<div class="linefit-preview"><div class="linefit-scroll">{readings}</div>'
        f'<div class="linefit-scroll"><b>{escape(heading)}</b>'
        f"<ul>{''.join(items)}</ul></div></div>"
    )


def _readings(read: Columns, is_complete: Any) -> Iterator[str]:
    places = np.flatnonzero(is_complete)
    hidden = len(places) - FIRST_SHOWN - LAST_SHOWN
    if hidden > 0:
        places = np.concatenate([places[:FIRST_SHOWN], places[-LAST_SHOWN:]])
    for count, i in enumerate(places):
        if hidden > 0 and count == FIRST_SHOWN:
            yield _cells(["⋮", f"{hidden:,} more"])
        row = int(read.row_numbers[i])
        values = [f"{column[i]:.12g}" for column in read.values]
        yield f"{_cells([str(row), *values])}<td>{_button(row, 'Leave out')}</td>"


def _left_out(read: Columns, doubts: dict[int, str]) -> Iterator[Entry]:
    table = read.table
    for row in table.sheet.top[: table.first_row - 1]:
        if not any(row.cells) or row.number == table.header_row:
            continue
        if row.comment:
            yield _quoted(row, "a comment")
        elif 0 < table.header_row < row.number:
            yield _quoted(row, "units, or other words")
        else:
            yield _quoted(row, "above the table")
    for row in read.left_out:
        if row.comment:
            yield _quoted(row, "a comment")
        elif row.number in doubts:
            yield _quoted(row, f"it {doubts[row.number]}", "Put in")
        elif row.number in read.request.skip_rows:
            yield _quoted(row, "as you asked", "Put in")
        else:
            yield _quoted(row, "words alone")


def _incomplete(read: Columns, names: list[str], is_complete: Any) -> Iterator[Entry]:
    for row, refusal in read.faults.items():
        yield Entry(row, refusal.cause, "Leave out")
    places = [i for i in np.flatnonzero(~is_complete) if read.row_numbers[i] not in read.faults]
    for i in places[:MOST_LISTED]:
        row = int(read.row_numbers[i])
        empty = [name for name, c in zip(names, read.values, strict=True) if math.isnan(c[i])]
        yield Entry(
            row, f"row {row}: no value for {', '.join(map(short, dict.fromkeys(empty)))}"
        )
    rest = read.row_numbers[places[MOST_LISTED:]].tolist()
    if rest:
        some = ", ".join(map(str, rest[:MOST_NOTED]))
        more = " and so on" if len(rest) > MOST_NOTED else ""
        yield Entry(rest[0], f"{len(rest):,} more with a missing value: rows {some}{more}")


def _quoted(row: Row, why: str, button: str = "") -> Entry:
    text = " ".join(row.cells)
    if row.comment and not text.lstrip().startswith("#"):
        text = f"# {text}"
    return Entry(row.number, f"row {row.number}, “{short(text, 30)}”: {why}", button)


def _button(row: int, label: str) -> str:
    if not label:
        return ""
    return f'<button data-row="{row}" aria-label="{label} row {row}">{label}</button>'


def _cells(texts: list[str]) -> str:
    return "".join(f"<td>{escape(text)}</td>" for text in texts)


def _table(names: list[str], lines: Iterable[str]) -> str:
    header = "".join(f"<th>{escape(name)}</th>" for name in names)
    rows = "".join(f"<tr>{line}</tr>" for line in [header, *lines])
    return f"<table>{rows}</table>"
