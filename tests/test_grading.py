import csv
import shutil

import nbformat
import pytest

from linefit_lesson.homework.course import NOTEBOOK, Course
from linefit_lesson.homework.grading import main
from tools.refresh_notebooks import NOTEBOOKS, has_answers

STUDENT_COPY, MASTER = NOTEBOOKS / NOTEBOOK, NOTEBOOKS / "solutions" / NOTEBOOK
SIGNATURE = "def my_fit(x, y, sigma_x, sigma_y):\n    "


def test_the_student_copy_is_what_the_master_generates(tmp_path):
    def essence(notebook):
        return [(cell.source, cell.metadata.get("nbgrader")) for cell in notebook.cells]

    course = Course(tmp_path)
    assert essence(nbformat.read(STUDENT_COPY, 4)) == essence(course.student_copy())
    assert sum(course.points.values()) == 20


def test_the_student_copy_holds_no_answer():
    text = STUDENT_COPY.read_text(encoding="utf-8")
    for secret in (
        "SOLUTION",
        "HIDDEN",
        "Marking guide",
        "x / sigma_x",
        "0.935",
        "17.3",
        "32.6",
    ):
        assert secret in MASTER.read_text(encoding="utf-8")
        assert secret not in text


def answered(**changes):
    """Return the student copy with the master's answers typed in, and then some changed."""
    notebook = nbformat.read(STUDENT_COPY, 4)
    assert not has_answers(notebook)
    for cell, model in zip(notebook.cells, nbformat.read(MASTER, 4).cells, strict=True):
        role = cell.metadata.nbgrader
        if role.solution and role.grade_id != "scratch":
            cell.source = model.source
        cell.source = changes.get(role.grade_id, cell.source)
    assert has_answers(notebook)
    return nbformat.writes(notebook).encode()


def test_a_class(tmp_path):
    ordinary = {"my-fit": SIGNATURE + "return np.polyfit(x, y, 1)[::-1]"}
    borrowed = "from linefit_lesson import fit_deming as d\n" + SIGNATURE
    borrowed += "f = d(x, y, sigma_x=sigma_x, sigma_y=sigma_y); return f.intercept, f.slope"
    files = {
        "Zoë O'Neil, Jr_123_assignsubmission_file_/homework (1).ipynb": answered(),
        "blank.ipynb": STUDENT_COPY.read_bytes(),
        "=1+1.ipynb": answered(**ordinary),
        "Jose\u0301 edited.ipynb": answered(**ordinary, **{"3-function": "pass"}),
        "borrowed.ipynb": answered(**{"my-fit": borrowed}),
        "endless.ipynb": answered(slopes="while True: pass"),
        "00123.ipynb": b"%PDF-1.7 \xff",
        "essay/answers.docx": b"PK",
        "other.ipynb": (NOTEBOOKS / "00_start_here.ipynb").read_bytes(),
        "__MACOSX/._blank.ipynb": b"",
    }
    folder, output = tmp_path / "handed in [1]", tmp_path / "grades.csv"
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)

    main([str(folder), "--output", str(output), "--timeout", "15"])

    with output.open(encoding="utf-8-sig", newline="") as file:
        rows = {row["student"]: row for row in csv.DictReader(file)}
    assert {name: row["automatic total"] for name, row in rows.items()} == {
        "Zoë O'Neil, Jr": "8.0",
        "blank": "0",
        "'=1+1": "0",
        "José edited": "0",
        "borrowed": "3.0",
        "endless": "7.0",
        "'00123": "",
        "essay": "",
        "other": "",
    }
    assert rows["blank"]["2-derivation (of 4)"] == "0.0"
    assert rows["borrowed"]["2-derivation (of 4)"] == ""
    assert rows["borrowed"]["note"] == "written parts to mark: 5"
    assert "not a Jupyter notebook" in rows["essay"]["note"]
    assert "not the exercise" in rows["other"]["note"]
    after = {
        p.relative_to(folder).as_posix(): p.read_bytes()
        for p in folder.rglob("*.*")
        if p.is_file()
    }
    assert after == files


def test_earlier_marks_are_never_overwritten(tmp_path):
    shutil.copy(STUDENT_COPY, tmp_path)
    (output := tmp_path / "grades.csv").write_text("my marks")
    with pytest.raises(SystemExit, match="may hold your marks"):
        main([str(tmp_path), "--output", str(output)])
    assert output.read_text() == "my marks"


def test_a_missing_folder(tmp_path):
    with pytest.raises(SystemExit, match=r"Cannot grade.*nowhere"):
        main([str(tmp_path / "nowhere")])
