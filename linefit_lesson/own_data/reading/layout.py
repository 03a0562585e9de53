"""Find the table among the titles, comments and units at the top of a sheet."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from statistics import mode

from .cells import Stored, is_number, is_unit, is_word
from .table import Merit, Row, Sheet, Table, key
from .words import is_labeled_like

SAMPLE = 100  # A table is judged by this many rows of readings.
IS_YEAR = re.compile(r"(19|20)\d\d").fullmatch
# A line such as ">>>Begin data<<<" ends the preamble, and no name stands above it.
BANNER = re.compile(r"\W{3,}\w[\w ]*\W{3,}")
# Neither 1.234 nor a date like 31.12 shows which mark is the decimal one, but 0.234 does.
DECIMAL = r"(?<!\S)-?(0{0}\d+|\d+{0}(\d\d?|\d{{4,}}))(?!\S)"
DATE = r"(?<!\S)[0-3]?\d\.(0[1-9]|1[0-2])(?!\S)"

# For each row's words, by column, this is how many numbers stand in the next run below.
Runs = dict[int, dict[int, int]]


def find_table(sheet: Sheet, names: Sequence[str] = (), header_row: int | None = None) -> Table:
    """Return the likeliest table, unless the names or a row say where the header is."""
    if header_row is not None:
        return _table(sheet, header_row)
    tried = []
    for row in _possible_headers(sheet, names):
        table = _table(sheet, row)
        if None not in map(table.find, names):
            return table
        tried.append(table)
    return tried[0]


def _possible_headers(sheet: Sheet, names: Sequence[str]) -> Iterator[int]:
    """Yield the row that holds the names, then the likeliest, and then 0 for none."""
    runs = _runs(sheet)
    keys = {re.sub(r" \(column \d+\)$", "", key(name)) for name in names}
    with_the_names = [
        row.number for row in sheet.top if keys and keys <= set(map(key, row.cells))
    ]
    if with_the_names:  # A title may hold the names too, and a second table may repeat them.
        over_numbers = [number for number in with_the_names if runs[number]]
        first_table = _table(sheet, (over_numbers or with_the_names)[0])
        yield max(number for number in with_the_names if number < first_table.first_row)
    yield _likeliest(sheet, runs)
    yield 0


def _runs(sheet: Sheet) -> Runs:
    runs = {}
    lengths: Counter[int] = Counter()
    broken = set()  # In these columns, a word lies between here and the run below.
    for number, cells, is_comment in reversed(sheet.top):
        words = [i for i, cell in enumerate(cells) if is_word(cell)]
        runs[number] = {i: lengths[i] for i in words if lengths[i]}
        if is_comment:
            continue
        for i, cell in enumerate(cells):
            if is_number(cell):
                lengths[i] = 1 if i in broken else lengths[i] + 1
                broken.discard(i)
        broken.update(words)
    return runs


def _likeliest(sheet: Sheet, runs: Runs) -> int:
    """Return the row whose words stand over the most numbers, or 0 if there is no header."""
    bare = _table(sheet, 0)
    fewest_names = 2 if len(bare.numeric) > 1 else 1
    candidates = {}
    scores = {}
    above = sheet.top[: bare.first_row - 1]
    banners = [row.number for row in above if BANNER.fullmatch(" ".join(row.cells).strip())]
    for row in sheet.top[max(banners, default=0) :]:
        lengths = [length for i, length in runs[row.number].items() if i in bare.numeric]
        is_comment_among_readings = row.comment and row.number >= bare.first_row
        if len(lengths) >= fewest_names and not is_comment_among_readings:
            candidates[row.number] = row
            scores[row.number] = sum(lengths), not row.comment, row.number
    if not candidates:
        row_above = bare.first_row - 1
        return _header_with_numbers(
            bare, bool(runs.get(row_above)) and row_above not in banners
        )

    lowest = candidates[max(scores, key=lambda number: scores[number])]
    best = _names_above_units(lowest, candidates)
    repeats = [
        row for row in sheet.top if (row.cells, row.comment) == (best.cells, best.comment)
    ]
    number = repeats[0].number
    # Settings, each a word and a number, can stand between a title and a table with no header.
    is_over_settings = _table(sheet, number).first_row + 1 < bare.first_row <= len(sheet.top)
    return 0 if is_over_settings else number


def _names_above_units(lowest: Row, candidates: dict[int, Row]) -> Row:
    """Of several rows of words over the same numbers, return the lowest that holds no units."""
    row = lowest
    while _holds_units(row.cells):
        above = candidates.get(row.number - 1)
        if above is None or above.comment != lowest.comment:
            return lowest
        filled = [cell for cell in above.cells if cell]
        names_groups = len(filled) < len([cell for cell in lowest.cells if cell])
        if names_groups or not all(map(is_word, filled)):
            return lowest
        row = above
    return row


def _holds_units(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    has_repeats = len(set(filled)) < len(filled)
    return has_repeats or 2 * sum(map(is_unit, filled)) > len(filled)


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
    if has_name_above and _width(top[first - 2].cells) == bare.width:
        return first - 1
    return 0


def _table(sheet: Sheet, header_row: int) -> Table:
    """Describe the table that has its header in this row."""
    header = sheet.top[header_row - 1].cells if header_row else []
    below = [row for row in sheet.top[header_row:] if not row.comment]
    with_numbers = (row.cells for row in below if any(map(is_number, row.cells)))
    sample = list(islice(with_numbers, SAMPLE))
    counts = Counter(i for cells in sample for i, cell in enumerate(cells) if is_number(cell))
    width = len(header) or max(map(len, sample), default=0)
    most = max(counts.values(), default=0)
    numeric = [i for i in sorted(counts) if i < width and 2 * counts[i] >= most]

    first_row = len(sheet.top) + 1
    for row in below:
        if _begins_the_readings(row.cells, sample, numeric, bool(header_row)):
            first_row = row.number
            break
    names = _names(header or [""] * width, counts)
    merit = _merit(sheet, header, width, sample, len(numeric))
    return Table(
        sheet, header_row, first_row, width, names, numeric, _decimal(sheet, sample), merit
    )


def _begins_the_readings(
    cells: list[str], sample: list[list[str]], numeric: list[int], has_header: bool
) -> bool:
    under = [cell for i, cell in enumerate(cells) if cell and i in numeric]
    if not has_header:
        numbers = sum(map(is_number, under))
        return numbers > 1 or (numbers == 1 and not any(map(is_word, under)))
    # Under a header, only units and notes are passed over. A spoiled reading must be refused.
    if not under:
        return any(cells)
    return not all(map(is_word, under)) or is_labeled_like(cells, sample, numeric)


def _merit(
    sheet: Sheet, header: list[str], width: int, sample: list[list[str]], numeric_columns: int
) -> Merit:
    usual_width = mode(map(_width, sample)) if sample else 0
    lines_up = usual_width == width if sheet.aligned else usual_width <= width
    fits = lines_up and numeric_columns >= (2 if width > 1 else 1)
    is_table = fits and len(header) > 1

    filled = [cell for cells in sample for cell in cells if cell]
    numbers = sum(map(is_number, filled))
    clutter = len(filled) - numbers
    if _holds_units(header):
        clutter += 1
    if sheet.name:  # A workbook's sheets are taken in order, however tidy they are.
        clutter = 0
    return Merit(is_table, fits, 0 if is_table else numbers, -clutter)


def _names(header: list[str], counts: Counter[int]) -> dict[str, int]:
    """Give a name of its own to each column that has a heading or holds numbers."""
    repeats = Counter(header)
    names = {}
    for i, name in enumerate(header):
        if name and repeats[name] == 1:
            names[name] = i
        elif name:
            names[f"{name} (column {i + 1})"] = i
        elif counts[i]:
            names[f"column {i + 1}"] = i
    return names


def _width(cells: list[str]) -> int:
    return max((i + 1 for i, cell in enumerate(cells) if cell), default=0)


def _decimal(sheet: Sheet, sample: list[list[str]]) -> str:
    """Return the usual decimal mark."""
    typed = [cell for cells in sample for cell in cells if not isinstance(cell, Stored)]
    numbers = " ".join(filter(is_number, typed))
    if re.search(DECIMAL.format(","), numbers):
        return ","
    has_points = re.search(DECIMAL.format(r"\."), re.sub(DATE, "", numbers))
    if sheet.separator == ";" and ("," in numbers or not has_points):
        return ","
    return "."
