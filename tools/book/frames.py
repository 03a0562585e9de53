"""Render an explorer's frames ahead of time, for `book.js` to pick from.

Each slider has a few stops, and there is a frame for each combination. They are saved in
*lines*: a file holds all that one slider can show while the others stand still. So a drag
needs one small file, which can be fetched before it begins.
"""

import itertools
import json
import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from linefit_lesson.explorers.controls import IntSlider, LogSlider, nearest
from linefit_lesson.explorers.explorer import Explorer
from linefit_lesson.figures.picture import Settings

# How many stops each slider has, for an explorer with so many sliders.
STOPS_EACH = {1: 101, 2: 25, 3: 9, 4: 4}
# These have large frames, or many. A slider that is not named moves only with the buttons.
STOPS = {
    "both_miss": {"noise": 11, "n": 6},
    "distance": {"x": 9, "y": 11, "slope": 13},
    "laboratory": {"noise": 11, "slope": 13, "ratio": 7},
    "repeated_experiments": {"noise": 7, "slope": 13, "ratio": 7},
    "other_units": {"ratio": 7, "k": 7},
    "intervals": {"noise": 3, "n": 6, "ratio": 3, "assumed": 3},
    "trouble": {"outlier": 3, "bend": 5, "scatter": 4, "correlation": 5},
}
SAMPLES = 6  # "New sample" goes round this many, at the start and at each button.
NEW_SAMPLE = "New sample"

Frame = dict[str, Any]


class Plan(NamedTuple):
    """The settings at which an explorer is drawn."""

    start: Settings
    cases: dict[str, Settings]  # The start, which has no label, and then each button.
    stops: dict[str, list[float]]
    samples: int


def plan_for(explorer: Explorer, name: str) -> Plan:
    """Press each button to learn its settings, and choose the sliders' stops."""
    start = explorer.settings
    cases = {"": start}
    for button in explorer.buttons:
        if button.description != NEW_SAMPLE:
            explorer.set(**start)
            button.click()
            cases[button.description] = explorer.settings

    counts = STOPS.get(name)
    if not counts:
        counts = {key: STOPS_EACH[len(explorer.sliders)] for key in explorer.sliders}
    stops = {}
    for key, count in counts.items():
        quoted = [case[key] for case in cases.values()]
        stops[key] = _stops(explorer.sliders[key], count, quoted)
    return Plan(start, cases, stops, SAMPLES if "seed" in start else 1)


def _stops(slider: Any, count: int, quoted: list[float]) -> list[float]:
    """Return values spread over a slider's range, among them the ones that its buttons set."""
    if isinstance(slider, LogSlider):
        spread = np.logspace(slider.min, slider.max, count, base=2)
    elif isinstance(slider, IntSlider):
        spread = np.geomspace(slider.min, slider.max, count)
    else:
        spread = np.linspace(slider.min, slider.max, count)
    stops = set(quoted)
    for value in spread:
        stop = type(slider.value)(nearest(slider, value))
        if not any(math.isclose(stop, other, rel_tol=0.06) for other in quoted):
            stops.add(stop)
    return sorted(stops)


def frame(explorer: Explorer, settings: Settings) -> Frame:
    """Return what the explorer shows at these settings."""
    explorer.set(**settings)
    sent = explorer.live.frame
    return {
        "paths": sent["paths"],
        "texts": sent["texts"],
        "caption": sent["caption"],
        "values": [_written(slider) for slider in explorer.sliders.values()],
    }


def _written(slider: Any) -> str:
    return format(slider.value, slider.readout_format).replace("-", "−")


def _lines(explorer: Explorer, plan: Plan) -> Iterator[tuple[str, list[Frame]]]:
    """Yield each line's name and frames. In 3-x-0, the second of three sliders moves."""
    if not plan.stops:
        return
    grid = np.empty([len(values) for values in plan.stops.values()], object)
    for place in np.ndindex(grid.shape):
        moved = {key: plan.stops[key][i] for key, i in zip(plan.stops, place, strict=True)}
        grid[place] = frame(explorer, plan.start | moved)
    for axis in range(grid.ndim):
        lines = np.moveaxis(grid, axis, -1)
        for others in np.ndindex(lines.shape[:-1]):
            parts = [str(i) for i in others]
            parts.insert(axis, "x")
            yield "-".join(parts), lines[others].tolist()


def _cases(explorer: Explorer, plan: Plan) -> Iterator[tuple[str, list[Frame]]]:
    """Yield a name and one frame for each sample of each case."""
    for i, case in enumerate(plan.cases.values()):
        for sample in range(plan.samples):
            settings = dict(case)
            if sample:
                settings["seed"] += sample
            yield f"case-{i}-{sample}", [frame(explorer, settings)]


def save(explorer: Explorer, plan: Plan, folder: Path) -> None:
    """Write the frames as scripts, which a page can load even from a disk."""
    for name, frames in itertools.chain(_lines(explorer, plan), _cases(explorer, plan)):
        text = json.dumps(frames, separators=(",", ":"))
        (folder / f"{name}.js").write_text(f"linefitFrames({text})")
