"""Tell a row of units or a note, which is passed over, from a spoiled reading, which is not."""

from collections.abc import Sequence

from .cells import MISSING, is_number, is_unit, is_word, label_kind
from .table import Row, cell_at


def is_labeled_like(
    cells: list[str], readings: Sequence[list[str]], numeric: list[int]
) -> bool:
    """Tell whether a row of words has a label like the readings', and so is meant as one."""
    if not numeric or numeric[0] == 0:
        return False
    under = [cell_at(cells, column) for column in numeric]
    if not any(under) or all(is_unit(cell) for cell in under if cell):
        return False
    label = label_kind(cell_at(cells, numeric[0] - 1))
    usual = {label_kind(cell_at(reading, numeric[0] - 1)) for reading in readings}
    return label.startswith("label") and label in usual


def count_closing_notes(tail: list[Row], numeric: list[int], after_a_gap: set[int]) -> int:
    """Count any last rows of words alone: a rule, or after a gap, or in place of a number."""
    readings = [row.cells for row in tail if any(map(is_number, row.cells))]
    count = 0
    for length in range(1, len(tail)):
        number, cells, _ = tail[-length]
        filled = {i: cell for i, cell in enumerate(cells) if cell not in MISSING}
        if not filled or not all(map(is_word, filled.values())):
            break
        is_rule = not any(character.isalnum() for character in "".join(cells))
        if is_rule or number in after_a_gap:
            count = length
        elif filled.keys() & numeric:
            replaces_every_number = len(numeric) > 1 and filled.keys() >= set(numeric)
            if replaces_every_number or is_labeled_like(cells, readings, numeric):
                break
            count = length
    return count
