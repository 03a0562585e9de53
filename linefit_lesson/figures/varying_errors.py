"""Errors that vary from point to point: notebook 10."""

import numpy as np
from numpy.typing import ArrayLike

from ..data import pearson
from ..fitting import fit_orthogonal, fit_york
from ..fitting.errors import Errors
from ..fitting.inputs import Array
from . import style
from .picture import Picture, Scene
from .pieces import across, error_marks, keyed_number, line, number, strokes


def weights() -> Scene:
    """Show Pearson's points as their errors go from all equal to York's."""
    x, y, york_x, york_y = pearson()
    picture = Picture()
    ax = picture.panel(("x", (-0.5, 8.7)), ("y", (0.5, 7.3)), left=0.5)
    fitted = line(ax, style.YORK)
    bars = line(ax, style.RESIDUALS)
    equal = fit_orthogonal(x, y)
    line(ax, style.ORTHOGONAL).set_data(across(ax, equal.center, equal.slope))
    line(ax, style.POINTS).set_data(x, y)
    keyed_number(ax, (5.0, 3.1), style.ORTHOGONAL).set_text(number(equal.slope, 3))
    slope = keyed_number(ax, (5.0, 2.82), style.YORK)
    side = picture.panel(
        ("x", (-0.5, 8)), ("share of weight (%)", (0, 40)), left=5, width=2.4, height=2
    )
    shares = line(side, style.RESIDUALS | {"label": "shares", "linewidth": 6})

    def move(unevenness: float) -> str:
        sigma_x = 0.3 * (york_x / 0.3) ** unevenness
        sigma_y = 0.3 * (york_y / 0.3) ** unevenness
        fit = fit_york(x, y, sigma_x=sigma_x, sigma_y=sigma_y)
        weight = Errors(sigma_x, sigma_y).weights(fit.slope)
        fitted.set_data(across(ax, fit.center, fit.slope))
        bars.set_data(error_marks(x, y, Errors(sigma_x, sigma_y)))
        shares.set_data(strokes((x, 0), (x, 100 * weight / weight.sum())))
        slope.set_text(number(fit.slope, 3))
        return (
            f"York's slope is {number(fit.slope, 3)} ± {fit.slope_stderr:.3f}. The heaviest "
            f"point has {weight.max() / weight.sum():.0%} of the weight."
        )

    return Scene(picture, move)


def chi_square_by_slope(slopes: Array, scores: ArrayLike) -> Picture:
    """Draw χ² against the slope, and label each minimum."""
    chi_square = np.asarray(scores)
    before, here, after = chi_square[:-2], chi_square[1:-1], chi_square[2:]
    minima = 1 + np.flatnonzero((here < before) & (here < after))
    places = " and ".join(number(b) for b in slopes[minima])
    picture = Picture(f"χ² has minima at b = {places}.")
    ax = picture.panel(
        ("slope, b", (slopes[0], slopes[-1])), ("χ²", (0, 1.1 * chi_square.max())), width=4.1
    )
    ax.plot(slopes, chi_square, **style.CURVE)
    for b, score in zip(slopes[minima], chi_square[minima], strict=True):
        ax.plot(b, score, **style.dots("black", 8, "v"))
        # Each label runs outward, away from the maximum between the minima.
        shift, side = ((-8, -17), "left") if b > 0 else ((8, -17), "right")
        ax.annotate(f"b = {number(b)}", (b, score), shift, textcoords="offset points", ha=side)
    return picture
