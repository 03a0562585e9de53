"""The master notebook: its parts, and the student copy. It is an nbgrader source notebook."""

import copy
import hashlib
import re
from pathlib import Path
from typing import NamedTuple

import nbformat

from .cells import Cell, checksum, read_cells, to_cell

NOTEBOOK = "07_exercise_5_2.ipynb"
CODE_STUB = "# YOUR CODE HERE"
TEXT_STUB = "*Double-click here, and replace this line with your answer.*"
MARKER = re.compile(r"(BEGIN|END) (SOLUTION|HIDDEN TESTS)")
REGION = r"(?ms)^([ \t]*)[^\n]*BEGIN {0}.*?END {0}[^\n]*"
AUTOTEST = re.compile(r"(?m)^\s*###\s*(HASHED\s+)?AUTOTEST")
# The CSV has columns of these names, so no part can have one.
RESERVED = {"student", "file", "note", "total", "adjustment", "automatic total", "row key"}
GIVEN = {"grade": False, "solution": False, "task": False, "locked": True, "schema_version": 3}


class Part(NamedTuple):
    """Something that earns points: a written answer, or code that a test cell tries."""

    name: str
    points: float
    written: bool
    at: int  # the index of the answer's cell, or of the test's
    model: int  # the index of the model answer
    span: range  # the cells from its question up to the next text


class Master:
    """`cells` are the master's own, and `blank` the same cells as students get them."""

    def __init__(self, path: Path) -> None:
        content = path.read_bytes()
        self.digest = hashlib.sha256(content).hexdigest()
        try:
            self.cells = read_cells(content)
            self._notebook = nbformat.v4.reads(content.decode("utf-8-sig"))
            self._roles = [
                GIVEN | {"grade_id": f"cell-{i}"} | (cell.metadata.get("nbgrader") or {})
                for i, cell in enumerate(self._notebook.cells)
            ]
            self._check()
            self.blank = [to_cell(cell) for cell in self.student_copy().cells]
        except ValueError as error:
            raise ValueError(f"{path} cannot be the master: {error}") from None
        self.answers = {i for i, role in enumerate(self._roles) if role["solution"]}
        self.parts = [self._part(i) for i, role in enumerate(self._roles) if role["grade"]]
        self.total = sum(part.points for part in self.parts)
        self.skipped = {
            i
            for i, cell in enumerate(self._notebook.cells)
            if "skip-in-grading" in cell.metadata.get("tags", [])
        }

    def student_copy(self) -> nbformat.NotebookNode:
        """Return the notebook with no solutions, hidden tests or outputs."""
        notebook: nbformat.NotebookNode = copy.deepcopy(self._notebook)
        notebook.metadata.pop("widgets", None)
        for cell, role in zip(notebook.cells, self._roles, strict=True):
            is_code = cell.cell_type == "code"
            source = cell.source
            if is_code:
                cell.outputs = []
                cell.execution_count = None
            if role["solution"]:
                stub = CODE_STUB if is_code else TEXT_STUB
                source, count = re.subn(REGION.format("SOLUTION"), rf"\1{stub}", source)
                source = source if count else stub
                cell.pop("attachments", None)
            else:
                cell.metadata.editable = False
            if role["grade"]:
                source = re.sub(REGION.format("HIDDEN TESTS") + r"\n?", "", source).rstrip()
            stray = MARKER.search(source)
            if stray:
                raise ValueError(
                    f"in the cell {role['grade_id']}, {stray[0]} has no partner, "
                    "or is in the wrong kind of cell"
                )
            cell.source = source.replace("](../", "](")  # The master lives one folder down.
            seal = checksum(cell.source, cell.cell_type, role)
            cell.metadata.nbgrader = role | {"cell_type": cell.cell_type, "checksum": seal}
            cell.metadata.deletable = False
        return notebook

    def _check(self) -> None:
        names = [role["grade_id"] for role in self._roles]
        repeated = {name for name in names if names.count(name) > 1}
        if repeated:
            raise ValueError(f"two of its cells have the grade_id {repeated.pop()}")
        if any("checksum" in role for role in self._roles):
            raise ValueError("it is a student's copy, which has no solutions or hidden tests")
        if any(role["task"] for role in self._roles):
            raise ValueError("it has a task cell; make that a manually graded answer")
        if any(AUTOTEST.search(cell.source) for cell in self.cells):
            raise ValueError("it has ### AUTOTEST, which would test nothing; write an assert")
        graded = [role for role in self._roles if role["grade"]]
        if not graded:
            raise ValueError("none of its cells is marked as graded")
        for role in graded:
            points = role.get("points")
            if role["grade_id"] in RESERVED:
                raise ValueError(f"a graded cell cannot have the grade_id {role['grade_id']}")
            if not isinstance(points, int | float) or points < 0:
                raise ValueError(f"the cell {role['grade_id']} needs a number of points")

    def _part(self, at: int) -> Part:
        role = self._roles[at]
        count = len(self.cells)
        model = max((i for i in self.answers if i <= at), default=at)
        texts = [
            i for i in range(count) if self.cells[i].kind != "code" and i not in self.answers
        ]
        start = max((i for i in texts if i < model), default=0)
        stop = min((i for i in texts if i > at), default=count)
        points = float(role["points"])
        return Part(
            str(role["grade_id"]), points, at in self.answers, at, model, range(start, stop)
        )

    def question(self, part: Part) -> Cell:
        """Return the text that asks for a part."""
        return self.blank[part.span.start]
