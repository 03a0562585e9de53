"""Find the table among the titles, comments and units at the top of a sheet.

The menus, the preview and `read_columns` all use this one answer.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from .cells import Sheet, is_number, is_unit, is_word

SAMPLE = 100  # rows of readings, by which a table is judged


class Table(NamedTuple):
    """Where the readings are. Rows count from 1, and columns from 0."""

    sheet: Sheet
    header_row: int  # 0 if there is none
    first_row: int
    width: int
    columns: dict[str, int]  # by name
    numeric: list[int]  # the columns that have numbers
    decimal: str  # how to read 1,234 or 1.234 when its column does not settle it
    merit: tuple[bool, bool, int, int]  # beside the same file, split in other ways

    def find(self, name: str) -> int | None:
        """Return a name's column. Letter case counts only where it tells t from T."""
        alike = {known: i for known, i in self.columns.items() if key(known) == key(name)}
        return alike.get(name.strip(), next(iter(alike.values())) if len(alike) == 1 else None)


def key(name: str) -> str:
    """Return a name as it is compared."""
    return " ".join(name.removeprefix("#").split()).casefold()


def find_table(sheet: Sheet, names: Sequence[str] = (), header_row: int | None = None) -> Table:
    """Return the likeliest table, unless the names or a row say where the header is."""
    if header_row is not None:
        return _table(sheet, header_row)
    scores = _scores(sheet)
    guess = _table(sheet, _likeliest(sheet, scores))
    keys = set(map(key, names))
    having = [i for i, row in enumerate(sheet.top, 1) if keys <= set(map(key, row.cells))]
    if not keys or (not having and None not in map(guess.find, names)):
        return guess
    if not having:
        return _table(sheet, 0) if all(re.fullmatch(r"column \d+", k) for k in keys) else guess
    # A title may hold the names too, and a second table may repeat them.
    first = _table(sheet, next((i for i in having if scores[i]), having[0]))
    table = _table(sheet, max(i for i in having if i < first.first_row))
    return (
        guess
        if None in map(table.find, names) and None not in map(guess.find, names)
        else table
    )


def _scores(sheet: Sheet) -> dict[int, list[int]]:
    """For each row, count the numbers under each of its words, as far as the next word."""
    scores, runs, ended = {}, Counter[int](), set()
    for number, (cells, comment) in reversed(list(enumerate(sheet.top, 1))):
        words = [i for i, cell in enumerate(cells) if is_word(cell)]
        scores[number] = [runs[i] for i in words if runs[i]]
        if not comment:
            for i in (i for i, cell in enumerate(cells) if is_number(cell)):
                runs[i] = 1 if i in ended else runs[i] + 1
                ended.discard(i)
            ended.update(words)
    return scores


def _likeliest(sheet: Sheet, scores: dict[int, list[int]]) -> int:
    """Return the row whose words stand over the most numbers, or 0 if there is no header."""
    rows = dict(enumerate(sheet.top, 1))
    bare = _table(sheet, 0)
    need = min(2, len(bare.numeric)) or 1
    named = [i for i in rows if len(scores[i]) >= need]
    named = [i for i in named if not rows[i].comment or i < bare.first_row]
    if not named:
        return _header_with_numbers(bare, scores)
    # Of several rows over the same numbers, it is the lowest that does not hold units.
    best = max(named, key=lambda i: (sum(scores[i]), not rows[i].comment, i))
    while best - 1 in named and _holds_units(rows[best].cells):
        above = rows[best - 1]
        if above.comment != rows[best].comment or not all(
            map(is_word, filter(None, above.cells))
        ):
            break
        best -= 1
    best = next(i for i in rows if rows[i] == rows[best])  # the header may be repeated
    # Settings, each a word and a number, can stand between a title and a table with no header.
    return 0 if _table(sheet, best).first_row + 1 < bare.first_row <= len(rows) else best


def _holds_units(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return len(set(filled)) < len(filled) or 2 * sum(map(is_unit, filled)) > len(filled)


def _header_with_numbers(bare: Table, scores: dict[int, list[int]]) -> int:
    """Years can be names, as can numbers that stand beside a name."""
    top, first = bare.sheet.top, bare.first_row
    if first >= len(top):
        return 0

    def years(cells: list[str]) -> bool:
        return all(re.fullmatch(r"(19|20)\d\d", cell) for cell in cells if is_number(cell))

    if years(top[first - 1].cells) > years(top[first].cells):
        return first
    return (
        first - 1 if scores.get(first - 1) and _width(top[first - 2].cells) == bare.width else 0
    )


def _table(sheet: Sheet, header_row: int) -> Table:
    header = sheet.top[header_row - 1].cells if header_row else []
    below = {i: r.cells for i, r in enumerate(sheet.top, 1) if i > header_row and not r.comment}
    filled = [*islice((row for row in below.values() if any(map(is_number, row))), SAMPLE)]
    counts = Counter(i for cells in filled for i, cell in enumerate(cells) if is_number(cell))
    numeric = sorted(i for i, count in counts.items() if 2 * count >= max(counts.values()))
    usual = Counter(map(_width, filled)).most_common(1)[0][0] if filled else 0
    width = len(header) or max(map(len, filled), default=0)

    def begins(cells: list[str]) -> bool:
        """Under a header, only words are passed over: a spoiled reading must be refused."""
        under = [cell for i, cell in enumerate(cells) if cell and i in counts]
        if not header_row:
            return any(map(is_number, under)) and not any(map(is_word, under))
        return not all(map(is_word, under)) if under else any(cells)

    first_row = next((i for i, cells in below.items() if begins(cells)), len(sheet.top) + 1)
    repeats, columns = Counter(header), {}
    for i, name in enumerate(header or [""] * width):
        if name or counts[i]:
            place = f"column {i + 1}"
            columns[f"{name} ({place})" if name and repeats[name] > 1 else name or place] = i
    numeric = [i for i in numeric if i < width]
    fits = usual == width if sheet.aligned else usual <= width
    is_whole = fits and bool(header) and len(numeric) > 1
    cells = [cell for row in filled for cell in row if cell]
    spare = len(cells) - counts.total()
    merit = (
        is_whole,
        fits and bool(header) and len(numeric) == 1,
        counts.total() * (not is_whole),
        -spare,
    )
    return Table(
        sheet, header_row, first_row, width, columns, numeric, _decimal(sheet, cells), merit
    )


def _width(cells: list[str]) -> int:
    return max((i + 1 for i, cell in enumerate(cells) if cell), default=0)


def _decimal(sheet: Sheet, cells: list[str]) -> str:
    """Return the usual decimal mark. Neither 1.234 nor a date like 31.12 proves anything."""
    if not sheet.separator:
        return "."
    numbers = " ".join(filter(is_number, cells))
    if re.search(r"(?<!\S)-?\d+,(\d\d?|\d{4,})(?!\S)", numbers):
        return ","
    date = r"[0-3]?\d\.(0[1-9]|1[0-2])(?!\d)"
    points = re.search(rf"(?<!\S)(?!{date})-?\d+\.(\d\d?|\d{{4,}})(?!\S)", numbers)
    return "," if sheet.separator == ";" and (not points or "," in numbers) else "."
