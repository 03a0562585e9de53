"""What lecturers stored with format versions 1 and 2 opens whole."""

import html
import shutil
import sqlite3

import pytest

from ..lesson import FORMAT_1, FORMAT_2
from .students import TESTED, WRITTEN, Notebook, grade, lay_out, rows

pytestmark = pytest.mark.kernel


@pytest.fixture
def course(tmp_path):
    return shutil.copytree(FORMAT_2 / "course", tmp_path / "course")


def test_the_gradebook_keeps_every_mark_and_comment(course):
    before = rows(course / "grades.csv")
    said = grade(course, "handed-in")
    assert "Bo, adjustment: none → -2\nCy, 2-derivation: none → 3.5" in said
    assert said.count("→") == 2 and "→" not in grade(course, "handed-in")
    before["Cy"]["note"] = "written parts to mark: 3"
    after = rows(course / "grades.csv")
    assert list(after) == list(before)
    assert all(after[name].items() >= row.items() for name, row in before.items())
    for ending in "csv", "sqlite":
        stored = (FORMAT_2 / f"course/grades.{ending}").read_bytes()
        assert (course / f"grades-original.{ending}").read_bytes() == stored
    for name, words in [
        ("Bo", "Total: 13 of 20"),
        ("Bo", "Only the intercept is wrong."),
        ("Bo", "Say why, for"),
        ("Cy", "3.5 of 4"),
        ("Zoe Lee", "One limit is missing."),
    ]:
        feedback = (course / f"grades-feedback/{name}.html").read_text("utf-8")
        assert words in html.unescape(feedback)


def test_a_lecturers_own_master_still_grades(course):
    grade(course, "handed-in/Cy.ipynb", "--master", "my_master.ipynb", "--output", "mine.csv")
    assert rows(course / "mine.csv")["Cy"]["automatic total"] == "10"


def test_its_marks_hold_for_the_same_answers_when_they_are_graded_again(course):
    (course / "handed-in/Bo.ipynb").rename(course / "handed-in/Bo Ng.ipynb")
    said = grade(course, "handed-in", "--master", "my_master.ipynb")
    assert "3 to grade" in said and "look again" not in said
    assert rows(course / "grades.csv")["Bo Ng"]["total"] == "13"


def test_a_gradebook_from_a_later_release_is_left_alone(course):
    sqlite3.connect(course / "grades.sqlite").execute("PRAGMA user_version = 99")
    assert "from a later release" in grade(course, "handed-in", status=1)


def test_a_released_csv_is_carried_over_whole(tmp_path):
    missed = Notebook(blank=True, released=True).add("4-limits", "Beside it.", "markdown")
    files = {"leeann_1234_567890_hw.ipynb": Notebook(released=True), "Bo.ipynb": missed}
    lay_out(tmp_path / "in", files)
    shutil.copy(FORMAT_1 / "grades.csv", tmp_path)
    before = rows(tmp_path / "grades.csv")
    grade(tmp_path, "in")
    grade(tmp_path, "in")
    after = rows(tmp_path / "grades.csv")
    assert (tmp_path / "grades-original.csv").read_bytes() == (
        FORMAT_1 / "grades.csv"
    ).read_bytes()
    assert list(after) == list(before)
    for name, row in before.items():
        for part in WRITTEN + TESTED:
            assert float(after[name][part] or "-1") == float(row[part] or "-1")
    assert after["leeann_1234_567890_hw"]["total"] == "17.5"
    assert after["Bo"]["note"] == "look again at: 4-limits"
    assert after["essay"].items() >= before["essay"].items()
