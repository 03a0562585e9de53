"""Methods against a known truth: notebooks 00, 01, 06 and 07."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.text import Text

from .. import LineFit, fit_deming, fit_orthogonal
from ..data import Experiment, Sample, split_noise
from ..fitting.fits import best_slope, fit_moments
from ..fitting.moments import moments
from . import style
from .picture import BOTTOM, Picture, Scene
from .pieces import across, bar, keyed_number, line, number, readout, shape, strokes
from .style import Style

METHODS = style.Y_ON_X, style.X_ON_Y, style.ORTHOGONAL, style.KNOWN_RATIO
REACH, MISS = 5, 1.5  # how far the plane extends, and the scale of slope errors
MOST_POINTS, MOST_REPEATED_POINTS, REPEATS = 2000, 400, 400
ROWS_HEIGHT = 2.1
TYPICAL_SEED = 252  # the first sample a student sees has slopes near the usual ones


def assumed_sigmas(ratio: float) -> list[tuple[float, float]]:
    """Return the (σx, σy) that each of `METHODS` believes in."""
    return [(0, 1), (1, 0), (1, 1), (1, ratio)]


def _rows(
    picture: Picture, methods: Sequence[Style], keys_at: float, heading: str
) -> tuple[Axes, Callable[[float, Sequence[float], float, float], str]]:
    """Add a row for each method, and return a function that fills in the numbers."""
    count, left = len(methods), keys_at + 2.25
    scale = "fitted − true slope", (-MISS, MISS)
    ax = picture.panel(scale, ("", (count, 0)), left, 7.4 - left, height=ROWS_HEIGHT)
    ax.set_yticks([])
    ax.spines["left"].set_visible(False)
    ax.axvline(0, **style.TRUE)
    inches = picture.dpi_scale_trans
    ax.text(keys_at + 2.1, 3.1, heading, ha="right", transform=inches)
    heights = [2.8] + [BOTTOM + ROWS_HEIGHT * (1 - (i + 0.6) / count) for i in range(count)]
    looks = [style.TRUE, *methods]
    texts: list[Text] = [
        keyed_number(ax, (keys_at, height), look)
        for height, look in zip(heights, looks, strict=True)
    ]
    errors = [readout(ax, (7.45, height), ha="right") for height in (3.1, 2.85)]

    def fill(truth: float, slopes: Sequence[float], sigma_x: float, sigma_y: float) -> str:
        numbers = [number(slope) for slope in (truth, *slopes)]
        sigmas = f"σx = {sigma_x:.2f}", f"σy = {sigma_y:.2f}"
        for text, words in zip(texts + errors, (*numbers, *sigmas), strict=True):
            text.set_text(words)
        listed = ", ".join(f"{k['label']} {n}" for k, n in zip(looks, numbers, strict=True))
        return f"{', '.join(sigmas)}. {heading.capitalize()}: {listed}."

    return ax, fill


def _comparison(
    methods: Sequence[Style],
) -> tuple[Picture, Callable[[Sample, Sequence[LineFit], float, float, float], str]]:
    """Return a picture of one sample and its fits, and the function that redraws it."""
    picture = Picture()
    ax = picture.panel(("x", (-REACH, REACH)), ("y", (-REACH, REACH)), left=0.55)
    tails = line(ax, style.GUIDE | {"color": "#D0D0D0"})
    few, crowd = line(ax, style.FEW), line(ax, style.CROWD)
    lines, truth = [line(ax, look) for look in methods], line(ax, style.TRUE)
    rows, fill = _rows(picture, methods, 3.55, "slopes")
    rows.set(xlim=(-1.1, 1.1), xticks=(-1, 0, 1))
    bars = [shape(rows, look["color"]) for look in methods]

    def draw(
        s: Sample, fits: Sequence[LineFit], b: float, sigma_x: float, sigma_y: float
    ) -> str:
        shown, hidden = (few, crowd) if len(s.x) <= 200 else (crowd, few)
        shown.set_data(s.x, s.y)
        hidden.set_data([], [])
        tails.set_data(strokes((s.x, s.y), (s.true_x, s.true_y)))
        truth.set_data(across(ax, (0, 0), b))
        for row, fit in enumerate(fits):
            lines[row].set_data(across(ax, fit.center, fit.slope))
            bars[row].set_xy(bar(fit.slope - b, 1.1, row + 0.5, 0.035 * len(fits)))
        caption = fill(b, [fit.slope for fit in fits], sigma_x, sigma_y)
        outside = np.count_nonzero(np.maximum(abs(s.x), abs(s.y)) > REACH)
        return caption + (f" Points off the plot, but fitted: {outside}." if outside else "")

    return picture, draw


def one_sample(methods: Sequence[Style] = METHODS) -> Scene:
    """Show a simulated sample, and the line of each of the first few `METHODS`."""
    picture, draw = _comparison(methods)
    experiment = lru_cache(1)(lambda seed: Experiment(seed, MOST_POINTS))

    def move(
        noise: float, slope: float = 2, ratio: float = 1, n: int = 60, seed: int = TYPICAL_SEED
    ) -> str:
        sigmas = split_noise(noise, ratio)
        sample = experiment(seed).measure(n, slope, *sigmas)
        m = moments(sample.x, sample.y)
        fits = [fit_moments(m, *assumed) for assumed in assumed_sigmas(ratio)[: len(methods)]]
        return draw(sample, fits, slope, *sigmas)

    return Scene(picture, move)


def other_units() -> Scene:
    """Show the orthogonal fit of (x, k·y), drawn back in the original units."""
    picture, draw = _comparison([style.ORTHOGONAL, style.YOURS | {"label": "other units"}])
    experiment, n, slope = Experiment(0, 1000), 1000, 1.5

    def move(ratio: float, k: float) -> str:
        sigmas = split_noise(1, ratio)
        sample = experiment.measure(n, slope, *sigmas)
        converted = fit_deming(sample.x, sample.y, sigma_x=k, sigma_y=1)
        return draw(sample, [fit_orthogonal(sample.x, sample.y), converted], slope, *sigmas)

    return Scene(picture, move)


def many_samples() -> Scene:
    """Show each method's histogram of slopes, over many repeats of the experiment."""
    picture, edges = Picture(), np.linspace(-MISS, MISS, 62)  # one bin is centered on zero
    ax, fill = _rows(picture, METHODS, 0.15, "medians")
    bars = [shape(ax, look["color"]) for look in METHODS]
    medians = line(ax, style.dots("black", 6) | {"label": "medians"})
    line(ax, style.TRUE).set_data((0, 0), (0, 4))
    lost = [readout(ax, (7.45, 2.45 - 0.525 * row), ha="right", size=8.5) for row in range(4)]
    experiment = lru_cache(1)(lambda seed: Experiment(seed, MOST_REPEATED_POINTS, REPEATS))

    def move(noise: float, slope: float, ratio: float, n: int, seed: int) -> str:
        sigmas = split_noise(noise, ratio)
        x, y, *_ = experiment(seed).measure(n, slope, *sigmas)
        x -= x.mean(axis=0)
        y -= y.mean(axis=0)
        sums = [np.einsum("ij,ij->j", u, v).tolist() for u, v in ((x, x), (x, y), (y, y))]
        middles, off = [], []
        for row, (sigma_x, sigma_y) in enumerate(assumed_sigmas(ratio)):
            slopes = np.sort(
                [
                    best_slope(xx, xy, yy, sigma_x, sigma_y) if yy else 0.0
                    for xx, xy, yy in zip(*sums, strict=True)
                ]
            )
            counts = np.diff(slopes.searchsorted(slope + edges))
            heights = np.repeat(0.8 * counts / max(counts.max(), 20), 2)
            bars[row].set_xy(np.c_[np.repeat(edges, 2), row + 0.9 - np.r_[0, heights, 0]])
            middles.append((slopes[REPEATS // 2 - 1] + slopes[REPEATS // 2]) / 2)
            off.append(REPEATS - int(counts.sum()))
            lost[row].set_text(f"{off[row]} off the scale" if off[row] else "")
        medians.set_data(np.array(middles) - slope, np.arange(4) + 0.9)
        counted = ", ".join(map(str, off))
        return f"{fill(slope, middles, *sigmas)} Off the scale, of {REPEATS} each: {counted}."

    return Scene(picture, move)
