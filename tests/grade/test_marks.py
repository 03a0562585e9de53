"""No mark is lost, whether it is given in the browser or typed into the CSV."""

import os
import random
from dataclasses import dataclass, field

import pytest

from .lecturer import PARTS, Lecturer, notebook, work


@pytest.fixture
def marked(lecturer):
    """Ann has 3 + 6 = 9 points. The other student has none yet."""
    lecturer.add({"Ann.ipynb": work("Ann"), "王 小明.ipynb": work("Wang")})
    lecturer.run()
    lecturer.mark("Ann", "1-why", "3")
    lecturer.mark("Ann", "2-how", "6")
    return lecturer


def ann(lecturer, *columns):
    return [lecturer.rows()["Ann"][column] for column in columns]


def history(page):
    return [next(item.stripped_strings) for item in page.select("[aria-label=History] li")]


def test_a_typed_total_sets_an_adjustment_that_can_be_withdrawn(marked):
    marked.mark("Ann", "1-why", "4")
    marked.type("Ann", "total", "9")
    assert "Ann, total: 10 → 9\nAnn, adjustment: none → -1" in marked.run()
    assert ann(marked, "total", "adjustment to total") == ["9", "-1"]
    assert "Total: 9 of 10 (10 for the parts, and −1 set by" in marked.feedback("Ann")
    marked.mark("Ann", "2-how", "5")
    assert ann(marked, "total") == ["8"]
    marked.press(marked.student("Ann"), "Withdraw")
    assert ann(marked, "total", "adjustment to total") == ["9", ""]
    marked.press(marked.student("Ann"), "Adjust", points="−2,5")
    assert ann(marked, "total") == ["6.5"]
    marked.type("Ann", "adjustment", "0")
    assert "Ann, adjustment: -2.5 → 0" in marked.run()
    assert ann(marked, "total") == ["9"]


def test_a_total_for_an_absent_student_who_then_hands_in(marked):
    marked.type("Cy", "total", "0")
    assert "Row 4 of the CSV, “Cy”, matches no student" in marked.run()
    marked.add({"Cy.ipynb": work("Cy")})
    assert "Cy, total: none → 0" in marked.run()
    assert "total set by you: 0" in marked.rows()["Cy"]["note"]
    for part in PARTS:
        marked.mark("Cy", part, "2")
    assert marked.rows()["Cy"].items() >= {"total": "0", "adjustment to total": "-4"}.items()
    marked.press(marked.student("Cy"), "Withdraw")
    assert marked.rows()["Cy"]["total"] == "4"


@pytest.mark.parametrize("typed", ["2?", "40", "-", "nan", "1_0", "=B2", "01. Mai"])
def test_a_cell_that_is_no_mark_changes_nothing(marked, typed):
    marked.type("Ann", "1-why", typed)
    for _ in range(2):
        said = marked.run()
        assert f"Not taken in: Ann, 1-why: “{typed}” is not a mark from 0 to 4" in said
        assert "Fully marked: 0 of 2" in said
        assert ann(marked, "1-why", "total") == [typed, "9"]
    marked.type("Ann", "1-why", "")
    assert "Fully marked: 1 of 2" in marked.run()
    assert ann(marked, "1-why", "total") == ["3", "9"]


def test_an_older_copy_is_listed_change_by_change_and_history_keeps_both(marked):
    older = marked.csv.read_bytes()
    marked.mark("Ann", "1-why", "1")
    marked.csv.write_bytes(older)
    assert "Ann, 1-why: 1 → 3" in marked.open().find(role="status").text
    assert marked.said == ["Ann, 1-why: 1 → 3"]
    assert history(marked.answer("Ann", "1-why")) == ["3", "1", "3"]


def test_a_mark_typed_into_a_copy_from_before_a_new_answer_gets_a_second_look(marked):
    older = marked.csv.read_bytes()
    marked.add({"王 小明.ipynb": work("Wang, again")})
    marked.run()
    marked.csv.write_bytes(older)
    marked.type("王 小明", "1-why", "2")
    marked.run()
    assert "look again at: 1-why" in marked.rows()["王 小明"]["note"]


def test_a_name_that_the_encoding_spoils_is_matched_and_mended(marked):
    marked.type("王 小明", "1-why", "1,5")
    marked.save(marked.lines(), ";", "cp1252")
    assert "王 小明, 1-why: none → 1.5" in marked.run()
    assert {name: row["1-why"] for name, row in marked.rows().items()} == {
        "Ann": "3",
        "王 小明": "1,5",
    }


def test_your_own_names_notes_columns_and_rows_stay(marked):
    marked.type("王 小明", "note", "written parts to mark: 2; saw him")
    marked.type("Ann", "id", "=A1")
    header, first, second = marked.lines()
    marked.save([header, second, ["Di", *first[1:]], ["Ann Lee", *first[1:]]])
    marked.type("Di", "file", "")
    marked.type("Di", "1-why", "1")
    marked.mark("王 小明", "1-why", "1")
    assert "“Di”, matches no student" in marked.run()
    table = marked.rows()
    assert list(table) == ["王 小明", "Di", "Ann Lee"]
    assert table["王 小明"]["note"] == "written parts to mark: 1; saw him"
    assert (table["Ann Lee"]["id"], table["Ann Lee"]["1-why"]) == ("=A1", "3")


@pytest.mark.parametrize("keys", ["left behind by a sort", "deleted"])
def test_rows_are_matched_without_their_keys(marked, keys):
    header, first, second = marked.lines()
    lines = [header, [*second[:-1], first[-1]], [*first[:-1], second[-1]]]
    marked.save([line[:-1] for line in lines] if keys == "deleted" else lines)
    assert "→" not in marked.run()
    assert ann(marked, "total") == ["9"] and len(marked.rows()) == 2


def test_a_broken_quotation_mark_stops_the_run_and_changes_nothing(marked):
    broken = marked.csv.read_bytes().replace(b'"3"', b'"3')
    marked.csv.write_bytes(broken)
    with pytest.raises(SystemExit, match="misplaced quotation mark, by line 2"):
        marked.run()
    assert marked.csv.read_bytes() == broken


@pytest.mark.parametrize("lost", ["grades.sqlite", "grades.csv"])
def test_the_marks_outlive_either_file(marked, lost):
    marked.type("Ann", "total", "7")
    marked.run()
    (marked.folder / lost).unlink()
    marked.run()
    assert ann(marked, "1-why", "total", "adjustment to total") == ["3", "7", "-2"]


@pytest.mark.parametrize("points", ["2", ""])
def test_a_mark_is_tied_to_the_answer_that_was_on_the_screen(marked, points):
    page = marked.answer("Ann", "1-why")
    marked.add({"Ann.ipynb": notebook("Quite different.", "How, by Ann.")})
    marked.run()
    page = marked.press(page, "Save", points=points)
    assert "Quite different." in page.text and "changed while you were reading" in page.text
    assert ann(marked, "note") == ["look again at: 1-why"]
    assert "Fully marked: 0 of 2" in marked.run()
    marked.press(page, "Save")
    assert ann(marked, "1-why", "note") == [points or "3", ""]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("#1", "Numbers need units."),
        ("#1 Otherwise good.", "Numbers need units. Otherwise good."),
        ("> 5 is too steep", "> 5 is too steep"),
        ("# of points: 2*a*b, _x_ or <y>", "# of points: 2*a*b, _x_ or <y>"),
        ("1. It costs $5 or $6", "1. It costs $5 or $6"),
    ],
)
def test_the_student_reads_what_was_meant(marked, typed, read):
    marked.mark("王 小明", "1-why", "1", comment="Numbers need units.")
    marked.mark("Ann", "1-why", "1", comment=typed)
    assert f"1 of 4 {read} 2-how" in marked.feedback("Ann")


@pytest.mark.parametrize("again", [{}, {"comment": "Numb"}], ids=["accepted", "typed again"])
def test_a_few_letters_of_a_comment_are_asked_about(marked, again):
    marked.mark("王 小明", "1-why", "1", comment="Numbers need units.")
    page = marked.mark("Ann", "1-why", "2", comment="Numb")
    assert "Did you mean" in page.text and "Numb" not in marked.feedback("Ann")
    marked.press(page, "Save", **again)
    read = again.get("comment", "Numbers need units.")
    assert f"2 of 4 {read} 2-how" in marked.feedback("Ann")


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such permissions")
def test_no_other_account_can_read_the_marks(marked):
    results = [*marked.folder.glob("grades*"), *marked.folder.glob("grades-feedback/*")]
    assert len(results) == 5 and all(path.stat().st_mode & 0o077 == 0 for path in results)
    for path in marked.folder.glob("grades*"):
        path.chmod(0o755)
    marked.run()
    assert all(path.stat().st_mode & 0o077 == 0 for path in results)


@dataclass
class Model:
    """What a lecturer expects of one student."""

    versions: dict = field(default_factory=lambda: dict.fromkeys(PARTS, 0))
    marks: dict = field(default_factory=lambda: {part: [] for part in PARTS})
    marked_version: dict = field(default_factory=dict)
    adjustment: float = 0
    typed_total: float | None = None

    def points(self, part):
        return self.marks[part][-1] if self.marks[part] else None

    def give(self, part, points):
        self.marks[part].append(points)
        self.marked_version[part] = self.versions[part]

    def total(self):
        parts = [self.points(part) for part in PARTS]
        if None in parts:
            return self.typed_total
        if self.typed_total is not None:
            self.adjustment, self.typed_total = self.typed_total - sum(parts), None
        return sum(parts) + self.adjustment

    def outdated(self):
        return [p for p, version in self.marked_version.items() if version != self.versions[p]]


def number(text):
    return float(text.replace(",", ".")) if text else None


@pytest.mark.parametrize("seed", range(12))
def test_any_sequence_of_steps_agrees_with_a_simple_model(tmp_path, seed):
    rng = random.Random(seed)
    models = {name: Model() for name in ("Ann", "Zoë", "王")}
    tags = {id(model): name for name, model in models.items()}

    def hand_in(name):
        model = models[name]
        answers = [f"{tags[id(model)]}, {p}, {v}" for p, v in model.versions.items()]
        lecturer.add({f"{name}.ipynb": notebook(*answers)})

    with Lecturer(tmp_path) as lecturer:
        for name in models:
            hand_in(name)
        lecturer.run()
        for step in range(25):
            name, part = rng.choice(list(models)), rng.choice(list(PARTS))
            model, points, expected = models[name], rng.randrange(9) / 2, None
            action = rng.choice(["mark", "type", "type", "total", "mistype", "send", "rename"])
            if action == "mark" and (points != model.points(part) or part in model.outdated()):
                lecturer.mark(name, part, str(points))
                model.give(part, points)
            elif action == "type" and points != model.points(part):
                lecturer.type(name, part, str(points).replace(".", rng.choice(".,")))
                old = "none" if model.points(part) is None else f"{model.points(part):g}"
                expected = f"{name}, {part}: {old} → {points:g}"
                model.give(part, points)
            elif action == "total":
                lecturer.type(name, "total", str(points))
                model.typed_total = points
            elif action == "mistype":
                column = rng.choice([part, "total"])
                lecturer.type(name, column, rng.choice(["2?", "99", "-1", "see me"]))
                assert "Not taken in" in lecturer.run()
                lecturer.type(name, column, "")
            if rng.random() < 0.4:
                header, *lines = lecturer.lines()
                rng.shuffle(lines)
                encoding = rng.choice(["utf-8", "cp1252", "utf-16"])
                lecturer.save([header, *lines], rng.choice(",;\t"), encoding)
            if action == "send" or rng.random() < 0.1:
                model.versions[part] += 1
                hand_in(name)
            elif action == "rename" or rng.random() < 0.1:
                models[f"{name}{step}"] = models.pop(name)
                lecturer.rename(f"{name}.ipynb", f"{name}{step}.ipynb")

            said = lecturer.run()
            assert expected in said if expected else ", 1-why: " not in said
            table = lecturer.rows()
            assert table.keys() == models.keys()
            for name, model in models.items():
                row = table[name]
                assert [number(row[part]) for part in PARTS] == list(map(model.points, PARTS))
                assert number(row["total"]) == model.total()
                again = row["note"].partition("look again at: ")[2]
                assert {part for part in PARTS if part in again} == set(model.outdated())

        for name, model in models.items():
            for part, marks in model.marks.items():
                assert history(lecturer.answer(name, part)) == [f"{m:g}" for m in marks[::-1]]
