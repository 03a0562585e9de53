"""Hand-ins as students make them, and the command as a lecturer calls it."""

import copy
import csv
import io
import itertools
import json
import os
import re
import subprocess
import sysconfig
import zipfile
from pathlib import Path

from tools.refresh_notebooks import NOTEBOOK, NOTEBOOKS

from ..lesson import FORMAT_1

BLANK, MASTER = NOTEBOOKS / NOTEBOOK, NOTEBOOKS / "solutions" / NOTEBOOK
COMMAND = Path(sysconfig.get_path("scripts")) / "linefit-grade"
WRITTEN = ["1-observations", "2-derivation", "4-limits", "5-interpretation", "6-interpretation"]
TESTED = ["3-function", "5-own-line", "5-simulation", "6-numbers"]
SIGNATURE = "def my_fit(x, y, sigma_x, sigma_y):\n    "
CODE = {
    "my-fit": SIGNATURE + "f = fit_orthogonal(x / sigma_x, y / sigma_y)\n"
    "    return f.intercept * sigma_y, f.slope * sigma_y / sigma_x",
    "own-line": 'name = "Ann"\nx, y, sigma_x, sigma_y = my_data(name)\n'
    "my_line = my_fit(x, y, sigma_x, sigma_y)",
    "slopes": "def simulated_slopes(n):\n"
    "    runs = [data.simulate(n, slope=5, sigma_x=0.5, sigma_y=1.5, seed=k)\n"
    "            for k in range(200)]\n"
    "    return [my_fit(s.x, s.y, 0.5, 1.5)[1] for s in runs]",
    "scatter": "y0, meter_slope = my_fit(wright, mini, sigma_wright, sigma_mini)\n"
    "expected = np.hypot(sigma_mini, meter_slope * sigma_wright)\n"
    "observed = np.std(mini - y0 - meter_slope * wright, ddof=2)",
}


NUMBERS = itertools.count()


class Notebook:
    """A copy of the exercise, rightly answered unless `blank`. Each change returns it."""

    def __init__(self, blank=False, released=False, start=None, name=None):
        self.json = json.loads(
            (start or (FORMAT_1 / NOTEBOOK if released else BLANK)).read_bytes()
        )
        self.cells = self.json["cells"]
        for cell in self.cells:
            cell.update({"outputs": []} if "outputs" in cell else {})
        for role, source in ({} if blank else CODE | {p: f"On {p}." for p in WRITTEN}).items():
            self.write(role, source.replace("Ann", name or f"Student {next(NUMBERS)}"))

    def index(self, role):
        roles = [(c["metadata"].get("nbgrader") or {}).get("grade_id") for c in self.cells]
        return roles.index(role)

    def cell(self, role):
        return self.cells[self.index(role)]

    def write(self, role, source):
        self.cell(role)["source"] = source
        return self

    def add(self, after, source, kind="code", **more):
        extra = {"outputs": [], "execution_count": None} if kind == "code" else {}
        cell = {
            "cell_type": kind,
            "source": source,
            "metadata": {},
            "id": f"n{len(self.cells)}",
        }
        self.cells.insert(self.index(after) + 1, cell | extra | more)
        return self

    def duplicate(self, role, source=None, after=None):
        twin = copy.deepcopy(self.cell(role))
        twin["source"] = twin["source"] if source is None else source
        self.cells.insert(self.index(after or role) + 1, twin)
        return self

    def split(self, role):
        first, _, rest = "".join(self.cell(role)["source"]).partition("\n")
        return self.write(role, first).duplicate(role, rest)

    def delete(self, *roles):
        for role in roles:
            del self.cells[self.index(role)]
        return self

    def metadata(self, value):
        for cell in self.cells:
            cell["metadata"] = value
        return self

    def __bytes__(self):
        return json.dumps(self.json).encode()


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(name, bytes(data))
    return content.getvalue()


def lay_out(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(bytes(content))
    return folder


def start(folder, *words, env=None, **options):
    """Call the command by its path, with nothing activated and nothing on the PATH."""
    bare = {k: v for k, v in os.environ.items() if k in ("HOME", "SYSTEMROOT", "TMPDIR")}
    bare |= {"PATH": "", "PYTHONIOENCODING": "utf-8"} | (env or {})
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    return subprocess.Popen([COMMAND, *words], cwd=folder, env=bare, **pipes, **options)


def grade(folder, *words, status=0, **options):
    run = start(folder, *words, **options)
    said = run.communicate()[0]
    assert run.returncode == status and "Traceback" not in said, said
    return said


def rows(path, delimiter=","):
    """Return the CSV by student, with its columns' names less their "(of 2)"."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        table = list(csv.DictReader(file, delimiter=delimiter))
    short = {r["student"]: {re.sub(r" \(of .*", "", k): v for k, v in r.items()} for r in table}
    assert len(short) == len(table)
    return short
