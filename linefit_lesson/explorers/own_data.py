"""A form for fitting the reader's own file: notebook 09."""

import itertools
from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from ..data import data_file
from ..data.reader import column_names
from ..figures.own_data import analysis
from ..figures.picture import Picture
from ..report import Readings, Report
from .controls import LOOK, button, ratio_slider, row
from .explorer import Shown
from .live import PARAGRAPH, LiveFigure

EXAMPLE = data_file("peak_flow.csv")
SUFFIXES = {".csv", ".tsv", ".txt", ".dat", ".xlsx", ".xls", ".ods"}
THIRD = LOOK | {"layout": {"width": "275px"}}


class OwnData(Shown):
    """A change to one control repeats the steps from there on: open, read, draw, move."""

    def __init__(self) -> None:
        self.file, self.x, self.y = (
            widgets.Dropdown(description=label, **THIRD)
            for label in ("file", "x column", "y column")
        )
        self.kind = widgets.Dropdown(description="x was", options=["measured", "set"], **THIRD)
        self.sigma_x, self.sigma_y = (
            widgets.FloatText(description=f"error in {axis}", **THIRD) for axis in "xy"
        )
        self.what_if = ratio_slider("error in x, times", 1, doublings=2)
        self.buttons = [button("Look for files", self.look), button("Save figure", self.save)]
        self.notice, self.text = widgets.HTML(), widgets.HTML(layout={"max_width": "852px"})
        self.picture = Picture()
        self._live, self._busy = LiveFigure(self.picture), False
        self.readings: Readings | None = None
        self.report: Report | None = None
        self._move: Callable[[Report], str] | None = None

        steps: list[tuple[Any, Callable[[], None]]] = [(self.file, self._open)]
        steps += [(self.x, self._read), (self.y, self._read), (self.kind, self._draw)]
        steps += [
            (self.sigma_x, self._draw),
            (self.sigma_y, self._draw),
            (self.what_if, self._fit),
        ]
        for control, step in steps:
            control.observe(lambda _, step=step: self._attempt(step), "value")
        form = row(*(control for control, _ in steps), *self.buttons)
        self.widget = widgets.VBox([form, self.notice, self._live.widget, self.text])
        self.look()

    def look(self) -> None:
        """List the data files beside the notebook, and read the chosen one afresh."""

        def step() -> None:
            chosen, columns = self.file.value, (self.x.value, self.y.value)
            paths = [p for p in sorted(Path().iterdir()) if p.suffix.lower() in SUFFIXES]
            self.file.options = [("example: peak flow", EXAMPLE), *((p.name, p) for p in paths)]
            self.file.value = chosen if chosen in paths else EXAMPLE
            self._open(columns if self.file.value == chosen else None)

        self._attempt(step)

    def save(self) -> None:
        """Save the figure beside the notebook, under a name that is not yet taken."""

        def step() -> None:
            if self.report is not None:
                paths = (
                    Path(f"{self.file.value.stem}_fit_{i}.png") for i in itertools.count(1)
                )
                path = next(path for path in paths if not path.exists())
                self.picture.savefig(path, dpi=300)
                self._say(f"Saved {path}.")

        if self.report is not None:
            self._attempt(step)

    def _attempt(self, step: Callable[[], None]) -> None:
        if self._busy:  # a step is setting other controls
            return
        self._busy = True
        try:
            self.notice.value = ""
            step()
            self._live.widget.layout.display = None
        except (ValueError, OSError) as error:
            self._say(str(error))
            self.report, self.text.value, self._live.widget.layout.display = None, "", "none"
        finally:
            self._busy = False

    def _say(self, words: str) -> None:
        self.notice.value = f'<p role="alert" style="{PARAGRAPH}"><b>{escape(words)}</b></p>'

    def _open(self, keep: tuple[str, str] | None = None) -> None:
        path, self.readings, self._move = self.file.value, None, None
        self.x.options = self.y.options = []
        if keep is None:  # one file's errors say nothing about another's
            self.sigma_x.value, self.sigma_y.value = (15.3, 19.9) if path == EXAMPLE else (0, 0)
        names = column_names(path)
        if len(names) < 2:
            raise ValueError(f"{path.name} needs two columns of numbers, each under a name.")
        self.x.options = self.y.options = names
        if keep is None or not set(keep) <= set(names):
            keep = ("wright_1", "mini_1") if path == EXAMPLE else (names[0], names[1])
        self.x.value, self.y.value = keep
        self._read()

    def _read(self) -> None:
        self.readings = self._move = None
        self.readings = Readings(self.file.value, self.x.value, self.y.value)
        self._draw()

    def _errors(self) -> tuple[float, float]:
        sigma_x = (
            self.sigma_x.value * self.what_if.value if self.kind.value == "measured" else 0
        )
        return sigma_x, self.sigma_y.value

    def _draw(self) -> None:
        self._move, self.what_if.value = None, 1
        measured = self.kind.value == "measured"
        self.sigma_x.disabled = self.what_if.disabled = not measured
        if self.readings is None:
            return self._read()
        if measured and not (self.sigma_x.value and self.sigma_y.value):
            raise ValueError(
                f"{self.readings.path.name} is read. Give both errors, or say that x was set."
            )
        self.picture, self._move = analysis(self.readings, *self._errors())
        self._live.load(self.picture)
        self._fit()

    def _fit(self) -> None:
        if self.readings is None or self._move is None:
            return self._draw()
        self.report = Report(self.readings, *self._errors())
        self.picture.caption = self._move(self.report)
        self._live.show(self.picture.caption)
        self.text.value = (
            f'<p style="{PARAGRAPH}">{escape(self.report.sentence())}</p>'
            f'<pre style="{PARAGRAPH};font-size:13px;white-space:pre-wrap">'
            f"{escape(self.report.code())}</pre>"
        )


def own_data() -> OwnData:
    """Pick a file and two columns, give the errors, and get a fit and a report."""
    return OwnData()
