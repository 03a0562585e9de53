"""The master, its student copy, and a lecturer's own master."""

import json
import os
import shutil
import subprocess
import sys
import threading

import nbformat
import pytest

from linefit_grade.master import CODE_STUB, TEXT_STUB, Master
from linefit_grade.trial import Trial
from linefit_grade.work import Work
from tools.refresh_notebooks import has_answers

from .students import BLANK, MASTER, NOTEBOOK, TESTED, Notebook, grade, lay_out, rows


def essence(notebook):
    return [(cell.source, cell.metadata.get("nbgrader")) for cell in notebook.cells]


def test_the_student_copy_is_what_the_master_generates():
    master, committed = Master(MASTER), nbformat.read(BLANK, 4)
    assert essence(committed) == essence(master.student_copy())
    assert master.total == 20
    assert not has_answers(committed) and has_answers(Notebook().json)


@pytest.mark.kernel
def test_nbgrader_takes_the_master_and_makes_the_same_copy(tmp_path):
    (source := tmp_path / "source" / "exercise").mkdir(parents=True)
    shutil.copy(MASTER, source)
    options = [
        "--course=linefit",
        f"--ClearSolutions.code_stub={CODE_STUB}",
        f"--ClearSolutions.text_stub={TEXT_STUB}",
    ]
    command = [sys.executable, "-m", "nbgrader", "generate_assignment", "exercise", *options]
    path = f"{os.path.dirname(sys.executable)}{os.pathsep}{os.environ['PATH']}"  # for alembic
    subprocess.run(command, cwd=tmp_path, env=os.environ | {"PATH": path}, check=True)
    theirs = nbformat.read(tmp_path / "release" / "exercise" / NOTEBOOK, 4)
    # The last cell differs by its link, which we shorten.
    assert essence(theirs)[:-1] == essence(Master(MASTER).student_copy())[:-1]


def test_the_student_copy_holds_no_answer():
    text = BLANK.read_text(encoding="utf-8")
    for secret in "SOLUTION", "HIDDEN", "Marking guide", "x / sigma_x", "0.935", "17.3", "32.6":
        assert secret in MASTER.read_text(encoding="utf-8")
        assert secret not in text


@pytest.mark.kernel
def test_a_lecturers_own_master(tmp_path):
    mine = Notebook(blank=True, start=MASTER).delete("6-interpretation")
    answer = {"grade_id": "half", "grade": False, "solution": True, "locked": False}
    test = {"grade_id": "7-half", "grade": True, "solution": False, "points": 2.5}
    hidden = "### BEGIN HIDDEN TESTS\nassert half == 0.5, 'Not a half.'\n### END HIDDEN TESTS"
    mine.add("closing", hidden, metadata={"nbgrader": test})
    mine.add("closing", "half = 1 / 2", metadata={"nbgrader": answer})
    mine.add("closing", "## Part 7. Set `half`.", "markdown")
    lay_out(tmp_path, {"mine.ipynb": mine})
    assert "worth 21.5" in grade(
        tmp_path, "--master", "mine.ipynb", "--student-copy", "hw.ipynb"
    )
    nbformat.validate(json.loads(handed_out := (tmp_path / "hw.ipynb").read_text("utf-8")))
    assert "1 / 2" not in handed_out and "Not a half" not in handed_out
    assert "exists" in grade(tmp_path, "--student-copy", "hw.ipynb", status=1)

    def student(half):
        return Notebook(blank=True, start=tmp_path / "hw.ipynb").write("half", f"half = {half}")

    lay_out(tmp_path / "in", {"Ann.ipynb": student(0.5), "Bo.ipynb": student(2)})
    grade(tmp_path, "in", "--master", "mine.ipynb")
    assert [row["total"] for row in rows(tmp_path / "grades.csv").values()] == ["2.5", "0"]
    assert "Not a half." in (tmp_path / "grades-feedback" / "Bo.html").read_text("utf-8")
    assert "Give the --master" in grade(tmp_path, "in", status=1)


@pytest.mark.parametrize(
    ("notebook", "why"),
    [
        (Notebook(), "a student's copy"),
        (Notebook(blank=True, start=MASTER).duplicate("my-fit"), "two of its cells"),
        (Notebook(blank=True, start=MASTER).metadata({}), "none of its cells"),
        (
            Notebook(blank=True, start=MASTER).write("limits", "### BEGIN SOLUTION\n1"),
            "no partner",
        ),
        (Notebook(blank=True, start=MASTER).write("6-numbers", "### AUTOTEST a"), "AUTOTEST"),
        (b"[]", "not a Jupyter notebook"),
    ],
)
def test_what_cannot_be_a_master(tmp_path, notebook, why):
    with pytest.raises(ValueError, match=f"mine.ipynb cannot be the master: .*{why}"):
        Master(lay_out(tmp_path, {"mine.ipynb": notebook}) / "mine.ipynb")


@pytest.mark.kernel
def test_a_master_whose_test_passes_on_the_blank_copy_is_refused(tmp_path):
    mine = Notebook(blank=True, start=MASTER).write("3-function", "assert callable(my_fit)")
    lay_out(tmp_path, {"mine.ipynb": mine})
    said = grade(tmp_path, "--master", "mine.ipynb", "--student-copy", "hw.ipynb", status=1)
    assert "3-function passes on the blank notebook" in said
    assert not (tmp_path / "hw.ipynb").exists()


@pytest.mark.kernel
def test_each_of_our_own_masters_tests_can_fail():
    master = Master(MASTER)
    trial = Trial(Work(master.blank, master), master)
    trial.run({}, 30, threading.Event())
    assert [part.name for part in master.parts if part.at in trial.failures] == TESTED
