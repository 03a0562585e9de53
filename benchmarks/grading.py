"""Time linefit-grade against one `nbgrader autograde`, over the same hand-ins."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from tests.grade.students import CODE, COMMAND, MASTER, NOTEBOOK, Notebook, lay_out

from .table import compare

SIZES = {4: None, 16: 2, 48: 2}  # hand-ins, and the target
ROUNDS = {4: 3, 16: 3, 48: 1}
SLIP = CODE["my-fit"].replace("f.intercept * sigma_y", "f.intercept")


def student(i):
    """Of every eight, one has a slip and one has left part 6 out."""
    notebook = Notebook().write("own-line", CODE["own-line"].replace("Ann", f"student {i}"))
    changes = {3: ("my-fit", SLIP), 7: ("scatter", "meter_slope = expected = observed = None")}
    return notebook.write(*changes[i % 8]) if i % 8 in changes else notebook


def seconds(folder, *command):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"  # for alembic
    start = time.perf_counter()
    subprocess.run(
        command, cwd=folder, env=os.environ | {"PATH": path}, check=True, capture_output=True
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


def main():
    for count, target in SIZES.items():
        ours, theirs = np.median([race(count) for _ in range(ROUNDS[count])], axis=0)
        compare(f"linefit-grade, {count} hand-ins", ours, "nbgrader", theirs, target)
