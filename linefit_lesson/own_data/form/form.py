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
from ..reading.file import File
from . import form_text, preview

EXAMPLE = data_file("peak_flow.csv")
SUFFIXES = {".csv", ".tsv", ".txt", ".dat", ".xlsx", ".xlsm", ".xls", ".ods"}
ERRORS = {"sigma_x": "error in x", "sigma_y": "error in y", "correlation": "correlation"}
COUNTER = re.compile(
    r"(?i)(#|column 1|n|nr|no|number|id|index|trial|run|sample|point|day|date)\.?"
)
OPEN, FIND, READ, FIT, SLIDE, ANSWER = range(6)


class OwnData(Shown):
    """Each control has a step. A change does that step again, and all those after it."""

    def __init__(self) -> None:
        self.file, self.sheet = menu("file"), menu("sheet")
        self.header_row, self.last_row = box("header row"), box("last row", "the end")
        self.x, self.y = menu("x column"), menu("y column")
        self.kind = menu(
            "x was", [("measured", "measured"), ("set, or to predict from", "set")]
        )
        self.typed = {key: box(label, "like 0.2 or 5%") for key, label in ERRORS.items()}
        self.typed["correlation"].placeholder = "0"
        self.picked = {key: menu("or its column") for key in ERRORS}
        self.what_if = ratio_slider("scale x error", 1, doublings=2)
        self.new = box("y at x ="), box("x from y ="), box("its error", "as for the rest")
        self.buttons = [button("Look for files", self.look), button("Save figure", self.save)]
        self.preview, self.notice, self.answers = (widgets.HTML() for _ in range(3))
        self.picture = Picture()
        self.live = LiveFigure(self.picture, [self.what_if])
        self.result: Analysis | None = None
        self.code = ""  # Python that prints the same report
        self._results = widgets.VBox(
            [row(self.what_if, self.buttons[1]), self.live, row(*self.new), self.answers]
        )
        self.widget = stack(
            row(self.file, self.buttons[0]),
            row(self.sheet, self.header_row, self.last_row),
            row(self.x, self.y).add_class("linefit-halves"),
            self.preview,
            row(self.kind),
            row(*self.typed.values()),
            row(*self.picked.values()),
            self.notice,
            self._results,
        ).add_class("linefit-form")

        self._steps: list[Callable[[], None]] = [
            self._open,
            self._find,
            self._read,
            self._fit,
            self._slide,
            self._answer,
        ]
        self._done, self._busy, self._path = OPEN, False, Path()
        for step, controls in {
            OPEN: [self.file],
            FIND: [self.sheet, self.header_row],
            READ: [self.last_row, self.x, self.y, *self.picked.values()],
            FIT: [self.kind, *self.typed.values()],
            SLIDE: [self.what_if],
            ANSWER: [*self.new],
        }.items():
            for control in controls:
                control.observe(partial(self._from, step), "value")
        self.look()

    def look(self) -> None:
        """List the data files beside the notebook, turn to any new one, and read it afresh."""
        known, chosen = [path for _, path in self.file.options], self.file.value
        paths = [
            path
            for path in sorted(Path().iterdir())
            if path.suffix.lower() in SUFFIXES and path.is_file() and path.name[0] not in ".~"
        ]
        fresh = [path for path in paths if known and path not in known]
        self._busy = True
        self.file.options = [("example: peak flow", EXAMPLE), *((p.name, p) for p in paths)]
        self.file.value = fresh[0] if fresh else chosen if chosen in paths else EXAMPLE
        self._busy = False
        self._from(OPEN)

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
        self.notice.value = words and f'<p role="alert"><b>{escape(words)}</b></p>'

    def _from(self, step: int, _: object = None) -> None:
        if self._busy:  # we are setting controls ourselves
            return
        self._busy, self._done = True, min(step, self._done)
        try:
            for action in self._steps[self._done :]:
                action()
                self._done += 1
            self._say("")
            self._results.layout.display = None
        except Exception as error:
            # ipywidgets would hide it, and leave the last result on show.
            self._say(form_text.in_the_forms_words(error))
            self._results.layout.display = "none"
            self.result, self.picture = None, Picture(str(error))
            self.answers.value = self.code = ""
            self.live.show("", time.perf_counter())
            self._done = min(self._done, FIT)
        finally:
            self._busy = False

    def _open(self) -> None:
        sheet, is_new = self.sheet.value, self.file.value != self._path
        self._path, self.preview.value = self.file.value, ""
        if is_new:  # one file's rows and errors say nothing about another's
            for control in self.header_row, self.last_row, *self.typed.values(), *self.new:
                control.value = ""
            for control in self.sheet, self.x, self.y, *self.picked.values():
                control.options = []
        self._file = File(self._path)
        names = self._file.sheet_names
        self.sheet.options = [
            ("any" if names else "none", ""),
            *zip(names, names, strict=True),
        ]
        self.sheet.value = sheet if sheet in names and not is_new else ""
        self.sheet.disabled = len(names) < 2
        if is_new and self._path == EXAMPLE:
            self.typed["sigma_x"].value = self.typed["sigma_y"].value = "15.3"

    def _find(self) -> None:
        self.preview.value = ""
        header_row = form_text.row_number(self.header_row)
        self._table = table = self._file.table((), self.sheet.value or None, header_row)
        self._where: dict[str, Any] = {
            "sheet": self.sheet.value or None,
            "header_row": header_row,
        }
        self.header_row.placeholder = f"found: {table.header_row or 'none'}"
        self.preview.value = preview.top_of(table)
        names = list(table.columns)
        options = list(zip(form_text.menu_labels(names), names, strict=True))
        likely = [name for name, i in table.columns.items() if i in table.numeric]
        if len(likely) > 2 and table.header_row and COUNTER.fullmatch(likely[0]):
            del likely[0]
        chosen = [self.x.value, self.y.value]
        self.x.options = self.y.options = options
        for control in self.picked.values():
            name, control.options = control.value, [("none", ""), *options]
            control.value = name if name in names else ""
        if len(likely) < 2:
            raise ValueError(f"No two columns of numbers were found in {self._path.name}.")
        self.x.value, self.y.value = chosen if set(chosen) <= set(names) else likely[:2]

    def _read(self) -> None:
        self.preview.value = preview.top_of(self._table)
        self._names = {"x": self.x.value, "y": self.y.value}
        for key, control in self.picked.items():
            self.typed[key].disabled = bool(control.value)
            self._names |= {key: control.value} if control.value else {}
        if self.x.value == self.y.value:
            raise ValueError("Choose two different columns.")
        names, last_row = list(self._names.values()), form_text.row_number(self.last_row)
        self._where["last_row"] = last_row
        read = File(self._path).read(names, **self._where)  # it may have been saved again
        if read.summary:
            self._where["last_row"] = read.summary - 1
        self._columns = dict(zip(self._names, read.values, strict=True))
        self.preview.value = preview.as_read(read, names, last_row)

    def _fit(self) -> None:
        self.what_if.value = 1
        self.what_if.disabled = self.kind.value == "set"
        self._analyze()
        assert self.result is not None
        self.picture, self._move, _ = analysis(self.result)
        self.live.load(self.picture)

    def _slide(self) -> None:
        began = time.perf_counter()
        if self.what_if.value != self._scale:
            self._analyze()
        self.picture.caption = self._move(self.result)
        sampled = f"{self.picture.caption}\n" if len(self._columns["x"]) > MOST_DRAWN else ""
        self.live.show(f"{sampled}{self.result}", began, self.code)

    def _analyze(self) -> None:
        self._scale = self.what_if.value
        typed = {key: control.value for key, control in self.typed.items()}
        given, written = form_text.arguments(typed, self._columns, self._scale)
        given |= {"x_was": self.kind.value, "names": (self.x.value, self.y.value)}
        self.result = analyze(self._columns["x"], self._columns["y"], **given)
        self.code = form_text.code(self._path, self._names, self._where, given, written)

    def _answer(self) -> None:
        assert self.result is not None
        self.answers.value = form_text.answers(self.result, *(box.value for box in self.new))


def own_data() -> OwnData:
    """Pick a file and two columns, give the errors, and get a fit and a report."""
    return OwnData()
