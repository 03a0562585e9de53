"""A throwaway nbgrader course that holds this one assignment."""

import shutil
import subprocess
import sys
from pathlib import Path

import nbformat

from ..launch import originals

NOTEBOOK = "07_exercise_5_2.ipynb"
ASSIGNMENT = "exercise"
CELLS_IN_TIME = 8  # a whole notebook may take as long as this many stuck cells
CONFIG = """
c.CourseDirectory.course_id = "linefit"
c.ClearSolutions.code_stub = {{"python": "# YOUR CODE HERE"}}
c.ClearSolutions.text_stub = "*Double-click here, and replace this line with your answer.*"
c.OverwriteCells.add_missing_cells = True
c.Execute.timeout = {timeout}
"""

Marks = dict[str, float | None]  # None is a written answer, for the lecturer to mark


class Course:
    """Makes the student copy from the master, and grades notebooks against it."""

    def __init__(self, folder: Path, timeout: int = 30) -> None:
        self.folder, self.timeout, self._count = folder, timeout, 0
        master = originals() / "solutions" / NOTEBOOK
        (folder / "nbgrader_config.py").write_text(CONFIG.format(timeout=timeout))
        shutil.copyfile(master, self._place("source"))
        self._nbgrader("generate_assignment")
        graded = (c.metadata.get("nbgrader", {}) for c in read_notebook(master).cells)
        self.points = {cell["grade_id"]: cell["points"] for cell in graded if cell.get("grade")}

    def student_copy(self) -> nbformat.NotebookNode:
        """Return the notebook with no answers, which lives one folder above the master."""
        notebook = read_notebook(self._place("release"))
        for cell in notebook.cells:
            cell.source = cell.source.replace("](../", "](")
        return notebook

    def grade(self, path: Path) -> Marks:
        """Run a copy of a handed-in notebook, and return its points for each part."""
        from nbgrader.api import Gradebook

        cells = read_notebook(path).cells
        if not any(
            c.metadata.get("nbgrader", {}).get("grade_id") in self.points for c in cells
        ):
            raise ValueError("this notebook is not the exercise: it has none of its cells")
        # nbgrader skips files with unusual names, so each goes in under a number.
        self._count += 1
        student = f"s{self._count}"
        shutil.copyfile(path, self._place(f"submitted/{student}"))
        self._nbgrader("autograde", f"--student={student}")
        with Gradebook(f"sqlite:///{self.folder / 'gradebook.db'}") as book:
            graded = book.find_submission_notebook(Path(NOTEBOOK).stem, ASSIGNMENT, student)
            return {grade.name: grade.auto_score for grade in graded.grades}

    def _place(self, step: str) -> Path:
        (folder := self.folder / step / ASSIGNMENT).mkdir(parents=True, exist_ok=True)
        return folder / NOTEBOOK

    def _nbgrader(self, command: str, *options: str) -> None:
        limit = 60 + CELLS_IN_TIME * self.timeout
        try:
            run = subprocess.run(
                [sys.executable, "-m", "nbgrader", command, ASSIGNMENT, *options],
                cwd=self.folder,
                capture_output=True,
                errors="replace",
                timeout=limit,
            )
        except subprocess.TimeoutExpired:
            raise ValueError(f"it was still running after {limit} s") from None
        if run.returncode:
            causes = [line.strip() for line in run.stderr.splitlines() if "Error" in line]
            raise ValueError(f"nbgrader failed: {(causes or [run.stderr])[-1][-200:]}")


def read_notebook(path: Path) -> nbformat.NotebookNode:
    """Return a notebook, or say that the file is none."""
    try:
        notebook: nbformat.NotebookNode = nbformat.reads(path.read_bytes().decode(), 4)
    except (ValueError, AttributeError, TypeError, nbformat.ValidationError):
        raise ValueError("this file is not a Jupyter notebook") from None
    return notebook
