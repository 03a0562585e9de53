"""No work goes unread: whose file is whose, and how the lecturer changes that."""

import random
import zipfile

import pytest

from linefit_grade import download

from .lecturer import PARTS, Lecturer, notebook, work
from .students import NOTEBOOK, zipped

A, B, C, BLANK = work("A"), work("B"), work("C"), notebook("", "")
NO_TEXT = b"Submission Field:\nThere is no student submission text data for this assignment."
WHEN = "attempt_2026-10-0{}-09-15-00"
CANVAS = {
    f"leeann_1234_567890_{NOTEBOOK}": A,
    "ngbo_LATE_1235_567891_07_exercise_5_2-1.ipynb": B,
    "ngbo_LATE_1235_567892_scan.pdf": b"%PDF",
}
QUESTION = "open question"
# Each layout has its files, and then each student with how their graded file's path ends.
NO_HELP = {
    "wrapped": (
        {"HW 5/Ann.ipynb": A, f"HW 5/Bo/{NOTEBOOK}": B},
        {"Ann": "Ann.ipynb", "Bo": NOTEBOOK},
    ),
    "wrapped twice, beside a list": (
        {f"Ex 5/Work/{n}/1.ipynb": work(n) for n in "ABCDEF"} | {"Ex 5/list.csv": b"a"},
        {n: f"{n}/1.ipynb" for n in "ABCDEF"},
    ),
    "alone": ({f"Ann/{NOTEBOOK}": A}, {"Ann": NOTEBOOK}),
    "a blank and a copy": (
        {"A. Lee/a.ipynb": BLANK, "A. Lee/b.ipynb": A, "A. Lee/c.ipynb": A}
        | {"Jose\u0301.ipynb.json": B},
        {"A. Lee": "c.ipynb", "José": "José.ipynb.json"},
    ),
    "a photo": (
        {"Ann/a.ipynb": A, "Ann/scan_20261001_120301_1.jpg": b"", "Bo.ipynb": B},
        {"Ann": "a.ipynb", "Bo": "Bo.ipynb"},
    ),
    "a folder for each day": (
        {"Monday/W.ipynb": A, "Tuesday/W.ipynb": B},
        {"Monday": "Monday/W.ipynb", "Tuesday": "Tuesday/W.ipynb"},
    ),
    "zips": (
        {
            "all.zip": zipped(
                {"Ann.zip": zipped({"x\\a.ipynb": A}), "./B.ipynb": B, "C.zip": b""}
            )
        },
        {"Ann": "all.zip/Ann.zip/x/a.ipynb", "B": "all.zip/B.ipynb", "C": "C.zip"},
    ),
    "Canvas": ({"submissions.zip": zipped(CANVAS)}, {"leeann": NOTEBOOK, "ngbo": "-1.ipynb"}),
    "Canvas twice": (
        {
            "submissions.zip": zipped(CANVAS),
            "submissions (1).zip": zipped(CANVAS | {"cy_1236_567893_a.ipynb": C}),
        },
        {"leeann": NOTEBOOK, "ngbo": "-1.ipynb", "cy": "a.ipynb"},
    ),
    "Blackboard": (
        {
            f"HW_5_a_lee_{WHEN.format(1)}_hw.ipynb": A,
            f"HW_5_a_lee_{WHEN.format(1)}.txt": b"Name: A Lee",
            f"HW_5_a_lee_{WHEN.format(2)}_hw.ipynb": notebook("Shorter.", ""),
            f"HW_5_bng_{WHEN.format(1)}_hw.ipynb": B,
        },
        {"a_lee": f"{WHEN.format(2)}_hw.ipynb", "bng": "hw.ipynb"},
    ),
    "Moodle": (
        {
            "Zoë O'Neil, Jr_12_assignsubmission_file_/homework (1).ipynb": A,
            "Zoë O'Neil, Jr_12_assignsubmission_onlinetext_/onlinetext.html": b"Hello",
            "Bo_13_assignsubmission_file/a.ipynb": B,
            "Bo_14_assignsubmission_file_b.ipynb": C,
            "late.zip": zipped({"Cy_1_assignsubmission_file/a.pdf": b""}),
        },
        {"Zoë O'Neil, Jr": "(1).ipynb", "Bo": "a.ipynb", "Bo (14)": "b.ipynb", "Cy": "a.pdf"},
    ),
    "Gradescope": (
        {"export/submission_1/a.ipynb": A, "export/submission_2/a.ipynb": B},
        {"submission_1": "1/a.ipynb", "submission_2": "2/a.ipynb"},
    ),
}


def marks(lecturer):
    return {name: [row[part] for part in PARTS] for name, row in lecturer.rows().items()}


@pytest.mark.parametrize(("files", "expected"), NO_HELP.values(), ids=NO_HELP)
def test_layouts_that_need_no_help(lecturer, files, expected):
    lecturer.add(files)
    assert "Open question" not in lecturer.run()
    table = lecturer.rows()
    assert table.keys() == expected.keys()
    assert all(table[name]["file"].endswith(ending) for name, ending in expected.items())


def test_the_download_can_be_a_zip_file_or_hold_the_results(lecturer):
    lecturer.add({"all.zip": zipped({"Ann.ipynb": A, "Bo.ipynb": B})})
    lecturer.csv = lecturer.download / "grades.csv"
    for path in [lecturer.download] * 2 + [lecturer.download / "all.zip"]:
        lecturer.download = path
        assert "not used" not in lecturer.run()
        assert list(lecturer.rows()) == ["Ann", "Bo"]


def test_two_files_of_one_name_in_a_zip_are_both_seen(lecturer):
    lecturer.download.mkdir()
    with zipfile.ZipFile(lecturer.download / "all.zip", "w") as archive:
        archive.writestr("hw.ipynb", A)
        with pytest.warns(UserWarning, match="Duplicate"):
            archive.writestr("hw.ipynb", B)
    assert "Hand-ins: 2" in lecturer.run()


def test_a_huge_file_is_not_read(lecturer, monkeypatch):
    monkeypatch.setattr(download, "LARGEST", 10**6)
    lecturer.add({"Ann.zip": zipped({"a.ipynb": A + b" " * 10**6}), "Bo.ipynb": B})
    assert "not graded: this file is larger than 1 MB" in lecturer.run()


@pytest.mark.parametrize(
    ("other", "content", "points"),
    [
        ("Ann/07_answers.ipynb", b'{"cells": []}', ""),
        ("Ann/scan.pdf", b"%PDF", ""),
        ("Ann/03_distance_to_a_line.ipynb", b'{"cells": []}', "0"),
        (f"HW_Ann_{WHEN.format(1)}.txt", b"Submission Field:\nPart 2: like so.", ""),
        (f"HW_Ann_{WHEN.format(1)}.txt", NO_TEXT, "0"),
    ],
)
def test_a_blank_part_is_yours_if_another_file_may_answer_it(lecturer, other, content, points):
    main = "Ann/a.ipynb" if "/" in other else f"HW_Ann_{WHEN.format(1)}_a.ipynb"
    lecturer.add({main: notebook("Why.", ""), other: content})
    lecturer.run()
    assert marks(lecturer) == {"Ann": ["", points]}
    assert lecturer.files()[other][0] == "Ann"


def test_any_file_can_be_opened_from_its_students_page(lecturer):
    words = b'{"cells": [{"cell_type": "markdown", "source": "My <b>answer</b>"}]}'
    lecturer.add({"Ann/a.ipynb": A, "Ann/b & c#.ipynb": words, "Ann/d.pdf": b"%PDF"})
    lecturer.run()
    assert "My <b>answer</b>" in lecturer.answer("Ann", "1-why").text
    page = lecturer.student("Ann")
    links = [page.find("a", string=f"Ann/{name}")["href"] for name in ("b & c#.ipynb", "d.pdf")]
    assert "My <b>answer</b>" in lecturer.open(links[0]).text
    save = lecturer.open(links[1]).find("a", string="Save a copy")["href"]
    assert lecturer.fetch(f"/home/file{save}").body == b"%PDF"
    assert "no longer in" in lecturer.open("/home/file?path=../grades.csv").text


def test_lookalikes_are_an_open_question_until_they_are_split(lecturer):
    names = [f"phys_101_447120{i}_hw5" for i in range(3)]
    lecturer.add({f"{name}.ipynb": work(name) for name in names})
    assert "Open question, with several worked notebooks: phys." in lecturer.run()
    for part in PARTS:
        lecturer.mark("phys", part, "3")
    row = lecturer.rows()["phys"]
    assert row["total"] == "" and QUESTION in row["note"]
    assert "Fully marked: 0 of 1" in lecturer.run()

    lecturer.press(lecturer.student("phys"), "Split")
    lecturer.run()
    marked = row["file"].removesuffix(".ipynb")
    assert marks(lecturer) == {n: ["3", "3"] if n == marked else ["", ""] for n in names}
    assert lecturer.rows()[marked]["total"] == "6"


def test_a_corrected_notebook_is_a_question_and_so_is_each_later_one(lecturer):
    inside = "Ann_1_assignsubmission_file/a.ipynb"
    lecturer.add({"1.zip": zipped({inside: A})})
    lecturer.run()
    lecturer.mark("Ann", "1-why", "2")
    lecturer.add({"2.zip": zipped({inside: notebook("Why, by A.", "Better.")})})
    assert QUESTION in lecturer.run()
    lecturer.pick("Ann", f"2.zip/{inside}")
    assert "Better." in lecturer.mark("Ann", "1-why", "").text
    lecturer.mark("Ann", "2-how", "5")
    assert "Fully marked: 1 of 1" in lecturer.run()
    assert lecturer.rows()["Ann"]["total"] == "7"
    lecturer.add({"3.zip": zipped({inside: B})})
    lecturer.run()
    assert lecturer.rows()["Ann"]["total"] == ""


def test_each_notebook_keeps_its_marks_through_a_join_and_a_split(lecturer):
    lecturer.add({"A.ipynb": A, "A (1).ipynb": B, "C.ipynb": C})
    lecturer.run()
    lecturer.mark("A", "1-why", "1")
    lecturer.mark("A (1)", "1-why", "2")
    lecturer.press(lecturer.student("A (1)"), "Join", name=" a ")
    assert marks(lecturer) == {"A": ["1", ""], "C": ["", ""]}
    for path, points in ("A (1).ipynb", "2"), ("A.ipynb", "1"):
        lecturer.pick("A", path)
        lecturer.run()
        assert marks(lecturer)["A"][0] == points
        assert "look again" not in lecturer.rows()["A"]["note"]
    lecturer.press(lecturer.student("A"), "Give", path="A (1).ipynb", name="Bo")
    assert marks(lecturer) == {"A": ["1", ""], "Bo": ["2", ""], "C": ["", ""]}


def test_a_name_is_kept_and_a_removal_can_be_undone(lecturer):
    lecturer.add({"hw.ipynb": A, "Bo.ipynb": B})
    lecturer.run()
    lecturer.mark("hw", "1-why", "1")
    assert (
        "already a student" in lecturer.press(lecturer.student("hw"), "Rename", name="bo").text
    )
    lecturer.press(lecturer.student("hw"), "Rename", name="Ann")
    lecturer.rename("hw.ipynb", "hw5.ipynb")
    lecturer.run()
    open_answer = lecturer.answer("Ann", "2-how")
    lecturer.press(lecturer.student("Ann"), "Remove")
    assert "Nothing was saved" in lecturer.press(open_answer, "Save", points="1").text
    assert "Files that are not used: hw5.ipynb." in lecturer.run()
    assert [path.name for path in lecturer.course.feedback.path.iterdir()] == ["Bo.html"]
    assert list(lecturer.rows()) == ["Bo"]
    lecturer.press(lecturer.open("/home/files"), "Give", path="hw5.ipynb", name="Ann")
    assert marks(lecturer)["Ann"] == ["1", ""]


def test_new_work_is_not_set_aside_with_the_old(lecturer):
    lecturer.add({"Ann.ipynb": b"junk", "Bo.ipynb": B})
    lecturer.run()
    lecturer.press(lecturer.student("Ann"), "Remove")
    lecturer.add({"Ann.ipynb": A})
    lecturer.run()
    assert "Ann" in lecturer.rows()


def test_a_row_goes_with_its_file_unless_you_wrote_in_it(lecturer):
    lecturer.add({"index.html": b"1", "A.ipynb": A, "B.ipynb": B, "C.ipynb": C, "D.txt": b"2"})
    lecturer.run()
    lecturer.mark("A", "1-why", "1")
    lecturer.type("B", "group", "7")
    for name in "index.html", "A.ipynb", "B.ipynb":
        (lecturer.download / name).unlink()
    for _ in range(2):
        said = lecturer.run()
        assert "Kept for your marks" in said and "“B”, matches no student" in said
        assert list(lecturer.rows()) == ["A", "B", "C", "D"]
    assert lecturer.rows()["B"]["group"] == "7"


def test_marks_follow_files_that_are_renamed_or_swapped(lecturer):
    lecturer.add({"x.ipynb": A, "Bo.ipynb": B, "Cy.ipynb": C})
    lecturer.run()
    for points, name in enumerate(["x", "Bo", "Cy"], 1):
        lecturer.type(name, "1-why", str(points))
    lecturer.type("x", "group", "7")
    lecturer.rename("x.ipynb", "Ann/hw.ipynb")
    lecturer.add({"Bo.ipynb": C, "Cy.ipynb": B})
    said = lecturer.run()
    assert "from x to Ann" in said and "look again" not in said
    assert marks(lecturer) == {"Ann": ["1", ""], "Bo": ["3", ""], "Cy": ["2", ""]}
    assert lecturer.rows()["Ann"]["group"] == "7"


@pytest.mark.parametrize(
    ("first", "then"),
    [
        ({"Ann.ipynb": A}, {"Ann.ipynb": A, "Cy.ipynb": A}),
        ({"Ann.ipynb": A}, {"Ann.ipynb": B, "Cy.ipynb": A}),
        ({"Ann.ipynb": BLANK}, {"Cy.ipynb": BLANK}),
        ({"Ann_1_assignsubmission_a.ipynb": A}, {"Cy_2_assignsubmission_a.ipynb": A}),
    ],
    ids=["a copy", "a copy of an earlier version", "blank", "told apart by the site"],
)
def test_the_same_file_from_someone_else_takes_no_marks(lecturer, first, then):
    lecturer.add(first)
    lecturer.run()
    lecturer.mark("Ann", "1-why", "3")
    for name in first:
        (lecturer.download / name).unlink()
    lecturer.add(then)
    lecturer.run()
    assert marks(lecturer)["Ann"][0] == "3" != marks(lecturer)["Cy"][0]


def test_the_students_stay_as_they_are_when_the_download_grows_or_shrinks(lecturer):
    lecturer.add({"all/Ann.ipynb": A, "all/Bo/1.ipynb": B, "all/Bo/2.ipynb": work("B2")})
    lecturer.run()
    lecturer.add({"Cy.ipynb": C})
    lecturer.run()
    assert list(lecturer.rows()) == ["Ann", "Bo", "Cy"]
    for name in "all/Ann.ipynb", "Cy.ipynb":
        (lecturer.download / name).unlink()
    lecturer.run()
    assert list(lecturer.rows()) == ["Bo"]


FOLDERS = ["HW 5", "Ann", "Bo", "late", "all.zip", "Ann.zip", "submissions", "__MACOSX"]
FOLDERS += ["Di_7_assignsubmission_file", "12-34 - Ed Ng - Oct 1, 2026 915 AM"]
STEMS = ["Ann", "Bo", "A (1)", "phys_101_4471203_hw", "phys_101_4471204_hw", "ed_12_34_a", "é"]
STEMS += ["HW_fay_Versuch_2026-10-01-09-15-00_a", f"HW_gus_{WHEN.format(1)}_a", NOTEBOOK[:-6]]


def packed(files):
    """Make a real zip file of each folder whose name says that it is one."""
    plain, zips = {}, {}
    for path, content in files.items():
        before, is_zipped, inside = path.partition(".zip/")
        if is_zipped:
            zips.setdefault(f"{before}.zip", {})[inside] = content
        else:
            plain[path] = content
    return plain | {path: zipped(packed(inside)) for path, inside in zips.items()}


@pytest.mark.parametrize("seed", range(30))
def test_in_any_layout_no_work_goes_unread(tmp_path, seed):
    rng, files, tags = random.Random(seed), {}, {}
    wrapper = rng.choices(FOLDERS[:-3], k=rng.randrange(2))
    for i in range(rng.randrange(2, 12)):
        ending = rng.choice([".ipynb"] * 3 + [".pdf", ".txt"]) if i else ".ipynb"
        folders = rng.choices(FOLDERS, k=rng.randrange(3) if i else 0)
        path = "/".join([*wrapper, *folders, rng.choice(STEMS) + ending])
        files[path] = work(f"t{i}") if ending == ".ipynb" else b"%d" % i
        if ending == ".ipynb" and "__MACOSX" not in path:
            tags[path] = f"Why, by t{i}."

    with Lecturer(tmp_path, packed(files)) as lecturer:
        lecturer.run()
        listed = lecturer.files()
        for path in files:
            assert path in listed or path.partition("__MACOSX/")[0] + "__MACOSX/" in listed
        # A student has a total only if they have one worked notebook.
        for name in list(lecturer.rows()):
            lecturer.type(name, "total", "5")
        lecturer.run()
        for name, row in lecturer.rows().items():
            count = sum(listed[path][0] == name.lstrip("'") for path in tags)
            assert (row["total"] == "5") == (count <= 1) == (QUESTION not in row["note"])
        # Splitting always ends with each notebook on a marking page of its own.
        for _ in range(len(files)):
            for name, row in lecturer.rows().items():
                if QUESTION in row["note"]:
                    lecturer.press(lecturer.student(name.lstrip("'")), "Split")
                    break
        assert "Open question" not in lecturer.run()
        listed = lecturer.files()
        for path, tag in tags.items():
            name, use = listed[path]
            assert use == "graded" and tag in lecturer.answer(name, "1-why").text
