"""Errors that vary from point to point, and where every fit fails: notebook 10."""

import math

import numpy as np
from numpy.typing import ArrayLike

from .. import fit_ols, fit_orthogonal, fit_york
from ..data import Experiment, pearson
from ..data.published import Points
from ..fitting.inputs import Array
from . import style
from .picture import Picture, Scene
from .pieces import across, around, draw_fit, keyed_number, line, number, readout, strokes


def _crosses(x: Array, y: Array, sigma_x: Array, sigma_y: Array) -> tuple[Array, Array]:
    starts = np.r_[x - sigma_x, x], np.r_[y, y - sigma_y]
    return strokes(starts, (np.r_[x + sigma_x, x], np.r_[y, y + sigma_y]))


def weights() -> Scene:
    """Show Pearson's points as their errors go from all equal to York's."""
    picture, (x, y, york_x, york_y) = Picture(), pearson()
    ax = picture.panel(("x", (-0.5, 8.7)), ("y", (0.5, 7.3)), left=0.5)
    fitted, bars = line(ax, style.YORK), line(ax, style.MISSES)
    equal = fit_orthogonal(x, y)
    line(ax, style.ORTHOGONAL).set_data(across(ax, equal.center, equal.slope))
    line(ax, style.POINTS).set_data(x, y)
    keyed_number(ax, (5.0, 3.1), style.ORTHOGONAL).set_text(number(equal.slope, 3))
    slope = keyed_number(ax, (5.0, 2.82), style.YORK)
    side = picture.panel(("x", (-0.5, 8)), ("share of weight (%)", (0, 40)), 5, 2.4, height=2)
    shares = line(side, style.MISSES | {"label": "shares", "linewidth": 6})

    def move(unevenness: float) -> str:
        sigma_x, sigma_y = (0.3 * (sigma / 0.3) ** unevenness for sigma in (york_x, york_y))
        fit = fit_york(x, y, sigma_x=sigma_x, sigma_y=sigma_y)
        weight = 1 / (sigma_y**2 + fit.slope**2 * sigma_x**2)
        fitted.set_data(across(ax, fit.center, fit.slope))
        bars.set_data(_crosses(x, y, sigma_x, sigma_y))
        shares.set_data(strokes((x, 0), (x, 100 * weight / weight.sum())))
        slope.set_text(number(fit.slope, 3))
        return (
            f"York's slope is {number(fit.slope, 3)} ± {fit.slope_stderr:.3f}. The heaviest "
            f"point has {weight.max() / weight.sum():.0%} of the weight."
        )

    return Scene(picture, move)


def error_bars(points: Points, x_label: str, y_label: str) -> Picture:
    """Draw points with their error bars, York's line and y on x, and a close-up."""
    x, y, sigma_x, sigma_y = points
    york, ols = fit_york(x, y, sigma_x=sigma_x, sigma_y=sigma_y), fit_ols(x, y)
    picture = Picture(f"York: {york}. y on x: {ols}.")
    crosses = _crosses(*points)
    low, high = around(np.array(crosses)[np.isfinite(crosses)], 0.03)
    for left, top, size in (0.65, high, 2.8), (4.6, low + (high - low) / 7, 2.1):
        ax = picture.panel((x_label, (low, top)), (y_label, (low, top)), left, height=size)
        ax.plot(*crosses, **style.GUIDE)
        ax.plot(x, y, **style.POINTS)
        draw_fit(ax, york, style.YORK)
        draw_fit(ax, ols, style.Y_ON_X)
    keyed_number(ax, (4.6, 3.1), style.YORK).set_text(number(york.slope, 3))
    keyed_number(ax, (4.6, 2.82), style.Y_ON_X).set_text(number(ols.slope, 3))
    return picture


def chi_square_by_slope(slopes: Array, scores: ArrayLike) -> Picture:
    """Draw χ² against the slope, and label each minimum."""
    chi = np.asarray(scores)
    dips = 1 + np.flatnonzero((chi[1:-1] < chi[:-2]) & (chi[1:-1] < chi[2:]))
    picture = Picture(f"χ² has minima at b = {' and '.join(number(b) for b in slopes[dips])}.")
    limits = (slopes[0], slopes[-1]), (0, 1.1 * chi.max())
    ax = picture.panel(("slope, b", limits[0]), ("χ²", limits[1]), width=6.4)
    ax.plot(slopes, chi, **style.CURVE)
    for b, score in zip(slopes[dips], chi[dips], strict=True):
        ax.plot(b, score, **style.dots("black", 8, "v"))
        ax.annotate(
            f"b = {number(b)}", (b, score), (0, -17), textcoords="offset points", ha="center"
        )
    return picture


def trouble() -> Scene:
    """Show a fit and its residuals as the model's assumptions are broken."""
    picture, n, b, sigma = Picture(), 100, 0.5, 0.4
    luck, unmodeled = Experiment(3, n), Experiment(4, n).y_luck
    ax = picture.panel(("x", (-3.2, 3.2)), ("y", (-4, 6)), left=0.6, width=2.9)
    fitted, points, truth = line(ax, style.YORK), line(ax, style.FEW), line(ax, style.TRUE)
    truth.set_data(across(ax, (0, 0), b))
    side = picture.panel(("x", (-3.2, 3.2)), ("residual", (-6, 6)), 4.4, 3, height=1.8)
    side.axhline(0, **style.YORK)
    residuals = line(side, style.FEW)
    keyed_number(ax, (4.4, 3.1), style.TRUE).set_text(number(b))
    slope, score = keyed_number(ax, (4.4, 2.82), style.YORK), readout(ax, (4.4, 2.54))

    def move(outlier: float, bend: float, scatter: float, correlation: float) -> str:
        y_luck = correlation * luck.x_luck + math.sqrt(1 - correlation**2) * luck.y_luck
        x = luck.true_x + sigma * luck.x_luck
        y = b * luck.true_x + bend * (luck.true_x**2 - 1) + scatter * unmodeled + sigma * y_luck
        y[x.argmax()] += outlier
        fit = fit_york(x, y, sigma_x=sigma, sigma_y=sigma)
        points.set_data(x, y)
        fitted.set_data(across(ax, fit.center, fit.slope))
        residuals.set_data(x, y - fit.predict(x))
        slope.set_text(number(fit.slope))
        score.set_text(f"χ²/(N − 2) = {fit.reduced_chi_square:.2f}")
        return (
            f"The true slope is {b}. The fit gives {number(fit.slope)} ± "
            f"{fit.slope_stderr:.2f}, with {score.get_text()}."
        )

    return Scene(picture, move)
