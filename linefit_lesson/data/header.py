"""Find the header among the titles, comments and units at the top of a table."""

import re
from collections.abc import Sequence
from typing import NamedTuple

Rows = list[list[str]]
SEARCHED_ROWS = 500
MISSING = {"", "na", "n/a", "#n/a", "nan"}


class Header(NamedTuple):
    """Where the wanted columns are. Rows and columns count from 0."""

    way: str  # the separator, or the sheet
    names: list[str]
    wanted: list[int]
    row: int
    first_data_row: int
    decimal: str  # how to read 1,234 or 1.234 when its column does not settle it
    has_numbers: bool  # right under the wanted names


def find_header(ways: dict[str, Rows], names: Sequence[str]) -> list[Header]:
    """Return a header for each way of reading the file that shows all the names."""
    found = [h for way, rows in ways.items() if (h := _search(way, rows, names))]
    if not found:
        there = likely_names(ways)
        absent = [name for name in names if _key(name) not in map(_key, there)] or names
        raise ValueError(
            f"no column is named {' or '.join(map(repr, absent))}; "
            + (
                f"the names are {', '.join(map(repr, there))}"
                if there
                else "no header was found"
            )
        )
    return found


def likely_names(ways: dict[str, Rows]) -> list[str]:
    """Return the words that stand above the numbers, when no name is given to go by."""
    best: tuple[int, list[str]] = (0, [])
    for rows in ways.values():
        filled = [row for row in rows if any(row)]
        counts = [sum(map(is_number, row)) * (row[0][:1] != "#") for row in filled]
        if not any(counts):
            continue
        # Data begin at a row with two numbers. A title may hold one, such as a date.
        start = next(i for i, count in enumerate(counts) if count >= min(2, max(counts)))
        while start and counts[start - 1] and len(filled[start - 1]) == len(filled[start]):
            start -= 1  # a first row with a cell missing
        # The row above is the header, or else the units: offer both, the likelier first.
        *above, last = filled[max(0, start - 2) : start] or [[]]
        above = [r for r in above if r[0][:1] != "#" and _width(r) >= _width(last)]
        likely = [*above, last] if all(map(_could_be_unit, last)) else [last, *above]
        words = [cell for row in likely for cell in row if _key(cell)]
        best = max(best, (sum(counts), list(dict.fromkeys(words))), key=lambda pair: pair[0])
    return best[1]


def is_number(cell: str) -> bool:
    """Tell whether a cell looks like a number, with a point or a comma."""
    return bool(re.fullmatch(r"[-+−]?[.,]?\d[\d.,]*([eE][-+]?\d+)?", cell))


def _search(way: str, rows: Rows, names: Sequence[str]) -> Header | None:
    header, keys = None, set(map(_key, names))
    for number, row in enumerate(rows):
        if len(row) >= len(keys) and keys <= set(map(_key, row)):
            header = number  # if an earlier row had the names too, it was a title
        elif header is not None and any(map(is_number, row)) and row[0][:1] != "#":
            break
    if header is None:
        return None
    found = rows[header]
    wanted = [_position(name, found, header) for name in names]
    filled = [i for i in range(header + 1, len(rows)) if any(rows[i])]
    start = header + 1
    if filled and _is_units(rows[filled[0]], rows[filled[0] + 1 :]):
        start = filled.pop(0) + 1
    first = rows[filled[0]] if filled else []
    cells = [first[i] for i in wanted] if len(first) > max(wanted) else []
    has_numbers = bool(cells) and first[0][:1] != "#"
    has_numbers &= all(is_number(cell) or cell.lower() in MISSING for cell in cells)
    return Header(way, found, wanted, header, start, _decimal(way, rows[start:]), has_numbers)


def _is_units(row: list[str], below: Rows) -> bool:
    """Tell whether a row is words alone, standing over numbers."""
    # "12 kg", "<5", "NA" and "#DIV/0!" are readings gone wrong, not units.
    reading = r"#\w|[-+<>~]?[\d.,]+(?![\d/^])"
    if any(c and (is_number(c) or c.lower() in MISSING or re.match(reading, c)) for c in row):
        return False
    pairs = (pair for lower in below for pair in zip(row, lower, strict=False))
    return any(word and is_number(cell) for word, cell in pairs)


def _decimal(way: str, rows: Rows) -> str:
    """Return the file's usual decimal mark. Three digits after a mark prove nothing."""
    numbers = " ".join(cell for row in rows for cell in row if is_number(cell))
    if re.search(r"(?<!\S)-?\d+,(\d\d?|\d{4,})(?!\S)", numbers):
        return ","
    points = re.search(r"(?<!\S)-?\d+\.(\d\d?|\d{4,})(?!\S)", numbers) and "," not in numbers
    return "," if way == ";" and not points else "."


def _position(name: str, row: list[str], number: int) -> int:
    """Return a name's column. Letter case counts only where it tells t from T."""
    alike = [i for i, cell in enumerate(row) if _key(cell) == _key(name)]
    exact = [i for i in alike if row[i] == name.strip()] or alike
    if len(exact) > 1:
        raise ValueError(f"the name {name!r} is repeated in row {number + 1}: {row}")
    return exact[0]


def _could_be_unit(cell: str) -> bool:
    return len(cell) <= 3 or bool(re.fullmatch(r"[(\[].*|\S*[/%°^²³]\S*", cell))


def _key(name: str) -> str:
    return " ".join(name.removeprefix("#").split()).casefold()


def _width(row: list[str]) -> int:
    return sum(map(bool, row))
