"""Time linefit-grade against one `nbgrader autograde`, over the same hand-ins."""

import contextlib
import io
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

import numpy as np

from linefit_grade import command
from linefit_grade.trial import Trial
from tests.grade.students import CODE, COMMAND, MASTER, NOTEBOOK, WRITTEN, Notebook, lay_out

from .table import compare

SIZES = {4: None, 16: 2, 48: 2}  # hand-ins, and the target
ROUNDS = {4: 3, 16: 3, 48: 1}
SLIP = CODE["my-fit"].replace("f.intercept * sigma_y", "f.intercept")


def student(i):
    """Of every eight, one has a slip and one has left part 6 out."""
    notebook = Notebook(name=f"student {i}")
    changes = {3: ("my-fit", SLIP), 7: ("scatter", "meter_slope = expected = observed = None")}
    return notebook.write(*changes[i % 8]) if i % 8 in changes else notebook


def seconds(folder, *words):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"  # for alembic
    start = time.perf_counter()
    subprocess.run(
        words, cwd=folder, env=os.environ | {"PATH": path}, check=True, capture_output=True
    )
    return time.perf_counter() - start


def race(count):
    with tempfile.TemporaryDirectory() as name:
        files = {f"submitted/s{i}/hw/{NOTEBOOK}": student(i) for i in range(count)}
        folder = lay_out(Path(name), files)
        (source := folder / "source" / "hw").mkdir(parents=True)
        shutil.copy(MASTER, source)
        nbgrader = sys.executable, "-m", "nbgrader"
        seconds(folder, *nbgrader, "generate_assignment", "hw", "--course=linefit")
        theirs = seconds(folder, *nbgrader, "autograde", "hw", "--course=linefit")
        assert len(list(folder.glob("autograded/*/hw/*.ipynb"))) == count
        return seconds(folder, COMMAND, "submitted"), theirs


def bookkeeping(count):
    """Return the time for a run in which nothing needs a kernel, as on each later day."""
    words = "the line slope error fit is too steep because of in x y we blame ratio".split()  # noqa: SIM905
    rng = np.random.default_rng(0)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for i in range(count):
            notebook = student(i)
            for part in WRITTEN:
                notebook.write(part, " ".join(rng.choice(words, 60)))
            lay_out(folder, {f"in/s{i}.ipynb": notebook})
        arguments = [str(folder / "in"), "--output", str(folder / "grades.csv")]
        with contextlib.redirect_stdout(io.StringIO()):
            with mock.patch.object(Trial, "run"):
                command.main(arguments)
            start = time.perf_counter()
            command.main(arguments)
            return time.perf_counter() - start


def main():
    for count in 120, 1200:
        print(f"bookkeeping, {count:,} students: {bookkeeping(count):.2f} s")
    for count, target in SIZES.items():
        ours, theirs = np.median([race(count) for _ in range(ROUNDS[count])], axis=0)
        compare(f"linefit-grade, {count} hand-ins", ours, "nbgrader", theirs, target)
