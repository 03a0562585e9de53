"""Find a student's answers, wherever in the notebook they ended up."""

import re
from collections import Counter
from typing import NamedTuple

from .cells import Cell
from .master import TEXT_STUB, Master, Part

OPENING = 30  # This many characters tell one given text from another.
REMARK = re.compile(r"""(?:#|["']{3})\W*(?:\w+\W+){5}""")  # This finds a sentence within code.
STUB_NAME = re.compile(r"(?m)^def (\w+)|(\w+) =(?=.* None$)")


class Placed(NamedTuple):
    """A handed-in cell, at the index of the master's cell that it is or follows."""

    at: int
    cell: Cell
    own: bool  # whether the student wrote anything in it


class Work:
    """A handed-in notebook, laid beside the master."""

    def __init__(self, cells: list[Cell], master: Master) -> None:
        self._master = master
        self._given = {
            line.strip() for cell in master.blank for line in cell.source.splitlines()
        }
        cells = _rejoined(cells)
        indexes = _indexes_in_the_master(cells, master)
        recognized = sum(index is not None for index in indexes)
        if recognized < 2 and not _defines_a_function_of(master, cells):
            raise ValueError("this notebook is not the exercise: it has none of its cells")

        self.placed: list[Placed] = []
        copies = Counter(indexes)
        at = 0
        for cell, index in zip(cells, indexes, strict=True):
            # A copy keeps its metadata wherever it is pasted, so go by its neighbors.
            if index is not None and (copies[index] == 1 or index == at + 1):
                at = index
            is_given = index is not None and index not in master.answers
            self.placed.append(self._place(at, cell, is_given))
        self.own = [placed.cell for placed in self.placed if placed.own]
        self.is_master = any("BEGIN HIDDEN TESTS" in cell.source for cell in cells)

    def answer(self, part: Part) -> list[Cell]:
        """Return what the student wrote under a part's question, and code for it elsewhere."""
        cells = [
            cell
            for at, cell, own in self.placed
            if own and (at in part.span or self._sets_a_name_of(part, cell))
        ]
        return distinct(cells)

    def loose(self) -> list[Cell]:
        """Return what the student wrote under no question, and prose among their code."""
        answers = [
            cell
            for part in self._master.parts
            for cell in self.answer(part)
            if part.written or cell.kind == "code"
        ]
        return distinct([cell for cell in self.own if cell not in answers])

    def untouched(self, part: Part) -> bool:
        """Tell whether a part is surely blank, with no sign of its answer anywhere else."""
        if self.answer(part):
            return False
        if not part.written:
            return not any(cell.kind == "code" for cell in self.loose())
        # Without its placeholder, the cell was merged into another, or lost its place.
        has_placeholder = any(
            at in part.span and not cell.source for at, cell, _ in self.placed
        )
        is_mentioned = any(self._may_answer(part, cell) for cell in self.own)
        return has_placeholder and not is_mentioned and not self.loose()

    def _may_answer(self, part: Part, cell: Cell) -> bool:
        """Tell whether code holds a sentence, or text names this part."""
        text = "\n".join(self._new_lines(cell))
        if cell.kind == "code":
            return bool(REMARK.search(text))
        number = re.escape(part.name.partition("-")[0])
        return bool(
            re.search(rf"(?i)\b(parts?|questions?|q)\s*(\d\W+(and\s+)?)*{number}\b", text)
        )

    def _new_lines(self, cell: Cell) -> list[str]:
        """Return the lines of a cell that were not handed out."""
        lines = cell.source.splitlines()
        return [line for line in lines if line.strip() and line.strip() not in self._given]

    def _sets_a_name_of(self, part: Part, cell: Cell) -> bool:
        """Tell whether a cell sets one of the names that a part's stub sets."""
        if part.written:
            return False
        stub = self._master.blank[part.model].source
        names = "|".join(function or variable for function, variable in STUB_NAME.findall(stub))
        sets_one = rf"(?m)\bdef ({names})\b|^[\w, ]*\b({names})\b[\w, ]*=[^=]"
        return bool(names and re.search(sets_one, cell.source))

    def _place(self, at: int, cell: Cell, is_given: bool) -> Placed:
        new_lines = self._new_lines(cell)
        is_changed = bool(new_lines) and not cell.pristine
        if cell.kind == "code":
            return Placed(at, cell, own=is_changed)
        # Show the student's words without the question's.
        if is_given:
            words = "\n\n".join(new_lines or cell.source.splitlines())
            return Placed(at, cell._replace(source=words), own=is_changed)
        words = cell.source.replace(TEXT_STUB, "").strip()
        return Placed(at, cell._replace(source=words), own=is_changed or bool(cell.pictures))


def _indexes_in_the_master(cells: list[Cell], master: Master) -> list[int | None]:
    """Know each cell by its metadata or, if that was lost, by its words."""
    by_role = {cell.role: i for i, cell in enumerate(master.blank)}
    by_words = {
        _opening(cell): i for i, cell in enumerate(master.blank) if cell.source != TEXT_STUB
    }
    return [by_role.get(cell.role, by_words.get(_opening(cell))) for cell in cells]


def _defines_a_function_of(master: Master, cells: list[Cell]) -> bool:
    handed_out = "\n".join(cell.source for cell in master.blank)
    definitions = re.findall(r"(?m)^def \w+\(", handed_out)
    return any(definition in cell.source for definition in definitions for cell in cells)


def _rejoined(cells: list[Cell]) -> list[Cell]:
    """Mend code that was split in the middle of a block."""
    joined: list[Cell] = []
    for cell in cells:
        last = joined[-1] if joined else None
        is_twin = last and cell.role and last.role == cell.role and last.kind == cell.kind
        if is_twin and cell.kind == "code" and re.match(r"\n*[ \t]", cell.source):
            whole = f"{joined[-1].source}\n{cell.source}"
            joined[-1] = joined[-1]._replace(source=whole, pristine=False)
        else:
            joined.append(cell)
    return joined


def _opening(cell: Cell) -> str:
    return cell.source if cell.kind == "code" else cell.source[:OPENING]


def distinct(cells: list[Cell]) -> list[Cell]:
    """Return the cells in order, less any repeats."""
    return [cell for i, cell in enumerate(cells) if cell not in cells[:i]]
