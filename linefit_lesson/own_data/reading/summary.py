"""Find totals, means and notes under the readings, by what they hold, in any language."""

import re
from collections import Counter
from decimal import Decimal

import numpy as np
from numpy.typing import NDArray

from ...fitting.inputs import Array
from .cells import MISSING, is_word
from .table import Row

MOST_ROWS = 10  # that a summary is looked for in
# A summary may be out of date, or may leave out a reading, and still say what it is.
WORDS = re.compile(
    r"(?i)((grand )?totals?|sum|mean|average|avg|median|sd|std?\.? ?dev\w*"
    r"|slope|gradient|intercept) ?:?"
)
# What a number is to those above it. A reading may well repeat the least or the greatest.
NOTHING, EXTREME, COUNT, STATISTIC, TO_MANY_DIGITS = range(5)


def count_notes(tail: list[Row], numeric: list[int]) -> int:
    """Count any last rows of words alone: a rule, or after a gap, or in place of numbers."""
    count = 0
    for start in range(len(tail) - 1, 0, -1):
        filled = {i: cell for i, cell in enumerate(tail[start].cells) if cell not in MISSING}
        if not filled or not all(map(is_word, filled.values())):
            break
        is_rule = not re.search(r"\w", "".join(filled.values()))
        if is_rule or _follows_a_gap(tail, start) or filled.keys() & numeric:
            count = len(tail) - start
    return count


def count_summary(tail: list[Row], columns: list[Array]) -> int:
    """Count the last rows that stand apart from those above them, and summarize those."""
    labels, first_cells = [_labels(row) for row in tail], [any(row.cells[:1]) for row in tail]
    for start in range(max(len(tail) - MOST_ROWS, 1), len(tail)):
        new = [labels[i].difference(*labels[:i]) for i in range(start, len(tail))]
        lacks = any(all(has[:start]) and not has[start] for has in (labels, first_cells))
        if not (new[0] or lacks or _follows_a_gap(tail, start)):
            continue
        # In a column of people's names every label is new, so none stands out.
        kinds = Counter(column for column, _ in set().union(*labels[:start]))
        stands_out = [any(kinds[column] <= 1 for column, _ in row) for row in new]
        says_so = [bool(WORDS.fullmatch(next(filter(None, r.cells), ""))) for r in tail[start:]]
        if new[0] and says_so[0] and all(map(max, says_so, stands_out)):
            return len(new)
        matches = [_matches(column[: -len(new)], column[-len(new) :]) for column in columns]
        if _is_summary(np.transpose(matches), np.array(stands_out)):
            return len(new)
    return 0


def _follows_a_gap(tail: list[Row], i: int) -> bool:
    return tail[i].number > tail[i - 1].number + 1


def _labels(row: Row) -> set[tuple[int, str]]:
    """Return each word's column and kind. B is like A, and "run 12" is like "run 11"."""
    words = ((i, cell.lower()) for i, cell in enumerate(row.cells) if is_word(cell))
    return {(i, re.sub(r"\d+|\b\w\b", "", word)) for i, word in words}


def _is_summary(matches: Array, stands_out: Array) -> bool:
    """Judge rows by their matches, of which one alone could be chance."""
    need = np.clip((matches >= NOTHING).sum(axis=1), 1, 2)
    agrees = (matches >= EXTREME).sum(axis=1) >= need
    proves = agrees & ((matches >= STATISTIC).sum(axis=1) >= np.where(stands_out, 1, need))
    proves |= stands_out & ((matches == COUNT).sum(axis=1) > 1)
    if proves[0] and TO_MANY_DIGITS in matches[0]:
        return True
    least_and_greatest = (agrees & stands_out & (need == 2)).sum() > 1
    explained = agrees | stands_out | np.isnan(matches).all(axis=1)
    return bool(explained.all() and (proves.any() or least_and_greatest))


def _matches(above: Array, last: Array) -> Array:
    """Return what each of a column's last numbers is to those above, or NaN for no number."""
    above = above[np.isfinite(above)]
    if len(above) < 2 or above.min() == above.max():  # which any reading would match
        return last * np.nan
    slack = np.array([_half_a_digit(value) for value in last.tolist()])

    def equals(*statistics: float) -> NDArray[np.bool_]:
        return np.asarray((abs(last - np.c_[list(statistics)]) <= slack).any(axis=0))

    matches = np.where(np.isnan(last), np.nan, NOTHING)
    with np.errstate(all="ignore"):
        n, total, sd = len(above), above.sum(), above.std(ddof=1)
        statistic = equals(total, total / n, sd, sd * (1 - 1 / n) ** 0.5, sd / n**0.5, sd * sd)
        matches[equals(above.min(), above.max())] = EXTREME
    matches[last == n] = COUNT
    matches[statistic] = STATISTIC
    matches[statistic & (slack < sd / 50)] = TO_MANY_DIGITS
    return matches


def _half_a_digit(value: float) -> float:
    """Return how far the value may be from what was rounded to give it."""
    if not np.isfinite(value):
        return 0.0
    last = min(int(Decimal(repr(value)).normalize().as_tuple().exponent), 0)
    return float(0.501 * 10.0**last + 1e-12 * abs(value))
