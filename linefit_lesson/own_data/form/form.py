"""A form for fitting the reader's own file: notebook 09."""

import itertools
import re
import time
from collections.abc import Callable
from functools import partial
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from ...data import data_file
from ...explorers.controls import box, button, menu, ratio_slider, row, stack
from ...explorers.explorer import Shown
from ...explorers.live import LiveFigure
from ...figures.picture import Picture
from ..analysis import Analysis, analyze
from ..analysis.figure import MOST_DRAWN, analysis
from ..reading.cells import label_kind
from ..reading.file import File
from ..reading.table import Table, cell_at
from . import preview, shown, typed
from .shown import ERRORS

EXAMPLE = data_file("peak_flow.csv")
SUFFIXES = {".csv", ".tsv", ".txt", ".dat", ".xlsx", ".xlsm", ".xls", ".ods"}
SYMBOLS = {"sigma_x": "σx", "sigma_y": "σy", "correlation": "ρ"}
# A first column of such a name counts the rows, and is unlikely to be x.
COUNTER = re.compile(
    r"(?i)(#|column 1|n|nr|no|number|id|index|trial|run|sample|point|day|date)\.?"
)
OPEN, FIND, READ, FIT, SLIDE, ANSWER = range(6)


class OwnData(Shown):
    """Each control has a step. A change does that step again, and all those after it."""

    def __init__(self) -> None:
        self._make_controls()
        self.picture = Picture()
        self.live = LiveFigure(self.picture, [self.what_if])
        self._lay_out()
        self.result: Analysis | None = None
        self.code = ""  # This Python prints the same report.

        self._steps: list[Callable[[], None]] = [
            self._open,
            self._find,
            self._read,
            self._fit,
            self._slide,
            self._answer,
        ]
        self._done = OPEN  # The steps before this one are up to date.
        self._busy = False  # While this is true, we are setting controls ourselves.
        self._path = Path()
        self._sheet = ""
        self._skipped: list[int] = []
        controls_by_step = {
            OPEN: [self.file],
            FIND: [self.sheet, self.header_row],
            READ: [self.last_row, self.skip_rows, self.x, self.y, *self.picked.values()],
            FIT: [self.kind, *self.typed.values()],
            SLIDE: [self.what_if],
            ANSWER: [*self.new, self.show_numbers],
        }
        for step, controls in controls_by_step.items():
            for control in controls:
                control.observe(partial(self._from, step), "value")
        self.look()

    def _make_controls(self) -> None:
        self.file = menu("file")
        self.sheet = menu("sheet")
        self.header_row = box("header row")
        self.last_row = box("last row", "the end")
        self.skip_rows = box("skip rows", "like 2, 9")
        self.x = menu("x column")
        self.y = menu("y column")
        self.preview = preview.Preview(self.toggle)
        self.kind = menu(
            "x was", [("measured", "measured"), ("set, or to predict from", "set")]
        )
        self.typed = {name: box(label, "like 0.2 or 5%") for name, label in ERRORS.items()}
        self.typed["correlation"].placeholder = "0"
        self.picked = {name: menu(f"{symbol} column") for name, symbol in SYMBOLS.items()}
        self.notice = widgets.HTML()
        self.what_if = ratio_slider("scale x error", 1, doublings=2)
        self.buttons = [button("Look for files", self.look), button("Save figure", self.save)]
        self.new = box("y at x ="), box("x from y ="), box("its error", "as for the rest")
        self.answers = widgets.HTML()
        self.show_numbers = widgets.Checkbox(
            description="show the table of numbers", indent=False
        )
        self.numbers = widgets.HTML()

    def _lay_out(self) -> None:
        look, save = self.buttons
        self._results = widgets.VBox(
            [
                row(self.what_if, save),
                self.live,
                row(*self.new),
                self.answers,
                self.show_numbers,
                self.numbers,
            ]
        )
        self.widget = stack(
            row(self.file, look),
            row(self.sheet, self.header_row, self.last_row),
            row(self.x, self.y, self.skip_rows),
            self.preview,
            row(self.kind),
            row(*self.typed.values()),
            row(*self.picked.values()),
            self.notice,
            self._results,
        ).add_class("linefit-form")

    def look(self) -> None:
        """List the data files beside the notebook, turn to any new one, and read it afresh."""
        known = [path for _, path in self.file.options]
        paths = [
            path
            for path in sorted(Path().iterdir())
            if path.suffix.lower() in SUFFIXES and path.is_file() and path.name[0] not in ".~"
        ]
        new = [path for path in paths if path not in known]
        if known and new:
            chosen = new[0]
        else:
            chosen = self.file.value if self.file.value in paths else EXAMPLE
        self._busy = True
        self.file.options = [("example: peak flow", EXAMPLE), *((p.name, p) for p in paths)]
        self.file.value = chosen
        self._busy = False
        self._from(OPEN)

    def toggle(self, row_number: int) -> None:
        """Put a row in if it is left out, and otherwise leave it out."""
        skipped = sorted(set(self._skipped) ^ {row_number})
        self.skip_rows.value = ", ".join(map(str, skipped)) or "none"

    def save(self) -> None:
        """Save the figure beside the notebook, under a name that is not yet taken."""
        if self.result is None:
            return
        paths = (Path(f"{self._path.stem}_fit_{i}.png") for i in itertools.count(1))
        path = next(path for path in paths if not path.exists())
        try:
            self.result.figure().savefig(path, dpi=300)
            self._say(f"Saved {path}.")
        except OSError as error:
            self._say(f"Cannot save {path}: {error.strerror}.")

    def _say(self, words: str) -> None:
        self.notice.value = f'<p role="alert"><b>{escape(words)}</b></p>' if words else ""

    def _from(self, step: int, _: object = None) -> None:
        if self._busy:
            return
        self._busy = True
        self._done = min(step, self._done)
        try:
            for action in self._steps[self._done :]:
                action()
                self._done += 1
            self._say("")
            self._results.layout.display = "flex"  # A None would not leave a browser's Python.
        except Exception as error:
            # ipywidgets would hide the error, and leave the last result on show.
            self._show_no_result(error)
        finally:
            self._busy = False

    def _show_no_result(self, error: Exception) -> None:
        self._say(shown.message(error))
        self._results.layout.display = "none"
        self.result = None
        self.picture = Picture(str(error))
        self.code = self.answers.value = self.numbers.value = ""
        self.live.show("", time.perf_counter())
        self._done = min(self._done, FIT)

    def _open(self) -> None:
        self.preview.value = ""
        if self.file.value != self._path:
            # One file's rows and errors say nothing about another's.
            self._path = self.file.value
            self._clear_rows()
            for control in *self.typed.values(), *self.new:
                control.value = ""
            for control in self.sheet, self.x, self.y, *self.picked.values():
                control.options = []
            if self._path == EXAMPLE:
                self.typed["sigma_x"].value = self.typed["sigma_y"].value = "15.3"
        self._file = File(self._path)
        names = self._file.sheet_names
        _offer(self.sheet, [("any" if names else "none", ""), *zip(names, names, strict=True)])
        self.sheet.disabled = len(names) < 2

    def _clear_rows(self) -> None:
        for control in self.header_row, self.last_row, self.skip_rows:
            control.value = ""

    def _find(self) -> None:
        self.preview.value = ""
        if self.sheet.value != self._sheet:
            self._sheet = self.sheet.value
            self._clear_rows()
        self._table = self._file.table(
            (), self._sheet or None, typed.row_number(self.header_row)
        )
        self.header_row.placeholder = f"found: {self._table.header_row or 'none'}"
        self.preview.value = preview.top_of(self._table)

        names = list(self._table.columns)
        options = list(zip(shown.menu_labels(names), names, strict=True))
        chosen = [self.x.value, self.y.value]
        self.x.options = self.y.options = options
        for control in self.picked.values():
            _offer(control, [("none", ""), *options])
        if len(names) < 2:
            raise ValueError(f"No two columns of numbers were found in {self._path.name}.")
        if not set(chosen) <= set(names):
            chosen = _likeliest_columns(self._table)
        self.x.value, self.y.value = chosen

    def _read(self) -> None:
        with self.preview.hold_sync():  # One message, so that a row's button keeps the focus.
            self.preview.value = preview.top_of(self._table)
            self._read_the_chosen_columns()

    def _read_the_chosen_columns(self) -> None:
        self._names = {"x": self.x.value, "y": self.y.value}
        for name, control in self.picked.items():
            self.typed[name].disabled = bool(control.value)
            if control.value:
                self._names[name] = control.value
        if self.x.value == self.y.value:
            raise ValueError("Choose two different columns.")
        self._rows: dict[str, Any] = {
            "sheet": self._sheet or None,
            "header_row": typed.row_number(self.header_row),
            "last_row": typed.row_number(self.last_row),
            "skip_rows": typed.row_numbers(self.skip_rows.value),
        }

        names = list(self._names.values())
        file = File(self._path)  # It may have been saved again.
        read = file.read(names, **self._rows | {"skip_rows": None})
        doubts = read.doubts
        if self._rows["skip_rows"] is None and doubts:
            self._rows["skip_rows"] = sorted(doubts)
        self._skipped = self._rows["skip_rows"] or []
        if self._skipped:
            read = file.read(names, **self._rows)
        self.preview.value = preview.as_read(read, names, doubts)
        with file.named_in_refusals():
            read.require_no_fault()
        self._columns = dict(zip(self._names, read.values, strict=True))
        _require_errors_in_the_readings_units(
            dict(zip(self._names, read.percentages, strict=True))
        )

    def _fit(self) -> None:
        self.what_if.value = 1
        self.what_if.disabled = self.kind.value == "set"
        self.picture, self._move, _ = analysis(self._analyze(), compare=True)
        self.live.load(self.picture)

    def _slide(self) -> None:
        began = time.perf_counter()
        if self._slider_scale() != self._scale:
            self._analyze()
        self.picture.caption = self._move(self.result)
        words = str(self.result)
        if self._scale != 1:
            words += f" {shown.scaling(self._scale)}"
        if len(self._columns["x"]) > MOST_DRAWN:  # The caption says how many are drawn.
            words = f"{self.picture.caption}\n{words}"
        self.live.show(words, began, self.code)

    def _slider_scale(self) -> float:
        return float(f"{self.what_if.value:.3g}")

    def _analyze(self) -> Analysis:
        self._scale = self._slider_scale()
        texts = {name: control.value for name, control in self.typed.items()}
        options = typed.errors(texts, self._columns, self._scale)
        if self.kind.value == "measured" and not {"sigma_x", "sigma_y"} <= options.keys():
            raise ValueError(
                "The file is read. Now give the errors in both x and y, or say that x was set."
            )
        options |= {"x_was": self.kind.value, "names": (self.x.value, self.y.value)}
        self.result = analyze(self._columns["x"], self._columns["y"], **options)
        self.code = shown.code(self._path, self._names, self._rows, options, self._scale)
        return self.result

    def _answer(self) -> None:
        assert self.result is not None
        self.answers.value = shown.answers(self.result, *(box.value for box in self.new))
        self.numbers.value = (
            self.result.table()._repr_html_() if self.show_numbers.value else ""
        )


def _offer(control: Any, options: list[tuple[str, str]]) -> None:
    """Change a menu's options, and keep its choice if that is still among them."""
    chosen = control.value
    control.options = options
    control.value = chosen if chosen in [value for _, value in options] else ""


def _likeliest_columns(table: Table) -> list[str]:
    """Return the first two columns of numbers, or failing that, the nearest to them."""
    numeric = [name for name, i in table.columns.items() if i in table.numeric]
    if len(numeric) > 2 and table.header_row and COUNTER.fullmatch(numeric[0]):
        del numeric[0]
    if len(numeric) >= 2:
        return numeric[:2]
    readings = table.sheet.top[table.first_row - 1 :]

    def cells_like_numbers(name: str) -> int:
        cells = [cell_at(row.cells, table.columns[name]) for row in readings]
        return sum(label_kind(cell) == "number" for cell in cells)

    best = sorted(table.columns, key=cells_like_numbers, reverse=True)[:2]
    return [name for name in table.columns if name in best]


def _require_errors_in_the_readings_units(is_percentage: dict[str, bool]) -> None:
    for axis in "xy":
        if is_percentage.get(f"sigma_{axis}") and not is_percentage[axis]:
            raise ValueError(
                f"The σ{axis} column holds percentages, but must be in {axis}'s units. "
                f"For one percentage of every reading, type it as the error in {axis}."
            )


def own_data() -> OwnData:
    """Pick a file and two columns, give the errors, and get a fit and a report."""
    return OwnData()
