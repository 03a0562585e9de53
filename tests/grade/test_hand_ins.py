"""One untidy class, graded once by the real command."""

import html

import pytest

from linefit_grade.gradebook import Gradebook

from .students import (
    CODE,
    MASTER,
    NOTEBOOKS,
    SIGNATURE,
    TESTED,
    WRITTEN,
    Notebook,
    grade,
    lay_out,
    rows,
    zipped,
)

pytestmark = pytest.mark.kernel

UNSCALED = CODE["my-fit"].replace("f.intercept * sigma_y", "f.intercept")
ORDINARY = SIGNATURE + "return np.polyfit(x, y, 1)[::-1]"
BORROWED = f"""from linefit_lesson import fit_deming as d
{SIGNATURE}f = d(x, y, sigma_x=sigma_x, sigma_y=sigma_y); return f.intercept, f.slope"""
OWN_ORTHOGONAL = f"""def fit_orthogonal(u, v):
    c = np.divide(*np.linalg.eigh(np.cov(u, v))[1][::-1, 1])
    return v.mean() - c * u.mean(), c
{SIGNATURE}a, c = fit_orthogonal(x / sigma_x, y / sigma_y)
    return a * sigma_y, c * sigma_y / sigma_x"""
DEAF = "while True:\n    try:\n        while True: pass\n    except BaseException: pass"
HUNGRY = "kept = []\nwhile True: kept.append(np.ones(10**7))"
ESSAY = "The line leans toward whichever axis we wrongly trust, as a change of units shows."


def blank_words(**options):
    notebook, answered = Notebook(blank=True, **options), Notebook()
    for role in CODE:
        notebook.write(role, answered.cell(role)["source"])
    return notebook


def beside_the_placeholders(**options):
    notebook = blank_words(**options)
    for part in WRITTEN:
        notebook.add(part, f"On {part}.", "markdown")
    return notebook


def shell_commands():
    """If any of these commands runs, the student's function is gone."""
    notebook = Notebook().add("my-fit", "import os\nif os.path.exists('ran'): del my_fit")
    for form in ["%%bash\n", "%%sh\n", "%%script sh\n", "%%!\n", "!", "!!", "a = !", "%sx "]:
        notebook.add("scratch", f"{form}echo > ran")
    return notebook


def retyped():
    notebook = (
        Notebook().add("my-fit", CODE["my-fit"]).add("4-limits", "On 4-limits.", "markdown")
    )
    return notebook.delete("my-fit", "4-limits")


# Each of these has all 8 automatic points, and five written answers that await a mark.
RIGHT = {
    "tidy": Notebook(),
    "released": Notebook(released=True),
    "duplicated": Notebook().duplicate("my-fit").duplicate("3-function").duplicate("4-limits"),
    "blank twin": blank_words()
    .duplicate("1-observations", "On 1-observations.")
    .duplicate("1-observations", "On 4-limits.", after="4-limits")
    .add("2-derivation", "On 2-derivation.", "markdown")
    .write("5-interpretation", "On 5-interpretation.")
    .write("6-interpretation", "On 6-interpretation."),
    "split": Notebook().split("my-fit").split("scatter").split("part-2").split("imports"),
    "deleted": Notebook(released=True).delete("imports", "3-function", "meters", "question-4"),
    "retyped": retyped(),
    "no metadata": Notebook().metadata({}),
    "null metadata": Notebook().metadata({"nbgrader": None}),
    "added cells": beside_the_placeholders(),
    "added cells, released": beside_the_placeholders(released=True),
    "data": Notebook().add("scratch", "data = [1, 2, 3]").add("scatter", "np = name = 0"),
    "own fit_orthogonal": Notebook().write("my-fit", OWN_ORTHOGONAL),
    "noisy": Notebook()
    .add("imports", "import sys\nprint('9' * 10**7, file=sys.stderr)")
    .add("scratch", "%matplotlib inline\n!pip install nothing\ninput()"),
    "shell": shell_commands(),
    "exit": Notebook().add("scratch", "exit()").add("my-fit", "raise SystemExit"),
    "crash": Notebook().add("scratch", "import os; os._exit(1)"),
    "deaf loop": Notebook().add("scratch", DEAF),
    "out of order": Notebook().write("my-fit", "").add("closing", CODE["my-fit"]),
    "王 小明": Notebook(),
}
# These have the points listed for the four tested parts. None is the lecturer's to decide.
OTHERS = {
    "blank": (Notebook(blank=True), [0, 0, 0, 0]),
    "blank, released": (Notebook(blank=True, released=True), [0, 0, 0, 0]),
    "unscaled": (Notebook(released=True).write("my-fit", UNSCALED), [0, 1, 1, 1]),
    "edited test": (
        Notebook().write("my-fit", ORDINARY).write("3-function", "pass"),
        [0, 1, 1, 1],
    ),
    "borrowed": (Notebook().write("my-fit", BORROWED), [0, 1, 1, 1]),
    "swapped": (
        Notebook().write("slopes", CODE["slopes"].replace("0.5, 1.5)[", "1.5, 0.5)[")),
        [5, 1, 0, 1],
    ),
    "endless": (Notebook().write("slopes", "while True: pass"), [5, 1, None, 1]),
    "missing library": (
        Notebook().write("scatter", "import nothing\n" + CODE["scatter"]),
        [5, 1, 1, None],
    ),
    "too hungry": (Notebook().write("scatter", HUNGRY), [5, 1, 1, None]),
    "mistyped": (Notebook().write("scatter", "observed = (1"), [5, 1, 1, None]),
    "code as text": (
        Notebook().write("scatter", "").add("scatter", CODE["scatter"], "raw"),
        [5, 1, 1, None],
    ),
    "code astray": (
        Notebook(blank=True).add("meters", "b = np.polyfit(wright, mini, 1)"),
        [None, None, None, None],
    ),
    "other name": (
        Notebook(blank=True).add("my-fit", CODE["my-fit"].replace("my_fit", "deming")),
        [None, 0, 0, 0],
    ),
}
UNANSWERED = "".join(Notebook(blank=True).cell("6-interpretation")["source"])


def five_short():
    return Notebook().write("6-interpretation", UNANSWERED)


# In each of these, the last written answer may be somewhere else.
ASTRAY = {
    "together": five_short().write("5-interpretation", "Parts 5 and 6: steeper, and no."),
    "merged": Notebook().delete("6-interpretation"),
    "remark": five_short().write(
        "scatter", CODE["scatter"] + "\n# No, as it is twice as much."
    ),
    "string": five_short().add("closing", '"No"'),
}
FILES = {
    f"{name}.ipynb": n for name, n in (RIGHT | {k: v[0] for k, v in OTHERS.items()}).items()
}
FILES |= {f"{name}.ipynb": notebook for name, notebook in ASTRAY.items()}
FILES |= {
    "skipped one.ipynb": five_short(),
    "marked.ipynb": b"\xef\xbb\xbf" + bytes(Notebook()),
    "zipped.zip": zipped({"hw/07.ipynb": Notebook(), "__MACOSX/hw/._07.ipynb": b""}),
    "at the end.ipynb": blank_words().add("closing", "All five answers.", "markdown"),
    "on paper/07.ipynb": blank_words(),
    "on paper/scan.pdf": b"%PDF",
    "shadow/07.ipynb": Notebook().write("my-fit", "from helpers import my_fit"),
    "shadow/numpy.py": b"raise SystemExit",
    "shadow/zmq.py": b"raise SystemExit",
    "shadow/helpers.py": f"from linefit_lesson import *\n{CODE['my-fit']}".encode(),
    "master.ipynb": MASTER.read_bytes(),
    "copier.ipynb": Notebook(name="di  NG").write(
        "1-observations", ESSAY.upper() + " I think."
    ),
    "author.ipynb": Notebook(name="Di Ng").write("1-observations", ESSAY),
    "=1+1.ipynb": b"%PDF-1.7 \xff",
    "essay/answers.docx": b"PK",
    "cut short.ipynb": bytes(Notebook())[:5000],
    "other.ipynb": (NOTEBOOKS / "00_start_here.ipynb").read_bytes(),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    lay_out(folder / "handed in [1]", FILES)
    # The lecturer's own course and kernel must be neither used nor touched.
    theirs = {
        "nbgrader_config.py": b"raise SystemExit",
        "gradebook.db": b"theirs",
        "jupyter/kernels/python3/kernel.json": b'{"argv": ["false"], "display_name": "x"}',
    }
    lay_out(folder, theirs)
    env = {"JUPYTER_PATH": str(folder / "jupyter"), "PYTHONIOENCODING": "ascii"}
    said = grade(folder, "handed in [1]", "--timeout", "5", env=env)
    assert "? ??: automatic points: 8" in said
    before = theirs | {f"handed in [1]/{name}": bytes(n) for name, n in FILES.items()}
    assert all((folder / name).read_bytes() == content for name, content in before.items())
    assert sum(path.is_file() for path in (folder / "handed in [1]").rglob("*")) == len(FILES)
    return folder


@pytest.fixture(scope="module")
def table(folder):
    return rows(folder / "grades.csv")


@pytest.fixture(scope="module")
def book(folder):
    return Gradebook(folder / "grades.sqlite")


def feedback(folder, name):
    return html.unescape((folder / "grades-feedback" / f"{name}.html").read_text("utf-8"))


def points(row, parts):
    return [float(row[part]) if row[part] else None for part in parts]


@pytest.mark.parametrize("name", [*RIGHT, "marked", "zipped"])
def test_a_right_notebook_loses_nothing_and_each_answer_is_found(table, book, name):
    row = table[name]
    assert (row["automatic total"], row["note"]) == ("8", "written parts to mark: 5")
    assert points(row, [*WRITTEN, "total"]) == [None] * 6
    answers = book.answers(next(s for s in book.students() if s.name == name))
    for part in WRITTEN:
        assert [c.source for c in answers[part] if c.kind != "code"] == [f"On {part}."]
    assert all(cell.kind == "code" for cell in answers[""])


@pytest.mark.parametrize("name", OTHERS)
def test_only_what_is_surely_blank_or_wrong_gets_nothing(table, name):
    assert points(table[name], TESTED) == OTHERS[name][1]
    assert ("for you to decide" in table[name]["note"]) == (None in OTHERS[name][1])


def test_a_blank_answer_is_zero_unless_it_could_be_elsewhere(table):
    for name in "blank", "blank, released":
        assert points(table[name], [*WRITTEN, "total"]) == [0] * 6
    for name in "at the end", "on paper":
        assert points(table[name], WRITTEN) == [None] * 5
    assert table["skipped one"]["6-interpretation"] == "0"
    assert [table[name]["6-interpretation"] for name in ASTRAY] == [""] * len(ASTRAY)
    assert "also handed in: scan.pdf" in table["on paper"]["note"]


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("unscaled", "the intercept is not scaled back"),
        ("edited test", "ordinary least squares"),
        ("borrowed", "calls fit_deming"),
        ("swapped", "wrong way round"),
        ("blank", "No answer was found"),
        ("blank", "No code was found"),
    ],
)
def test_a_lost_point_has_its_reason(folder, name, reason):
    assert reason in feedback(folder, name)


def test_a_students_files_can_be_imported_but_replace_no_library(table):
    assert table["shadow"]["automatic total"] == "8"


def test_a_reason_names_the_limit_and_no_temporary_file(book):
    reasons = {s.name: s.verdicts["6-numbers"].reason for s in book.students()}
    assert reasons["too hungry"].endswith("it used more than 2 GB")
    assert reasons["mistyped"].endswith("(line 1)")


def test_copies_are_flagged_to_the_lecturer_alone(folder, table):
    flagged = {name: row["note"] for name, row in table.items() if "flag" in row["note"]}
    assert set(flagged) == {"master", "copier", "author"}
    assert "1-observations, 5-own-line like author" in flagged["copier"]
    assert "1-observations, 5-own-line like copier" in flagged["author"]
    assert "this is the master" in flagged["master"] and "like the master" in flagged["master"]
    assert table["master"]["automatic total"] == table["copier"]["automatic total"] == "8"
    assert "author" not in feedback(folder, "copier")
    for path in (folder / "grades-feedback").iterdir():
        text = path.read_text("utf-8")
        for secret in "Marking guide", "x / sigma_x", "0.935", "flag", "src=", "href=":
            assert secret not in text


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("'=1+1", "not a Jupyter notebook"),
        ("essay", "not a Jupyter notebook"),
        ("cut short", "cut short"),
        ("other", "not the exercise"),
    ],
)
def test_what_cannot_be_read_gets_a_note_and_no_points(table, name, why):
    assert why in table[name]["note"]
    assert points(table[name], [*WRITTEN, *TESTED, "automatic total", "total"]) == [None] * 11
