"""The real command, with kernels: no run loses finished work, or a mark."""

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

from .students import CODE, MASTER, WRITTEN, Notebook, grade, lay_out, rows, start

pytestmark = pytest.mark.kernel


@pytest.fixture(scope="module")
def graded_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("graded")
    lay_out(folder / "in", {"Zoë.ipynb": Notebook(name="Zoë"), "Bo.ipynb": Notebook(name="Bo")})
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


def test_typed_marks_stay_and_late_hand_ins_join(folder):
    marks = dict.fromkeys(WRITTEN, "1") | {"2-derivation": "1,5", "3-function": "4"}
    edit(folder / "grades.csv", {"Zoë": marks}, "cp1252", ";")
    lay_out(folder / "in", {"Cy.ipynb": Notebook()})
    said = grade(folder, "in")
    assert "3, of which 1 to grade" in said and "Zoë, 3-function: 5 → 4" in said
    table = rows(folder / "grades.csv", ";")
    assert list(table) == ["Zoë", "Bo", "Cy"]
    assert table["Zoë"].items() >= (marks | {"automatic total": "7", "total": "12,5"}).items()
    assert "Total: 12.5 of 20" in (folder / "grades-feedback" / "Zoë.html").read_text("utf-8")


def test_a_part_can_be_given_other_points_after_marking(folder):
    edit(folder / "grades.csv", {"Bo": dict.fromkeys(WRITTEN, "1")})
    mine = Notebook(blank=True, start=MASTER)
    mine.cell("3-function")["metadata"]["nbgrader"]["points"] = 7
    grade(lay_out(folder, {"mine.ipynb": mine}), "in", "--master", "mine.ipynb")
    row = rows(folder / "grades.csv")["Bo"]
    assert (row["3-function"], row["total"], row["note"]) == ("7", "15", "")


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
    with fresh_kernel(tmp_path_factory.mktemp("k"), 0.5, threading.Event()) as kernel:
        assert kernel.run("import time", allowance=60) is None
        assert kernel.run("time.sleep(1)") is None
        assert kernel.run("while True: pass").kind == "Timeout"
