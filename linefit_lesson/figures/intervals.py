"""Intervals that catch and miss the true slope: notebook 08."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from ..data import Experiment, split_noise
from ..fitting import LineFit, fit_deming
from ..fitting.inputs import Array
from ..fitting.uncertainty import Interval
from . import style
from .picture import Picture, Scene
from .pieces import line, readout, strokes

SLOPE, REPEATS, MOST_POINTS = 2, 100, 200
LOW, HIGH = 0.5, 3.5


def _strokes(ends: Array, chosen: Any) -> tuple[Array, Array]:
    """Return a vertical stroke for each chosen interval, at its experiment's number."""
    x = 1 + np.flatnonzero(chosen)
    low, high = ends[chosen].T
    # An interval through the vertical goes off the top, and comes back in at the bottom.
    wraps = low > high
    below, above = LOW - 1, HIGH + 1
    low, high = np.clip([low, high], below, above)
    x = np.concatenate([x, x[wraps]])
    starts = np.concatenate([low, np.full(wraps.sum(), below)])
    stops = np.concatenate([np.where(wraps, above, high), high[wraps]])
    return strokes((x, starts), (x, stops))


def _rough_interval(fit: LineFit) -> Interval:
    margin = 1.96 * fit.slope_stderr
    return Interval(fit.slope - margin, fit.slope + margin)


def _panel(picture: Picture, left: float, name: str) -> Callable[[list[Interval]], str]:
    ax = picture.panel(
        ("experiment", (0, REPEATS + 1)),
        ("slope", (LOW, HIGH)),
        left=left,
        width=3.05,
        height=2.55,
    )
    caught = line(ax, style.GUIDE | {"label": "caught", "color": "#A0A0A0", "linewidth": 1.1})
    missed = line(ax, style.CURVE | {"label": "missed", "color": "black", "linewidth": 1.8})
    flags = line(ax, style.dots("black", 4, "s"))
    line(ax, style.TRUE).set_data((0, REPEATS + 1), (SLOPE, SLOPE))
    title = readout(ax, (left + 1.5, 3.17), ha="center", weight="bold")

    def draw(intervals: list[Interval]) -> str:
        holds = np.array([SLOPE in interval for interval in intervals])
        count = holds.sum()
        ends = np.array(intervals)
        caught.set_data(_strokes(ends, holds))
        missed.set_data(_strokes(ends, ~holds))
        flags.set_data(1 + np.flatnonzero(~holds), np.full(REPEATS - count, LOW + 0.08))
        title.set_text(f"{name}: {count} caught")
        return f"{name} catches it {count} times"

    return draw


def coverage() -> Scene:
    """Show two kinds of 95% interval from each of a hundred experiments."""
    picture = Picture()
    draw_exact = _panel(picture, 0.6, "exact interval")
    draw_rough = _panel(picture, 4.35, "b ± 1.96 se")
    experiment = lru_cache(1)(lambda seed: Experiment(seed, MOST_POINTS, REPEATS))

    def move(noise: float, n: int, ratio: float, assumed: float, seed: int) -> str:
        xs, ys, *_ = experiment(seed).measure(n, SLOPE, *split_noise(noise, ratio))
        fits = [
            fit_deming(x, y, sigma_x=1, sigma_y=assumed)
            for x, y in zip(xs.T, ys.T, strict=True)
        ]
        exact = draw_exact([fit.slope_interval(0.95) for fit in fits])
        rough = draw_rough([_rough_interval(fit) for fit in fits])
        return f"The true slope is {SLOPE}. In {REPEATS} experiments, the {exact}, and {rough}."

    return Scene(picture, move)
