"""Flag answers that match the master's, or another student's."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

import numpy as np

from .cells import Cell
from .master import Master
from .notes import a_few

RUN = 4  # Answers are compared by their runs of this many words.
# Two answers match if they have this many runs in common, and this share of the shorter's.
FEWEST, SHARE = 5, 0.7
# Part 5 makes each student's data from a name that they type.
TYPED_NAME = re.compile(r"""(?m)^name\s*=\s*(["'])(.*?)\1""")
THE_MASTER = "the master"


def matches(
    answers: dict[str, dict[str, list[Cell]]], master: Master
) -> dict[str, dict[str, str]]:
    """Take each student's cells by part. Return, for each student and part, whose match."""
    names = np.array([THE_MASTER, *answers], dtype=object)
    quoted = _runs(master.blank)  # To repeat the question is not to copy.
    found: dict[str, dict[str, str]] = {name: {} for name in answers}
    for part in master.parts:
        model = [master.cells[part.model]]
        everyone = [model, *(cells.get(part.name, []) for cells in answers.values())]
        if part.written:
            alike = _alike([_runs(cells) - quoted for cells in everyone], FEWEST)
        elif TYPED_NAME.search(model[0].source):
            alike = _alike([_typed_name(cells) for cells in everyone], fewest=1)
        else:
            continue
        for i, others in enumerate(alike):
            if i > 0 and len(others):
                found[names[i]][part.name] = a_few(names[others].tolist(), most=5)
    return found


def _runs(cells: list[Cell]) -> set[Hashable]:
    prose = " ".join(cell.source for cell in cells if cell.kind != "code")
    words = re.findall(r"\w+", prose.casefold())
    return {tuple(words[i : i + RUN]) for i in range(len(words) - RUN + 1)}


def _typed_name(cells: list[Cell]) -> set[Hashable]:
    """Return the last name that the code sets, as `my_data` reads it, or nothing."""
    code = "\n".join(cell.source for cell in cells if cell.kind == "code")
    typed = [name for _, name in TYPED_NAME.findall(code) if name.strip()]
    if not typed:
        return set()
    return {" ".join(unicodedata.normalize("NFC", typed[-1]).casefold().split())}


def _alike(sets: Sequence[set[Hashable]], fewest: int) -> Iterator[np.ndarray]:
    """Yield, for each set, the positions of the others that share enough with it."""
    holders = defaultdict(list)
    for i, items in enumerate(sets):
        for item in items:
            holders[item].append(i)
    shared = {item: np.array(found) for item, found in holders.items() if len(found) > 1}
    sizes = np.array([len(items) for items in sets])
    for i, items in enumerate(sets):
        every_holder = np.concatenate(
            [[i], *(shared[item] for item in items if item in shared)]
        )
        in_common = np.bincount(every_holder, minlength=len(sets))
        in_common[i] = 0
        enough = np.maximum(fewest, SHARE * np.minimum(sizes, len(items)))
        yield np.flatnonzero(in_common >= enough)
