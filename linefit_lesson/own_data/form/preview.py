"""Show which rows of a file were taken, and which were left out and why."""

import math
from collections.abc import Iterable, Iterator
from html import escape

from ..reading.cells import short
from ..reading.columns import Columns
from ..reading.table import Table

MOST_LISTED = 6


def top_of(table: Table) -> str:
    """Return the rows around the header as they stand, for when they could not be read."""
    start = max(table.header_row - 3, 0)
    rows = table.sheet.top[start : start + 8]
    lines = [[str(row.number), *(short(cell, 16) for cell in row.cells[:8])] for row in rows]
    return f'<div class="linefit-preview">{_table(["row"], lines)}</div>'


def as_read(read: Columns, names: list[str], last_row: int | None) -> str:
    """Return the first and last readings, beside a list of what was left out."""
    count, skipped = len(read.values[0]), {row.number for row in read.comments}
    top = read.table.sheet.top[read.table.first_row - 1 :]
    first = [
        n
        for n, cells, comment in top
        if any(cells[: read.table.width]) and not comment and n not in skipped
    ]
    places = dict(enumerate(first[: min(count, 3)]))
    places.update(enumerate(read.last_rows, count - len(read.last_rows)))
    lines = []
    for i, number in sorted(places.items()):
        if i and i - 1 not in places:
            lines.append(["⋮"])
        values = (column[i] for column in read.values)
        lines.append(
            [str(number), *("missing" if math.isnan(v) else f"{v:.12g}" for v in values)]
        )
    notes = list(_left_out(read))
    if len(notes) > MOST_LISTED:
        notes[MOST_LISTED - 2 : -1] = ["…and more like these"]
    if row := read.summary:
        how = "To fit it, type a last row"
        notes.append(f"row {row} and on: a summary of the rows above. {how}")
    elif last_row:
        notes.append(f"anything after row {last_row}, as you asked")
    sheet = f" from sheet “{short(read.table.sheet.name)}”" * bool(read.table.sheet.name)
    heading = f"Read {count:,} rows{sheet}. " + ("Left out:" if notes else "None was left out.")
    items = "".join(f"<li>{escape(note)}</li>" for note in notes)
    return (
        f'<div class="linefit-preview">{_table(["row", *(short(k, 80) for k in names)], lines)}'
        f"<div><b>{escape(heading)}</b><ul>{items}</ul></div></div>"
    )


def _left_out(read: Columns) -> Iterator[str]:
    table = read.table
    for number, cells, comment in table.sheet.top[: table.first_row - 1]:
        if any(cells) and number != table.header_row:
            why = (
                "units, or other words" if 0 < table.header_row < number else "above the table"
            )
            text = short(" ".join(["#"] * comment + cells), 30)
            yield f"row {number}, “{text}”: {'a comment' if comment else why}"
    for number, cells, comment in read.comments:
        text = short(" ".join(cells), 30)
        yield f"row {number}, “{text}”: {'a comment' if comment else 'words alone'}"


def _table(names: list[str], lines: Iterable[list[str]]) -> str:
    rows = ["".join(f"<th>{escape(name)}</th>" for name in names)]
    rows += ["".join(f"<td>{escape(cell)}</td>" for cell in line) for line in lines]
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"
