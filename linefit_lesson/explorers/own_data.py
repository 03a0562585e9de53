"""A form for fitting the reader's own file: notebook 09."""

import itertools
import time
from collections.abc import Callable
from functools import lru_cache
from html import escape
from pathlib import Path

import ipywidgets as widgets

from ..data import data_file
from ..data.reader import column_names
from ..figures.own_data import analysis
from ..figures.picture import Picture
from ..report import Readings, Report
from .controls import button, ratio_slider, row, stack
from .explorer import Shown
from .live import LiveFigure

EXAMPLE = data_file("peak_flow.csv")
SUFFIXES = {".csv", ".tsv", ".txt", ".dat", ".xlsx", ".xls", ".ods"}
THIRD = {"layout": {"width": "275px"}, "style": {"description_width": "105px"}}
PARAGRAPH = "margin:4px 0 0;line-height:1.35;font-size:15px"


class OwnData(Shown):
    """Any change repeats the steps that it affects: open, read, draw, fit."""

    def __init__(self) -> None:
        self.file, self.x, self.y = (
            widgets.Dropdown(description=label, **THIRD)
            for label in ("file", "x column", "y column")
        )
        self.kind = widgets.Dropdown(description="x was", options=["measured", "set"], **THIRD)
        self.sigma_x, self.sigma_y = (
            widgets.FloatText(description=f"error in {axis}", **THIRD) for axis in "xy"
        )
        self.what_if = ratio_slider("scale x error", 1, doublings=2)
        self.buttons = [button("Look for files", self.look), button("Save figure", self.save)]
        self.notice, self.text = widgets.HTML(), widgets.HTML(layout={"max_width": "852px"})
        self.picture = Picture()
        self.report: Report | None = None
        self.live, self._busy = LiveFigure(self.picture, [self.what_if]), False
        self._path: Path | None = None
        # Each step remembers its last result, and so runs again only for new arguments.
        self._open, self._read = lru_cache(1)(self._offer), lru_cache(1)(Readings)
        self._draw = lru_cache(1)(self._show)

        fields = self.file, self.x, self.y, self.kind, self.sigma_x, self.sigma_y, self.what_if
        for field in fields:
            field.observe(self._update, "value")
        form = row(*fields, *self.buttons)
        self.widget = stack(form, self.notice, self.live, self.text)
        self.look()

    def look(self) -> None:
        """List the data files beside the notebook, and read the chosen one afresh."""
        chosen, self._busy = self.file.value, True
        paths = [path for path in sorted(Path().iterdir()) if path.suffix.lower() in SUFFIXES]
        self.file.options = [("example: peak flow", EXAMPLE), *((p.name, p) for p in paths)]
        self.file.value, self._busy = chosen if chosen in paths else EXAMPLE, False
        self._open.cache_clear()
        self._read.cache_clear()
        self._update()

    def save(self) -> None:
        """Save the figure beside the notebook, under a name that is not yet taken."""
        if self.report is None:
            return  # the notice already says what is wanting
        paths = (Path(f"{self.file.value.stem}_fit_{i}.png") for i in itertools.count(1))
        path = next(path for path in paths if not path.exists())
        try:
            self.picture.savefig(path, dpi=300)
            self._say(f"Saved {path}.")
        except OSError as error:
            self._say(f"Cannot save {path}: {error.strerror}.")

    def _say(self, words: str) -> None:
        self.notice.value = f'<b role="alert" style="line-height:1.35">{escape(words)}</b>'

    def _update(self, _: object = None) -> None:
        if self._busy:  # we are setting controls ourselves
            return
        self._busy = True
        try:
            self._fit()
            self.notice.value, self.live.layout.display = "", None
        except (ValueError, OSError) as error:
            self._say(str(error))
            self.report, self.text.value, self.live.layout.display = None, "", "none"
        finally:
            self._busy = False

    def _offer(self, path: Path) -> None:
        """Fill the menus with a file's columns."""
        columns = self.x.value, self.y.value
        self._open.cache_clear()  # the last file's menus are gone, even if this one fails
        self.x.options = self.y.options = []
        if path != self._path:  # one file's errors say nothing about another's
            self._path = path
            columns = ("wright_1", "wright_2") if path == EXAMPLE else (None, None)
            self.sigma_x.value, self.sigma_y.value = (15.3, 15.3) if path == EXAMPLE else (0, 0)
        self.x.options = self.y.options = names = column_names(path)
        if len(names) < 2:
            raise ValueError(f"{path.name} needs two columns of numbers, each under a name.")
        self.x.value, self.y.value = columns if set(columns) <= set(names) else names[:2]

    def _show(self, readings: Readings, measured: bool, *sigmas: float) -> Callable[..., str]:
        self.picture, move, _ = analysis(Report(readings, measured, *sigmas))
        self.live.load(self.picture)
        self.what_if.value = 1
        return move

    def _fit(self) -> None:
        measured = self.kind.value == "measured"
        self.what_if.disabled = not measured
        self._open(self.file.value)
        if self.x.value == self.y.value:
            raise ValueError("Choose two different columns.")
        readings = self._read(self.file.value, self.x.value, self.y.value)
        sigma_x, sigma_y = self.sigma_x.value, self.sigma_y.value
        if measured and not (sigma_x and sigma_y):
            raise ValueError("The file is read. Give both errors, or say that x was set.")
        move = self._draw(readings, measured, sigma_x, sigma_y)
        began = time.perf_counter()
        self.report = Report(readings, measured, sigma_x * self.what_if.value, sigma_y)
        self.picture.caption = move(self.report)
        self.live.show(self.picture.caption, began)
        self.text.value = (
            f'<p style="{PARAGRAPH}">{escape(self.report.sentence())}</p>'
            f'<pre style="{PARAGRAPH};font-size:13px;white-space:pre-wrap">'
            f"{escape(self.report.code())}</pre>"
        )


def own_data() -> OwnData:
    """Pick a file and two columns, give the errors, and get a fit and a report."""
    return OwnData()
