"""Intervals that catch and miss the true slope: notebook 08."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from ..data import Experiment, split_noise
from ..fitting import fit_deming
from ..fitting.uncertainty import Interval
from . import style
from .picture import Picture, Scene
from .pieces import line, readout, strokes

SLOPE, REPEATS, MOST_POINTS = 2, 100, 200
LOW, HIGH = 0.5, 3.5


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
        hit = np.array([SLOPE in interval for interval in intervals])
        x, (low, high) = np.arange(1, REPEATS + 1), np.array(intervals).T
        rays = low > high  # through the vertical: off the top, and back in at the bottom
        low, high = np.clip([low, high], LOW - 1, HIGH + 1)
        starts = np.r_[low, np.where(rays, LOW - 1, np.nan)]
        ends = np.r_[np.where(rays, HIGH + 1, high), high]
        for artist, chosen in (caught, hit), (missed, ~hit):
            chosen = np.r_[chosen, chosen & rays]
            at = np.r_[x, x][chosen]
            artist.set_data(strokes((at, starts[chosen]), (at, ends[chosen])))
        flags.set_data(x[~hit], np.full(REPEATS - hit.sum(), LOW + 0.08))
        title.set_text(f"{name}: {hit.sum()} caught")
        return f"{name} catches it {hit.sum()} times"

    return draw


def coverage() -> Scene:
    """Show two kinds of 95% interval from each of a hundred experiments."""
    picture = Picture()
    exact, rough = _panel(picture, 0.6, "exact interval"), _panel(picture, 4.35, "b ± 1.96 se")
    experiment = lru_cache(1)(lambda seed: Experiment(seed, MOST_POINTS, REPEATS))

    def move(noise: float, n: int, ratio: float, assumed: float, seed: int) -> str:
        xs, ys, *_ = experiment(seed).measure(n, SLOPE, *split_noise(noise, ratio))
        fits = [
            fit_deming(x, y, sigma_x=1, sigma_y=assumed)
            for x, y in zip(xs.T, ys.T, strict=True)
        ]
        reaches = [(fit.slope, 1.96 * fit.slope_stderr) for fit in fits]
        first = exact([fit.slope_interval(0.95) for fit in fits])
        second = rough([Interval(b - reach, b + reach) for b, reach in reaches])
        return (
            f"The true slope is {SLOPE}. In {REPEATS} experiments, the {first}, and {second}."
        )

    return Scene(picture, move)
