"""Methods against a known truth: notebooks 00, 01, 06 and 07."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes

from ..data import Experiment, Sample, split_noise
from ..fitting import LineFit, fit_deming, fit_orthogonal
from ..fitting.fits import best_slope, fit_moments
from ..fitting.inputs import Array
from ..fitting.moments import moments
from . import style
from .picture import BOTTOM, Picture, Point, Scene
from .pieces import across, bar, keyed_number, line, note, number, readout, shape, strokes
from .style import Style

METHODS = style.Y_ON_X, style.X_ON_Y, style.ORTHOGONAL, style.KNOWN_RATIO
MOST_POINTS, MOST_REPEATED_POINTS, REPEATS = 2000, 400, 400
ERROR_LIMIT = 1.5  # The scale of slope errors extends this far each way.
BIN_EDGES = np.linspace(-ERROR_LIMIT, ERROR_LIMIT, 62)  # One bin is centered on zero.
ROW = 0.5  # Each method's row is this many inches tall.
TYPICAL_SEED = 252  # The first sample that a student sees has slopes near the usual ones.


def assumed_sigmas(ratio: float) -> list[tuple[float, float]]:
    """Return the (σx, σy) that each of `METHODS` believes in."""
    return [(0, 1), (1, 0), (1, 1), (1, ratio)]


def _rows(picture: Picture, count: int, left: float, width: float, bottom: float) -> Axes:
    """Add a scale of slope errors, with a row for each method."""
    scale = "fitted − true slope", (-ERROR_LIMIT, ERROR_LIMIT)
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
    left, first = at
    looks = [style.TRUE, *methods]
    heights = [first + 0.33] + [first - ROW * row for row in range(len(methods))]
    texts = [
        keyed_number(ax, (left, height), look, 2.25)
        for height, look in zip(heights, looks, strict=True)
    ]
    note(ax, (left + 2.25, first + 0.58), heading, ha="right")
    errors = readout(ax, (left, first + 0.88))

    def fill(truth: float, slopes: Sequence[float], sigma_x: float, sigma_y: float) -> str:
        entries = []
        for text, look, slope in zip(texts, looks, (truth, *slopes), strict=True):
            text.set_text(number(slope))
            entries.append(f"{look['label']} {text.get_text()}")
        errors.set_text(f"σx = {sigma_x:.2f}, σy = {sigma_y:.2f}")
        return f"{errors.get_text()}. {heading.capitalize()}: {', '.join(entries)}."

    return fill


def _comparison(
    methods: Sequence[Style], reach: Point
) -> tuple[Picture, Callable[[Sample, Sequence[LineFit], float, float, float], str]]:
    """Return a picture of one sample and its fits, and the function that redraws it."""
    wide, tall = reach
    count = len(methods)
    picture = Picture()
    # No right angle is drawn here, so x can be stretched, which fans the lines apart.
    ax = picture.panel(("x", (-wide, wide)), ("y", (-tall, tall)), left=0.55, width=4.5)
    tails = line(ax, style.GUIDE | {"color": "#D0D0D0"})
    few = line(ax, style.FEW)
    crowd = line(ax, style.CROWD)
    lines = [line(ax, look) for look in methods]
    truth = line(ax, style.TRUE)

    bottom = BOTTOM + ROW * (len(METHODS) - count) / 2
    rows = _rows(picture, count, 5.25, 2.25, bottom)
    rows.set_xticks((-1, 0, 1))
    row_ends = np.arange(count) + 1
    zeros = np.zeros(count)
    rows.plot(*strokes((zeros, row_ends - 0.55), (zeros, row_ends - 0.1)), **style.TRUE)
    fill = _table(rows, methods, (5.25, bottom + ROW * count - 0.19), "slopes")
    bars = [shape(rows, look["color"]) for look in methods]

    def draw(
        sample: Sample, fits: Sequence[LineFit], b: float, sigma_x: float, sigma_y: float
    ) -> str:
        shown, hidden = (few, crowd) if len(sample.x) <= 200 else (crowd, few)
        shown.set_data(sample.x, sample.y)
        hidden.set_data([], [])
        tails.set_data(strokes((sample.x, sample.y), (sample.true_x, sample.true_y)))
        truth.set_data(across(ax, (0, 0), b))
        for row, fit in enumerate(fits):
            lines[row].set_data(across(ax, fit.center, fit.slope))
            bars[row].set_xy(bar(fit.slope - b, ERROR_LIMIT, row + 0.66, 0.14))
        caption = fill(b, [fit.slope for fit in fits], sigma_x, sigma_y)
        outside = np.count_nonzero((abs(sample.x) > wide) | (abs(sample.y) > tall))
        if outside:
            caption += f" Points off the plot, but fitted: {outside}."
        return caption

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
    n, slope = 1000, 1.5
    experiment = Experiment(0, n)

    def move(ratio: float, k: float) -> str:
        sigmas = split_noise(1, ratio)
        sample = experiment.measure(n, slope, *sigmas)
        converted = fit_deming(sample.x, sample.y, sigma_x=k, sigma_y=1)
        return draw(sample, [fit_orthogonal(sample.x, sample.y), converted], slope, *sigmas)

    return Scene(picture, move)


def _sorted_slopes(x: Array, y: Array, ratio: float) -> list[Array]:
    """Return each method's slopes, for samples that have a column for each repeat."""
    x -= x.mean(axis=0)
    y -= y.mean(axis=0)
    sums = [np.einsum("ij,ij->j", u, v).tolist() for u, v in ((x, x), (x, y), (y, y))]
    by_method = []
    for sigma_x, sigma_y in assumed_sigmas(ratio):
        slopes = [
            best_slope(xx, xy, yy, sigma_x, sigma_y) if yy else 0.0
            for xx, xy, yy in zip(*sums, strict=True)
        ]
        by_method.append(np.sort(slopes))
    return by_method


def _histogram(counts: Array, baseline: float) -> Array:
    """Return the corners of a histogram's outline, on a y axis that runs downward."""
    tallest = max(counts.max(), 20)
    heights = np.repeat(0.8 * counts / tallest, 2)
    return np.column_stack([np.repeat(BIN_EDGES, 2), baseline - np.r_[0, heights, 0]])


def _off_the_scale(ax: Axes, x: float, side: str, heading_x: float) -> Callable[..., None]:
    """Return a function that says, for each method, how many slopes lie past one end."""
    heading = readout(ax, (heading_x, 2.6), ha="right", color="#555555")
    align, pattern = ("right", "←{}") if side == "left" else ("left", "{}→")
    texts = [readout(ax, (x, 2.15 - ROW * row), ha=align) for row in range(len(METHODS))]

    def show(counts: list[int]) -> None:
        heading.set_text("off the scale" if any(counts) else "")
        for text, count in zip(texts, counts, strict=True):
            text.set_text(pattern.format(count) if count else "")

    return show


def many_samples() -> Scene:
    """Show each method's histogram of slopes, over many repeats of the experiment."""
    picture = Picture()
    ax = _rows(picture, len(METHODS), 3.15, 3.8, BOTTOM)
    fill = _table(ax, METHODS, (0.1, 2.15), "medians")
    histograms = [shape(ax, look["color"]) for look in METHODS]
    median_dots = line(ax, style.dots("black", 6) | {"label": "medians"})
    line(ax, style.TRUE).set_data((0, 0), (0, 4))
    show_too_low = _off_the_scale(ax, 3.1, "left", heading_x=3.7)
    show_too_high = _off_the_scale(ax, 7.0, "right", heading_x=7.55)
    experiment = lru_cache(1)(lambda seed: Experiment(seed, MOST_REPEATED_POINTS, REPEATS))

    def move(noise: float, slope: float, ratio: float, n: int, seed: int) -> str:
        sigmas = split_noise(noise, ratio)
        x, y, *_ = experiment(seed).measure(n, slope, *sigmas)
        medians, too_low, too_high = [], [], []
        for row, slopes in enumerate(_sorted_slopes(x, y, ratio)):
            below_each_edge = slopes.searchsorted(slope + BIN_EDGES)
            histograms[row].set_xy(_histogram(np.diff(below_each_edge), row + 0.9))
            medians.append((slopes[REPEATS // 2 - 1] + slopes[REPEATS // 2]) / 2)
            too_low.append(below_each_edge[0])
            too_high.append(REPEATS - below_each_edge[-1])
        median_dots.set_data(np.array(medians) - slope, np.arange(len(METHODS)) + 0.9)
        show_too_low(too_low)
        show_too_high(too_high)
        totals = ", ".join(map(str, np.add(too_low, too_high)))
        return f"{fill(slope, medians, *sigmas)} Off the scale, of {REPEATS} each: {totals}."

    return Scene(picture, move)
