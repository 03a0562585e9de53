"""Find totals, means and notes under the readings, by what they hold, in any language."""

import re
from collections.abc import Sequence
from decimal import Decimal

import numpy as np
import pandas as pd

from ..fitting.inputs import Array
from .cells import is_word

MOST_ROWS = 10  # that a summary is looked for in
# A summary may be out of date, or may leave out a reading, and still say what it is.
WORDS = re.compile(r"(grand )?totals?|sum|mean|average|avg|median|sd|std?\.? ?dev\w*")


def first_row(columns: Sequence[Array], tail: pd.DataFrame) -> int | None:
    """Return the row at which a closing summary starts. `tail` holds the last rows' cells."""
    numbers, n = tail.index.tolist(), len(columns[0])
    words = [
        {
            i: c.strip(" :").lower()
            for i, c in enumerate(row)
            if isinstance(c, str) and is_word(c)
        }
        for row in tail.to_numpy().tolist()
    ]
    leads = tail.notna().to_numpy().argmax(axis=1)  # each row's first filled cell
    says_so = [
        bool(WORDS.fullmatch(row.get(i, ""))) for row, i in zip(words, leads, strict=True)
    ]
    for start in range(max(len(tail) - MOST_ROWS, 1), len(tail)):
        labels = [_labels(words[i], words[:i], start) for i in range(start, len(tail))]
        lacks_name = not words[start] and all(words[:start])
        if not (labels[0] or lacks_name or numbers[start] > numbers[start - 1] + 1):
            continue
        at, plain = n - len(tail) + start, [any(row.values()) for row in labels]
        if says_so[start] and all(map(max, says_so[start:], plain)) and labels[0]:
            return int(numbers[start])
        if _holds_a_summary([(column[:at], column[at:]) for column in columns], plain):
            return int(numbers[start])
    return None


def closing_notes(tail: pd.DataFrame, numeric: list[int]) -> dict[int, str]:
    """Return any last rows that hold words alone, after a gap or where numbers should be."""
    notes: dict[int, str] = {}
    numbers, cells = tail.index.tolist(), tail.to_numpy().tolist()
    for start in range(len(tail) - 1, 0, -1):
        filled = {i: c for i, c in enumerate(cells[start]) if not pd.isna(c)}
        if not filled or not all(isinstance(c, str) and is_word(c) for c in filled.values()):
            break
        if numbers[start] > numbers[start - 1] + 1 or filled.keys() & numeric:
            for number, row in zip(numbers[start:], cells[start:], strict=True):
                notes[number] = " ".join(c for c in row if isinstance(c, str))
    return notes


def _labels(row: dict[int, str], above: list[dict[int, str]], readings: int) -> dict[int, bool]:
    """Return the columns in which a row has a new word, and whether it stands out there."""

    def kind(word: str) -> str:  # B follows A, and "run 12" follows "run 11"
        return re.sub(r"\d+|\b\w\b", "", word)

    def kinds(rows: list[dict[int, str]], i: int) -> set[str]:
        return {kind(other[i]) for other in rows if i in other}

    new = [i for i, word in row.items() if kind(word) not in kinds(above, i)]
    return {i: len(kinds(above[:readings], i)) <= 1 for i in new}


def _holds_a_summary(columns: list[tuple[Array, Array]], plain: list[bool]) -> bool:
    """Judge each column's last values by those above. A `plain` row's label stands out."""
    shape = len(plain)
    filled, telling, other, sure = (np.zeros(shape, int) for _ in range(4))
    counts = np.array(plain) & (len(columns) > 1)  # of the rows above, in every column
    for above, last in columns:
        above = above[np.isfinite(above)] if np.isnan(above.sum()) else above
        if len(above) < 2 or (low := above.min()) == (high := above.max()):
            continue
        with np.errstate(all="ignore"):
            count, total, sd = len(above), above.sum(), np.std(above, ddof=1)
            spreads = [sd, sd * (1 - 1 / count) ** 0.5, sd / count**0.5, sd * sd]
            slack = np.array([_half_a_digit(value) for value in last.tolist()])
            hit = (abs(last - np.c_[[total, total / count, *spreads]]) <= slack).any(axis=0)
            other += (abs(last - np.c_[[low, high, count]]) <= slack).any(axis=0) | hit
            counts &= last == count
        filled += ~np.isnan(last)
        telling += hit
        sure += hit & (slack < sd / 50)
    # One match could be chance, as when a reading is repeated in the middle of the range.
    need = np.clip(filled, 1, 2)
    proof = (other >= need) & (telling >= np.where(plain, 1, need))
    proof |= np.cumsum((other > 1) & plain) > 1  # the least and the greatest, say
    proof |= counts & (other > 1)
    explained = (other >= need) | plain | (filled == 0)
    return bool(explained[0] and proof.any() and (explained.all() or (proof[0] and sure[0])))


def _half_a_digit(value: float) -> float:
    """Return how far the value may be from what was rounded to give it."""
    if not np.isfinite(value):
        return 0.0
    last = min(int(Decimal(repr(value)).normalize().as_tuple().exponent), 0)
    return float(0.501 * 10.0**last + 1e-12 * abs(value))
