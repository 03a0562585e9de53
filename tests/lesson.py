"""Get at a notebook's cells, and at an explorer's controls and frames."""

from pathlib import Path

import nbformat

from tools.lesson import STUDENT_NOTEBOOKS, number_of

FORMAT_1 = Path(__file__).parent / "format_1"
FORMAT_2 = Path(__file__).parent / "format_2"


def cells(path, kind):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == kind]


def notebook(number):
    return next(path for path in STUDENT_NOTEBOOKS if number_of(path) == number)


def controls(widget):
    """Yield every widget inside a box."""
    for child in getattr(widget, "children", ()):
        yield child
        yield from controls(child)


def sliders(explorer):
    return [w for w in controls(explorer.widget) if "Slider" in type(w).__name__]


def frame(explorer):
    """Return the moving parts as the browser gets them: the paths, and all the words."""
    sent = explorer.live.frame
    return " ".join(sent["paths"]), " ".join([*(t[2] for t in sent["texts"]), sent["caption"]])
