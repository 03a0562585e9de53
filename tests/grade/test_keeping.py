"""No run loses finished work, or a mark."""

import contextlib
import csv
import errno
import shutil
import signal
import threading
from pathlib import Path

import psutil
import pytest

from linefit_grade.command import main
from linefit_grade.kernel import fresh_kernel

from ..lesson import FORMAT_1
from .students import CODE, MASTER, TESTED, WRITTEN, Notebook, grade, lay_out, rows, start

pytestmark = pytest.mark.kernel


@pytest.fixture(scope="module")
def graded_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("graded")
    lay_out(folder / "in", {"Zoë.ipynb": Notebook(), "Bo.ipynb": Notebook()})
    grade(folder, "in")
    return folder


@pytest.fixture
def folder(graded_once, tmp_path):
    return shutil.copytree(graded_once, tmp_path / "course")


def edit(path, changes, encoding="utf-8-sig", delimiter=","):
    """Type into the CSV, and save it as a spreadsheet program would."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        table = list(csv.DictReader(file))
    for row in table:
        for name, text in changes.get(row["student"], {}).items():
            row[next((column for column in row if column.startswith(name)), name)] = text
    with path.open("w", encoding=encoding, newline="") as file:
        columns = list(dict.fromkeys(column for row in table for column in row))
        writer = csv.DictWriter(file, columns, delimiter=delimiter)
        writer.writeheader()
        writer.writerows(reversed(table))


@pytest.mark.parametrize(
    ("encoding", "delimiter", "half"), [("utf-8", ",", "1.5"), ("cp1252", ";", "1,5")]
)
def test_typed_marks_stay_and_late_hand_ins_join(folder, encoding, delimiter, half):
    marks = dict.fromkeys(WRITTEN, "1") | {"2-derivation": half, "3-function": "4"}
    theirs = {"note": "written parts to mark: 5; saw her", "group": "=A1"}
    edit(folder / "grades.csv", {"Zoë": marks | theirs}, encoding, delimiter)
    lay_out(folder / "in", {"Cy.ipynb": Notebook()})
    for news in "3, of which 1 to grade", "3, of which 0 to grade":
        assert news in grade(folder, "in")
        table = rows(folder / "grades.csv", delimiter)
        assert list(table) == ["Zoë", "Bo", "Cy"]
        assert table["Zoë"].items() >= (marks | {"note": "saw her", "group": "=A1"}).items()
        assert table["Zoë"]["total"] == half.replace("1", "12")
        assert table["Bo"]["total"] == ""
    assert "Total: 12.5 of 20" in (folder / "grades-feedback" / "Zoë.html").read_text("utf-8")


def test_a_mark_out_of_range_is_refused_but_not_erased(folder):
    edit(folder / "grades.csv", {"Bo": dict.fromkeys(WRITTEN, "1") | {"3-function": "50"}})
    for _ in range(2):
        assert "Bo: in 3-function, “50” is not a mark from 0 to 5" in grade(folder, "in")
        row = rows(folder / "grades.csv")["Bo"]
        assert (row["3-function"], row["total"], row["4-limits"]) == ("50", "", "1")
    assert "Total" not in (folder / "grades-feedback" / "Bo.html").read_text("utf-8")
    edit(folder / "grades.csv", {"Bo": {"3-function": ""}})
    grade(folder, "in")
    assert rows(folder / "grades.csv")["Bo"]["total"] == "13"


def test_a_new_version_keeps_the_marks_and_says_which_to_look_at(folder):
    edit(folder / "grades.csv", {"Bo": dict.fromkeys(WRITTEN, "1") | {"total": "9"}})
    lay_out(
        folder / "in",
        {"Bo.ipynb": Notebook().write("4-limits", "Better.").write("scatter", "")},
    )
    grade(folder, "in")
    row = rows(folder / "grades.csv")["Bo"]
    assert [row[k] for k in ("4-limits", "6-numbers", "total")] == ["1", "0", "9"]
    assert row["note"] == "look again at: 4-limits"


def test_an_older_copy_saved_again_does_not_pass_for_marks(folder):
    lay_out(folder / "in", {"Bo.ipynb": Notebook(blank=True)})
    grade(folder, "in")
    older = (folder / "grades.csv").read_bytes()
    lay_out(folder / "in", {"Bo.ipynb": Notebook(blank=True).write("my-fit", CODE["my-fit"])})
    grade(folder, "in")
    (folder / "grades.csv").write_bytes(older)
    assert "Marks to give: 6" in grade(folder, "in")
    assert rows(folder / "grades.csv")["Bo"]["note"] == "look again at: 3-function"


def test_a_part_can_be_given_other_points_after_marking(folder):
    edit(folder / "grades.csv", {"Bo": dict.fromkeys(WRITTEN, "1")})
    mine = Notebook(blank=True, start=MASTER)
    mine.cell("3-function")["metadata"]["nbgrader"]["points"] = 7
    grade(lay_out(folder, {"mine.ipynb": mine}), "in", "--master", "mine.ipynb")
    row = rows(folder / "grades.csv")["Bo"]
    assert (row["3-function"], row["total"], row["note"]) == ("7", "15", "")


def test_the_marks_outlive_either_file(folder):
    edit(folder / "grades.csv", {"Bo": {"4-limits": "2"}})
    for lost in "grades.sqlite", "grades.csv":
        (folder / lost).unlink()
        grade(folder, "in")
        assert rows(folder / "grades.csv")["Bo"]["4-limits"] == "2"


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
    assert after["essay"] == before["essay"] | {"total": ""}


def test_a_larger_timeout_grades_again_those_who_ran_out(folder):
    busy = "from time import process_time as now\nend = now() + 1.5\nwhile now() < end: pass\n"
    lay_out(folder / "in", {"Bo.ipynb": Notebook().write("scatter", busy + CODE["scatter"])})
    for timeout, to_grade, points in ("1", 1, ""), ("1", 0, ""), ("20", 1, "1"):
        assert f"of which {to_grade} to grade" in grade(folder, "in", "--timeout", timeout)
        assert rows(folder / "grades.csv")["Bo"]["6-numbers"] == points


def test_a_file_that_is_not_ours_is_left_alone_and_an_empty_one_is_no_obstacle(folder):
    (folder / "mine.csv").write_text("my marks")
    assert "may hold your marks" in grade(folder, "in", "--output", "mine.csv", status=1)
    assert (folder / "mine.csv").read_text() == "my marks"
    (folder / "grades.csv").write_bytes(b"")
    grade(folder, "in")
    assert len(rows(folder / "grades.csv")) == 2
    assert "there is no nowhere" in grade(folder, "nowhere", status=1)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL], ids=["Ctrl-C", "crash"])
def test_a_stopped_run_goes_on_from_where_it_was(tmp_path, how):
    slow = Notebook().add("imports", "import time; time.sleep(500)")
    lay_out(tmp_path / "in", {"Ann.ipynb": Notebook(), "Bo.ipynb": slow})
    run = start(tmp_path, "in", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    assert "2 to grade" in run.stdout.readline() and "[1/2] Ann" in run.stdout.readline()
    kernels = psutil.Process(run.pid).children()
    run.send_signal(how)
    said = run.communicate()[0]
    if how == signal.SIGINT:
        assert "Stopped" in said and list(rows(tmp_path / "grades.csv")) == ["Ann"]
        assert not any(kernel.is_running() for kernel in kernels)
    for kernel in kernels:
        with contextlib.suppress(psutil.Error):
            kernel.kill()
    lay_out(tmp_path / "in", {"Bo.ipynb": Notebook()})
    assert "1 to grade" in grade(tmp_path, "in")
    assert [row["automatic total"] for row in rows(tmp_path / "grades.csv").values()] == [
        "8",
        "8",
    ]


def test_a_full_disk_loses_nothing(folder, monkeypatch):
    def write_half(path, content):
        with path.open("wb") as file:
            file.write(content[:100])
        raise OSError(errno.ENOSPC, "No space left on device")

    edit(folder / "grades.csv", {"Bo": {"4-limits": "2"}})
    before = (folder / "grades.csv").read_bytes()
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="No space left"):
        patch.setattr(Path, "write_bytes", write_half)
        main([str(folder / "in"), "--output", str(folder / "grades.csv")])
    assert (folder / "grades.csv").read_bytes() == before
    assert "0 to grade" in grade(folder, "in")
    assert rows(folder / "grades.csv")["Bo"]["4-limits"] == "2"


def test_time_spent_waiting_for_a_busy_machine_does_not_count(tmp_path_factory):
    ((scratch := tmp_path_factory.mktemp("k")) / "work").mkdir()
    with fresh_kernel(scratch, 0.5, threading.Event()) as kernel:
        assert kernel.run("import time", allowance=60) is None
        assert kernel.run("time.sleep(1)") is None
        assert kernel.run("while True: pass").kind == "Timeout"
