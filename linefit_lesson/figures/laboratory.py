"""Methods against a known truth: notebooks 00, 01, 06 and 07."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes

from ..data import Experiment, Sample, split_noise
from ..fitting import LineFit, fit_deming, fit_orthogonal
from ..fitting.fits import best_slope, fit_moments
from ..fitting.moments import moments
from . import style
from .picture import BOTTOM, Picture, Point, Scene
from .pieces import across, bar, keyed_number, line, note, number, readout, shape, strokes
from .style import Style

METHODS = style.Y_ON_X, style.X_ON_Y, style.ORTHOGONAL, style.KNOWN_RATIO
MOST_POINTS, MOST_REPEATED_POINTS, REPEATS = 2000, 400, 400
MISS = 1.5  # how far the scale of slope errors extends
ROW = 0.5  # inches for each method
TYPICAL_SEED = 252  # the first sample a student sees has slopes near the usual ones


def assumed_sigmas(ratio: float) -> list[tuple[float, float]]:
    """Return the (σx, σy) that each of `METHODS` believes in."""
    return [(0, 1), (1, 0), (1, 1), (1, ratio)]


def _rows(picture: Picture, count: int, left: float, width: float, bottom: float) -> Axes:
    """Add a scale of slope errors, with a row for each method."""
    scale = "fitted − true slope", (-MISS, MISS)
    ax = picture.panel(
        scale, ("", (count, 0)), left=left, width=width, bottom=bottom, height=ROW * count
    )
    ax.set_yticks([])
    ax.spines["left"].set_visible(False)
    return ax


def _table(
    ax: Axes, methods: Sequence[Style], at: Point, heading: str
) -> Callable[[float, Sequence[float], float, float], str]:
    """Name the methods, from the first row down. Return a function to fill in the numbers."""
    (left, first), looks = at, [style.TRUE, *methods]
    heights = [first + 0.33] + [first - ROW * row for row in range(len(methods))]
    texts = [keyed_number(ax, (left, y), k, 2.25) for y, k in zip(heights, looks, strict=True)]
    note(ax, (left + 2.25, first + 0.58), heading, ha="right")
    errors = readout(ax, (left, first + 0.88))

    def fill(truth: float, slopes: Sequence[float], sigma_x: float, sigma_y: float) -> str:
        numbers = [number(slope) for slope in (truth, *slopes)]
        for text, words in zip(texts, numbers, strict=True):
            text.set_text(words)
        errors.set_text(f"σx = {sigma_x:.2f}, σy = {sigma_y:.2f}")
        listed = ", ".join(f"{k['label']} {n}" for k, n in zip(looks, numbers, strict=True))
        return f"{errors.get_text()}. {heading.capitalize()}: {listed}."

    return fill


def _comparison(
    methods: Sequence[Style], reach: Point
) -> tuple[Picture, Callable[[Sample, Sequence[LineFit], float, float, float], str]]:
    """Return a picture of one sample and its fits, and the function that redraws it."""
    picture, (wide, tall), count = Picture(), reach, len(methods)
    # No right angle is drawn here, so x can be stretched, which fans the lines apart.
    ax = picture.panel(("x", (-wide, wide)), ("y", (-tall, tall)), left=0.55, width=4.5)
    tails = line(ax, style.GUIDE | {"color": "#D0D0D0"})
    few, crowd = line(ax, style.FEW), line(ax, style.CROWD)
    lines, truth = [line(ax, look) for look in methods], line(ax, style.TRUE)
    bottom = BOTTOM + ROW * (len(METHODS) - count) / 2
    rows = _rows(picture, count, 5.25, 2.25, bottom)
    rows.set_xticks((-1, 0, 1))
    ends = np.arange(count) + 1
    rows.plot(*strokes((0 * ends, ends - 0.55), (0, ends - 0.1)), **style.TRUE)
    fill = _table(rows, methods, (5.25, bottom + ROW * count - 0.19), "slopes")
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
            bars[row].set_xy(bar(fit.slope - b, MISS, row + 0.66, 0.14))
        caption = fill(b, [fit.slope for fit in fits], sigma_x, sigma_y)
        outside = np.count_nonzero((abs(s.x) > wide) | (abs(s.y) > tall))
        return caption + (f" Points off the plot, but fitted: {outside}." if outside else "")

    return picture, draw


def one_sample(methods: Sequence[Style] = METHODS, reach: Point = (3.6, 5)) -> Scene:
    """Show a simulated sample, and the line of each of the first few `METHODS`."""
    picture, draw = _comparison(methods, reach)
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
    converted_look = style.YOURS | {"label": "other units"}
    picture, draw = _comparison([style.ORTHOGONAL, converted_look], reach=(3.8, 4.8))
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
    ax = _rows(picture, len(METHODS), 3.15, 3.8, BOTTOM)
    fill = _table(ax, METHODS, (0.1, 2.15), "medians")
    bars = [shape(ax, look["color"]) for look in METHODS]
    medians = line(ax, style.dots("black", 6) | {"label": "medians"})
    line(ax, style.TRUE).set_data((0, 0), (0, 4))
    headings = [readout(ax, (x, 2.6), ha="right", color="#555555") for x in (3.7, 7.55)]
    lost = [
        [readout(ax, (x, 2.15 - ROW * row), ha=side) for row in range(4)]
        for x, side in ((3.1, "right"), (7.0, "left"))
    ]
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
            below = slopes.searchsorted(slope + edges)
            counts, left, right = np.diff(below), below[0], REPEATS - below[-1]
            heights = np.repeat(0.8 * counts / max(counts.max(), 20), 2)
            bars[row].set_xy(np.c_[np.repeat(edges, 2), row + 0.9 - np.r_[0, heights, 0]])
            middles.append((slopes[REPEATS // 2 - 1] + slopes[REPEATS // 2]) / 2)
            off.append(left + right)
            lost[0][row].set_text(f"←{left}" if left else "")
            lost[1][row].set_text(f"{right}→" if right else "")
        for heading, counted in zip(headings, lost, strict=True):
            heading.set_text("off the scale" if any(t.get_text() for t in counted) else "")
        medians.set_data(np.array(middles) - slope, np.arange(4) + 0.9)
        totals = ", ".join(map(str, off))
        return f"{fill(slope, middles, *sigmas)} Off the scale, of {REPEATS} each: {totals}."

    return Scene(picture, move)
