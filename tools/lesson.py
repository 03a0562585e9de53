"""Find the notebooks, and run their cells in this process, to get at the explorers."""

import contextlib
import io
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from linefit_lesson.explorers.explorer import Shown

ROOT = Path(__file__).parents[1]
NOTEBOOKS = ROOT / "notebooks"
STUDENT_NOTEBOOKS = sorted(NOTEBOOKS.glob("[0-9][0-9]*.ipynb"))


def number_of(path: Path) -> str:
    """Return a notebook's number, such as 05 or 05b."""
    return path.name.partition("_")[0]


def has_tag(cell: Any, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])


def shows_explorer(source: str) -> bool:
    return source.rpartition("\n")[2].startswith("explorers.")


def run(sources: Iterable[str]) -> list[Shown]:
    """Return the explorers that these cells show."""
    names: dict[str, Any] = {}
    shown = []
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
