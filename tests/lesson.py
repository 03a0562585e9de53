"""Run a notebook's cells in this process, to get at its explorers."""

import contextlib
import io
from pathlib import Path

import nbformat

from linefit_lesson.explorers.explorer import Shown
from tools.refresh_notebooks import NOTEBOOKS, all_notebooks

STUDENT_NOTEBOOKS = [path for path in all_notebooks() if path.parent == NOTEBOOKS]
FORMAT_1 = Path(__file__).parent / "format_1"


def cells(path, kind):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == kind]


def notebook(number):
    return next(path for path in STUDENT_NOTEBOOKS if path.name.startswith(number))


def shows_explorer(source):
    return source.rpartition("\n")[2].startswith("explorers.")


def run(sources):
    """Return the explorers that these cells show."""
    names, shown = {}, []
    with contextlib.redirect_stdout(io.StringIO()):
        for source in sources:
            if shows_explorer(source):
                setup, _, last = source.rpartition("\n")
                exec(setup, names)
                shown.append(eval(last, names))
            else:
                exec(source, names)
    assert all(isinstance(explorer, Shown) for explorer in shown)
    return shown


def controls(widget):
    """Yield every widget inside a box."""
    for child in getattr(widget, "children", ()):
        yield child
        yield from controls(child)


def sliders(explorer):
    return [w for w in controls(explorer.widget) if "Slider" in type(w).__name__]


def ends(slider):
    return [
        slider.base**end if hasattr(slider, "base") else end for end in (slider.min, slider.max)
    ]


def frame(explorer):
    """Return the moving parts as the browser gets them: the paths, and all the words."""
    sent = explorer.live.frame
    return " ".join(sent["paths"]), " ".join([*(t[2] for t in sent["texts"]), sent["caption"]])
