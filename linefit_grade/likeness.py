"""Flag written answers that match the master's, or another student's."""

import itertools
import re
from collections import defaultdict

from .cells import Cell
from .master import Master

RUN = 4  # words in a row
FEWEST, SHARE = 5, 0.7  # a match has this many runs in common, and this share of the shorter


def _runs(cells: list[Cell]) -> set[tuple[str, ...]]:
    prose = " ".join(cell.source for cell in cells if cell.kind != "code")
    words = re.findall(r"\w+", prose.casefold())
    return set(zip(*(words[i:] for i in range(RUN)), strict=False))


def matches(
    answers: dict[int, dict[str, list[Cell]]], master: Master
) -> dict[int, dict[str, list[int]]]:
    """Return, for each student's number and part, the numbers that match. The master's is 0."""
    found: dict[int, dict[str, list[int]]] = {number: defaultdict(list) for number in answers}
    quoted = _runs(master.blank)  # repeating the question is not copying
    for part in (part for part in master.parts if part.written):
        runs = {0: _runs([master.cells[part.model]]) - quoted}
        runs |= {n: _runs(parts.get(part.name, [])) - quoted for n, parts in answers.items()}
        for (a, first), (b, second) in itertools.combinations(runs.items(), 2):
            if len(first & second) >= max(FEWEST, SHARE * min(len(first), len(second))):
                found[b][part.name].append(a)
                if a:
                    found[a][part.name].append(b)
    return found
