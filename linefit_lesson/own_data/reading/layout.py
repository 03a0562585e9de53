"""Find the table among the titles, comments and units at the top of a sheet."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from statistics import mode

from .cells import Stored, is_number, is_unit, is_word
from .table import Merit, Sheet, Table, key

SAMPLE = 100  # rows of readings, by which a table is judged
IS_YEAR = re.compile(r"(19|20)\d\d").fullmatch


def find_table(sheet: Sheet, names: Sequence[str] = (), header_row: int | None = None) -> Table:
    """Return the likeliest table, unless the names or a row say where the header is."""
    if header_row is not None:
        return _table(sheet, header_row)
    scores = _scores(sheet)
    keys = {re.sub(r" \(column \d+\)$", "", key(name)) for name in names}
    having = [row.number for row in sheet.top if keys and keys <= set(map(key, row.cells))]

    def rows() -> Iterator[int]:
        if having:  # a title may hold the names too, and a second table may repeat them
            first = _table(sheet, next((i for i in having if scores[i]), having[0]))
            yield max(i for i in having if i < first.first_row)
        yield _likeliest(sheet, scores)
        yield 0

    tried = []
    for row in rows():
        tried.append(table := _table(sheet, row))
        if None not in map(table.find, names):
            return table
    return tried[0]


def _scores(sheet: Sheet) -> dict[int, dict[int, int]]:
    """For each word of each row, count the next run of numbers in its column."""
    scores, runs, ended = {}, Counter[int](), set()
    for number, cells, comment in reversed(sheet.top):
        words = [i for i, cell in enumerate(cells) if is_word(cell)]
        scores[number] = {i: runs[i] for i in words if runs[i]}
        if not comment:
            for i in (i for i, cell in enumerate(cells) if is_number(cell)):
                runs[i] = 1 if i in ended else runs[i] + 1
                ended.discard(i)
            ended.update(words)
    return scores


def _likeliest(sheet: Sheet, scores: dict[int, dict[int, int]]) -> int:
    """Return the row whose words stand over the most numbers, or 0 if there is no header."""
    bare = _table(sheet, 0)
    runs = {n: [score[i] for i in bare.numeric if i in score] for n, score in scores.items()}
    named = {
        row.number: row
        for row in sheet.top
        if len(runs[row.number]) >= (min(2, len(bare.numeric)) or 1)
        and (row.number < bare.first_row or not row.comment)
    }
    if not named:
        return _header_with_numbers(bare, bool(scores.get(bare.first_row - 1)))
    # Of several rows over the same numbers, it is the lowest that does not hold units.
    stack = [max(named.values(), key=lambda r: (sum(runs[r.number]), not r.comment, r.number))]
    while (above := named.get(stack[-1].number - 1)) and above.comment == stack[0].comment:
        if not all(map(is_word, filter(None, above.cells))):
            break
        stack.append(above)
    best = next((row for row in stack if not _holds_units(row.cells)), stack[0])
    number = next(row.number for row in sheet.top if row[1:] == best[1:])  # it may be repeated
    # Settings, each a word and a number, can stand between a title and a table with no header.
    over_settings = _table(sheet, number).first_row + 1 < bare.first_row <= len(sheet.top)
    return 0 if over_settings else number


def _holds_units(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return len(set(filled)) < len(filled) or 2 * sum(map(is_unit, filled)) > len(filled)


def _header_with_numbers(bare: Table, has_name_above: bool) -> int:
    """Years can be names, as can numbers that stand beside a name."""
    top, first = bare.sheet.top, bare.first_row
    if first >= len(top):
        return 0
    numbers = [cell for cell in top[first - 1].cells if is_number(cell)]
    if all(map(IS_YEAR, numbers)) and not any(map(IS_YEAR, top[first].cells)):
        years = list(map(int, numbers))
        if all(0 < later - year <= 10 for year, later in pairwise(years)):
            return first
    return first - 1 if has_name_above and _width(top[first - 2].cells) == bare.width else 0


def _table(sheet: Sheet, header_row: int) -> Table:
    header = sheet.top[header_row - 1].cells if header_row else []
    below = [row for row in sheet.top[header_row:] if not row.comment]
    sample = [*islice((row.cells for row in below if any(map(is_number, row.cells))), SAMPLE)]
    counts = Counter(i for cells in sample for i, cell in enumerate(cells) if is_number(cell))
    width, most = len(header) or max(map(len, sample), default=0), max([0, *counts.values()])
    numeric = [i for i in sorted(counts) if i < width and 2 * counts[i] >= most]

    def begins(cells: list[str]) -> bool:
        """Under a header, only words are passed over: a spoiled reading must be refused."""
        under = [cell for i, cell in enumerate(cells) if cell and i in numeric]
        if not header_row:
            return any(map(is_number, under)) and not any(map(is_word, under))
        return not all(map(is_word, under)) if under else any(cells)

    first_row = next((row.number for row in below if begins(row.cells)), len(sheet.top) + 1)
    usual = mode(map(_width, sample or [[]]))
    lines_up = usual == width if sheet.aligned else usual <= width
    fits = lines_up and len(numeric) >= min(2, width or 1)
    is_table, cells = fits and len(header) > 1, [cell for row in sample for cell in row if cell]
    clutter = len(cells) - counts.total() + _holds_units(header)
    merit = Merit(is_table, fits, counts.total() * (not is_table), -clutter * (not sheet.name))
    names, decimal = _names(header or [""] * width, counts), _decimal(sheet, cells)
    return Table(sheet, header_row, first_row, width, names, numeric, decimal, merit)


def _names(header: list[str], counts: Counter[int]) -> dict[str, int]:
    """Give a name of its own to each column that has a heading or holds numbers."""
    repeats, names = Counter(header), {}
    for i, name in enumerate(header):
        if name or counts[i]:
            place = f"column {i + 1}"
            names[f"{name} ({place})" if name and repeats[name] > 1 else name or place] = i
    return names


def _width(cells: list[str]) -> int:
    return max((i + 1 for i, cell in enumerate(cells) if cell), default=0)


def _decimal(sheet: Sheet, cells: list[str]) -> str:
    """Return the usual decimal mark. Neither 1.234 nor a date like 31.12 proves anything."""
    numbers = " ".join(c for c in cells if is_number(c) and not isinstance(c, Stored))
    if re.search(r"(?<!\S)-?\d+,(\d\d?|\d{4,})(?!\S)", numbers):
        return ","
    date = r"[0-3]?\d\.(0[1-9]|1[0-2])(?!\d)"
    points = re.search(rf"(?<!\S)(?!{date})-?\d+\.(\d\d?|\d{{4,}})(?!\S)", numbers)
    return "," if sheet.separator == ";" and (not points or "," in numbers) else "."
