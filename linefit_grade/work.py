"""Find a student's answers, wherever in the notebook they ended up."""

import re
from collections import Counter
from typing import NamedTuple

from .cells import Cell
from .master import TEXT_STUB, Master, Part

OPENING = 30  # characters that tell one given text from another
REMARK = re.compile(r"""(?:#|["']{3})\W*(?:\w+\W+){5}""")  # a sentence, within code


class Placed(NamedTuple):
    """A handed-in cell, at the index of the master's cell that it is or follows."""

    at: int
    cell: Cell
    own: bool  # whether the student wrote anything in it


class Work:
    """A handed-in notebook, laid beside the master."""

    def __init__(self, cells: list[Cell], master: Master) -> None:
        self._master, cells = master, _rejoined(cells)
        self._given = {line.strip() for c in master.blank for line in c.source.splitlines()}
        # A cell is known by its metadata or, if that was lost, by its words.
        by_role = {cell.role: i for i, cell in enumerate(master.blank)}
        by_words = {_opening(c): i for i, c in enumerate(master.blank) if c.source != TEXT_STUB}
        indexes = [by_role.get(cell.role, by_words.get(_opening(cell))) for cell in cells]
        self.placed: list[Placed] = []
        at, copies = 0, Counter(indexes)
        for cell, index in zip(cells, indexes, strict=True):
            # A copy keeps its metadata wherever it is pasted, so go by its neighbors.
            if index is not None and (copies[index] == 1 or index == at + 1):
                at = index
            self.placed.append(
                self._place(at, cell, given=index not in {None, *master.answers})
            )
        self.own = [p.cell for p in self.placed if p.own]
        self.is_master = any("BEGIN HIDDEN TESTS" in cell.source for cell in cells)
        functions = re.findall(r"(?m)^def \w+\(", "\n".join(c.source for c in master.blank))
        defines = any(name in cell.source for name in functions for cell in cells)
        if sum(index is not None for index in indexes) < 2 and not defines:
            raise ValueError("this notebook is not the exercise: it has none of its cells")

    def answer(self, part: Part) -> list[Cell]:
        """Return what the student wrote under a part's question, and code for it elsewhere."""
        setting = "" if part.written else self._setting(part)
        return distinct(
            [
                p.cell
                for p in self.placed
                if p.own
                and (p.at in part.span or (setting and re.search(setting, p.cell.source)))
            ]
        )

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
        loose = self.loose()
        if self.answer(part) or any(part.written or cell.kind == "code" for cell in loose):
            return False
        if not part.written:
            return True
        # Without its placeholder, the cell was merged into another, or lost its place.
        waiting = any(p.at in part.span and not p.cell.source for p in self.placed)
        number = re.escape(part.name.partition("-")[0])
        named = re.compile(rf"(?i)\b(parts?|questions?|q)\s*(\d\W+(and\s+)?)*{number}\b")
        signs = (
            (REMARK if cell.kind == "code" else named).search("\n".join(self.new_lines(cell)))
            for cell in self.own
        )
        return waiting and not any(signs)

    def new_lines(self, cell: Cell) -> list[str]:
        """Return the lines of a cell that were not handed out."""
        lines = cell.source.splitlines()
        return [line for line in lines if line.strip() and line.strip() not in self._given]

    def _setting(self, part: Part) -> str:
        """Return a pattern for code that sets one of the names that a part's stub sets."""
        stub = self._master.blank[part.model].source
        names = re.findall(r"(?m)^def (\w+)|(\w+) =(?=.* None$)", stub)
        either = "|".join(function or variable for function, variable in names)
        return either and rf"(?m)\bdef ({either})\b|^[\w, ]*\b({either})\b[\w, ]*=[^=]"

    def _place(self, at: int, cell: Cell, given: bool) -> Placed:
        new, lines = self.new_lines(cell), cell.source.splitlines()
        pasted = cell.kind != "code" and not given and bool(cell.pictures)
        own = (bool(new) and not cell.pristine) or pasted
        if cell.kind != "code":  # show the student's words without the question's
            words = (
                "\n\n".join(new or lines)
                if given
                else cell.source.replace(TEXT_STUB, "").strip()
            )
            cell = cell._replace(source=words)
        return Placed(at, cell, own)


def _rejoined(cells: list[Cell]) -> list[Cell]:
    """Mend code that was split in the middle of a block."""
    joined: list[Cell] = []
    for cell in cells:
        twin = (
            joined and cell.role and (joined[-1].role, joined[-1].kind) == (cell.role, "code")
        )
        if twin and cell.kind == "code" and re.match(r"\n*[ \t]", cell.source):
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
