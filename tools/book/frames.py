"""Render an explorer's frames ahead of time, for `book.js` to pick from.

Each slider has a few stops, and there is a frame for each combination. They are saved in
*lines*: a file holds all that one slider can show while the others stand still. So a drag
needs one small file, which can be fetched before it begins.
"""

import base64
import io
import itertools
import json
import math
import re
from html import escape
from pathlib import Path
from typing import Any

import numpy as np

from linefit_lesson.explorers.controls import IntSlider, LogSlider, nearest
from linefit_lesson.explorers.explorer import Explorer
from linefit_lesson.figures.picture import Settings

from . import pictures

STOPS_EACH = {1: 101, 2: 25, 3: 9, 4: 4}  # by the number of sliders
# Where frames are large or many. A slider that is not named moves only with the buttons.
STOPS = {
    "both_miss": {"noise": 11, "n": 6},
    "distance": {"x": 9, "y": 11, "slope": 13},
    "laboratory": {"noise": 11, "slope": 13, "ratio": 7},
    "repeated_experiments": {"noise": 7, "slope": 13, "ratio": 7},
    "other_units": {"ratio": 7, "k": 7},
    "intervals": {"noise": 3, "n": 6, "ratio": 3, "assumed": 3},
    "trouble": {"outlier": 3, "bend": 5, "scatter": 4, "correlation": 5},
}
SAMPLES = 6  # that "New sample" goes round, at the start and at each button
NEW_SAMPLE = "New sample"


def explorer(live: Explorer, name: str, site: Path, folder: Path, where: str) -> str:
    """Save an explorer's frames, and return its HTML."""

    def save(name: str, frames: list[dict[str, Any]]) -> None:
        text = json.dumps(frames, ensure_ascii=True, separators=(",", ":"))
        (site / folder / f"{name}.js").write_text(f"linefitFrames({text})")

    def frame(settings: dict[str, float]) -> dict[str, Any]:
        live.set(**settings)
        values = [_written(slider) for slider in live.sliders.values()]
        return {k: live.live.frame[k] for k in ("paths", "texts", "caption")} | {
            "values": values
        }

    start, cases = live.settings, {"": live.settings}
    for button in (b for b in live.buttons if b.description != NEW_SAMPLE):
        live.set(**start)
        button.click()
        cases[button.description] = live.settings
    counts = STOPS.get(name) or {key: STOPS_EACH[len(live.sliders)] for key in live.sliders}
    stops = {
        key: _stops(live.sliders[key], count, [case[key] for case in cases.values()])
        for key, count in counts.items()
    }

    grid = np.empty([len(values) for values in stops.values()], object)
    for place in np.ndindex(grid.shape) if stops else ():
        grid[place] = frame(
            start | {key: stops[key][i] for key, i in zip(stops, place, strict=True)}
        )
    for axis in range(grid.ndim):
        lines = np.moveaxis(grid, axis, -1)
        for others in np.ndindex(lines.shape[:-1]):
            save(
                "-".join(map(str, (*others[:axis], "x", *others[axis:]))),
                lines[others].tolist(),
            )
    samples = SAMPLES if "seed" in start else 1
    for (i, case), sample in itertools.product(enumerate(cases.values()), range(samples)):
        save(
            f"case-{i}-{sample}",
            [frame(case | ({"seed": case["seed"] + sample} if sample else {}))],
        )

    inked = False
    for corner in itertools.product(*((values[0], values[-1]) for values in stops.values())):
        frame(start | dict(zip(stops, corner, strict=True)))
        live.picture.savefig(png := io.BytesIO(), format="png")
        inked |= pictures.ink(png.getvalue())
    backdrop, overlay = re.fullmatch(r'<img .*?base64,(.*?)">(.*)', live.live.layers).groups()
    (site / folder / "backdrop.svg").write_bytes(base64.b64decode(backdrop))
    layers = f'<img alt="" src="{folder.as_posix()}/backdrop.svg">'
    layers += re.sub(r"<path data-grip.*?/>", "", overlay)

    first = frame(start)
    places = [[stops[key].index(case[key]) for key in stops] for case in cases.values()]
    book = {"folder": folder.as_posix(), "samples": samples, "places": places, "first": first}
    dragging = f"Here the picture itself cannot be dragged. For that, {where}."
    return (
        f'<div class="explorer" data-book="{escape(json.dumps(book))}">'
        f"{_controls(live, stops, cases, samples)}"
        f"{pictures.panels(layers, inked, first['caption'])}"
        f'<p class="numbers">{escape(first["caption"])}</p>'
        f"{pictures.aside(dragging) if live.scene.handles else ''}</div>"
    )


def _stops(slider: Any, count: int, quoted: list[float]) -> list[float]:
    """Return values spread over a slider's range, among them the ones that its buttons set."""
    low, high = slider.min, slider.max
    if isinstance(slider, LogSlider):
        spread = np.logspace(low, high, count, base=2)
    else:
        spread = (np.geomspace if isinstance(slider, IntSlider) else np.linspace)(
            low, high, count
        )
    values = [type(slider.value)(nearest(slider, value)) for value in spread]
    return sorted(
        {
            *quoted,
            *(v for v in values if not any(math.isclose(v, q, rel_tol=0.06) for q in quoted)),
        }
    )


def _written(slider: Any) -> str:
    return format(slider.value, slider.readout_format).replace("-", "−")


def _controls(
    live: Explorer, stops: dict[str, list[float]], cases: dict[str, Settings], samples: int
) -> str:
    parts = []
    for key, slider in live.sliders.items():
        track = "<small>set by the buttons</small>"
        if len({case[key] for case in cases.values()}) == 1:
            track = "<small>fixed here</small>"
        if key in stops:
            track = f'<input type="range" max="{len(stops[key]) - 1}" autocomplete="off">'
        name = escape(slider.description)
        parts.append(f'<label><span>{name}</span>{track}<span class="value"></span></label>')
    buttons = [f"<button data-sample>{NEW_SAMPLE}</button>"] * (samples > 1)
    buttons += [
        f'<button data-case="{i}">{escape(k)}</button>' for i, k in enumerate(cases) if i
    ]
    sliders = f'<div class="sliders">{"".join(parts)}</div>'
    return f'{sliders}<div class="buttons">{"".join(buttons)}</div>'
