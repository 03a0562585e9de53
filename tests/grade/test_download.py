"""Whose file is whose."""

import pytest

from linefit_grade import download
from linefit_grade.master import Master
from linefit_lesson.launch import copy_notebooks

from .students import MASTER, NOTEBOOK, Notebook, lay_out, zipped

WORK = bytes(Notebook())
DRAFT = bytes(Notebook(blank=True).write("4-limits", "A start."))
OTHER = bytes(Notebook().metadata({})).replace(b"On ", b"As to ").replace(b"Ann", b"Di")
NO_TEXT = b"Submission Field:\nThere is no student submission text data for this assignment."
WHEN = "attempt_2026-10-0{}-09-15-00"
CANVAS = {
    "leeann_1234_567890_07_exercise_5_2.ipynb": WORK,
    "ngbo_LATE_1235_567891_07_exercise_5_2-1.ipynb": WORK,
    "ngbo_LATE_1235_567892_scan.pdf": b"%PDF",
}


def found(path, known=()):
    hand_ins = download.hand_ins(path, Master(MASTER), known, ours=[path / "grades.csv"])
    return sorted((h.name, h.main.name, *(other.name for other in h.others)) for h in hand_ins)


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            {"HW 5/Ann.ipynb": WORK, f"HW 5/Bo/{NOTEBOOK}": WORK, "grades.csv": b""},
            [("Ann", "Ann.ipynb"), ("Bo", NOTEBOOK)],
        ),
        (
            {"a/b/Ann/1.ipynb": WORK, "a/b/Bo/1.ipynb": WORK},
            [("Ann", "1.ipynb"), ("Bo", "1.ipynb")],
        ),
        ({f"Ann/{NOTEBOOK}": WORK}, [("Ann", NOTEBOOK)]),
        (
            {"Ann/draft.ipynb": DRAFT, "Ann/done.ipynb": WORK, "Jose\u0301.ipynb.json": WORK},
            [("Ann", "done.ipynb", "draft.ipynb"), ("José", "José.ipynb.json")],
        ),
        (
            {"submissions.zip": zipped(CANVAS)},
            [("leeann", next(iter(CANVAS))), ("ngbo", *list(CANVAS)[1:])],
        ),
        (
            {
                f"HW_5_a_lee_{WHEN.format(1)}_hw.ipynb": WORK,
                f"HW_5_a_lee_{WHEN.format(1)}.txt": b"Name: A Lee",
                f"HW_5_a_lee_{WHEN.format(2)}_hw.ipynb": WORK,
                f"HW_5_bng_{WHEN.format(1)}_hw.ipynb": WORK,
                f"HW_5_bng_{WHEN.format(1)}.txt": NO_TEXT,
            },
            [
                ("a_lee", f"HW_5_a_lee_{WHEN.format(2)}_hw.ipynb"),
                ("bng", f"HW_5_bng_{WHEN.format(1)}_hw.ipynb"),
            ],
        ),
        (
            {
                "Zoë O'Neil, Jr_12_assignsubmission_file_/homework (1).ipynb": WORK,
                "Zoë O'Neil, Jr_12_assignsubmission_onlinetext_/onlinetext.html": b"Hello",
                "Bo_13_assignsubmission_file/a.ipynb": WORK,
                "Bo_14_assignsubmission_file_b.ipynb": WORK,
            },
            [
                ("Bo", "Bo_14_assignsubmission_file_b.ipynb"),
                ("Bo", "a.ipynb"),
                ("Zoë O'Neil, Jr", "homework (1).ipynb", "onlinetext.html"),
            ],
        ),
    ],
    ids=["wrapped", "wrapped twice", "alone", "draft", "Canvas", "Blackboard", "Moodle"],
)
def test_each_student_has_one_row_under_their_name(tmp_path, files, expected):
    assert found(lay_out(tmp_path, files)) == expected


@pytest.mark.parametrize(
    ("files", "names"),
    [
        (
            {"all.zip": zipped({f"{NOTEBOOK[:-6]}_{n}.ipynb": WORK for n in "AB"})},
            [f"{NOTEBOOK[:-6]}_{n}" for n in "AB"],
        ),
        ({"Ann.ipynb": WORK, "late/Cy.ipynb": WORK}, ["Ann", "Cy"]),
        (
            {"Ann.ipynb": WORK, "more/Cy.ipynb": WORK, "more/Di.ipynb": OTHER},
            ["Ann", "Cy", "Di"],
        ),
        (
            {f"PHYS_201_2026_{n}.ipynb": WORK for n in "AB"},
            ["PHYS_201_2026_A", "PHYS_201_2026_B"],
        ),
        (
            {"Ann.ipynb": WORK, "2.zip": zipped({"Cy_1_assignsubmission_file/a.pdf": b""})},
            ["Ann", "Cy"],
        ),
    ],
)
def test_students_are_not_merged(tmp_path, files, names):
    assert [name for name, *_ in found(lay_out(tmp_path, files))] == names


def test_blackboards_latest_attempt_counts_and_so_does_text_in_its_receipt(tmp_path):
    files = {
        f"HW_ann_{WHEN.format(1)}_a.ipynb": Notebook().add("scratch", "print(1)"),
        f"HW_ann_{WHEN.format(2)}.txt": b"Submission Field:\nPart 1: too steep.",
        f"HW_ann_{WHEN.format(2)}_a.ipynb": WORK,
    }
    first, receipt, second = files
    assert found(lay_out(tmp_path, files)) == [("ann", second, first, receipt)]


def test_the_download_can_be_the_zip_file_itself(tmp_path):
    lay_out(
        tmp_path, {"all.zip": zipped({"Ann.zip": zipped({"a.ipynb": WORK}), "Bo.zip": b"P"})}
    )
    assert found(tmp_path / "all.zip") == [("Ann", "a.ipynb"), ("Bo", "Bo.zip")]


def test_a_whole_lesson_folder_is_one_hand_in(tmp_path):
    copy_notebooks(lesson := tmp_path / "Ann" / "my-lesson", solutions=True)
    (lesson / NOTEBOOK).write_bytes(WORK)
    (hand_in,) = download.hand_ins(tmp_path, Master(MASTER), (), ())
    assert (hand_in.name, hand_in.main.path) == ("Ann", f"Ann/my-lesson/{NOTEBOOK}")
    assert hand_in.others == []


def test_a_late_file_beside_the_wrapping_folder(tmp_path):
    lay_out(tmp_path, {"all/Ann.ipynb": WORK, "all/Bo.ipynb": WORK, "Cy.ipynb": WORK})
    assert [name for name, *_ in found(tmp_path, known={"Ann", "Bo"})] == ["Ann", "Bo", "Cy"]


def test_a_huge_file_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(download, "LARGEST", 10**6)
    lay_out(tmp_path, {"Ann.zip": zipped({"a.ipynb": WORK + b" " * 10**6}), "Bo.ipynb": WORK})
    ann, _ = download.hand_ins(tmp_path, Master(MASTER), (), ())
    assert ann.main.work == "this file is larger than 1 MB"
