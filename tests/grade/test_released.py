"""What lecturers stored with format version 2 opens whole."""

import html
import shutil

import pytest

from ..lesson import FORMAT_2
from .students import grade, rows

pytestmark = pytest.mark.kernel


@pytest.fixture
def course(tmp_path):
    return shutil.copytree(FORMAT_2 / "course", tmp_path / "course")


def test_the_gradebook_keeps_every_mark_and_comment(course):
    before = rows(course / "grades.csv")
    grade(course, "handed-in")
    before["Cy"]["note"] = "written parts to mark: 3"
    assert rows(course / "grades.csv") == before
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
