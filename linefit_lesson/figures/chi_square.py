"""χ² as the line slides and tilts: notebook 04."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..fitting import fit_orthogonal
from ..fitting.errors import Errors
from ..fitting.inputs import Array
from . import style
from .handles import Knob, YourLine, shift
from .picture import Handle, Picture, Scene
from .pieces import landmark, line, number, readout, to_the_line

REACH = (-5, 5)


def _chi_square(x: Array, y: Array, sigma: float, b: Any, height: Any = 0) -> Any:
    """Return equation 5.60 for centered points, and for one line or an array of lines."""
    b = np.asarray(b)[..., None]  # The new last axis runs over the points.
    height = np.asarray(height)[..., None]
    return Errors(sigma, sigma).chi_square(x, y, (0, height), b)


def _cloud(
    picture: Picture, x: Array, y: Array, height: str | None = None
) -> tuple[Callable[[float, float], None], list[Handle]]:
    """Draw centered points. Return a function that moves a line among them, and its handles."""
    ax = picture.panel(("x′", REACH), ("y′", REACH), left=0.6)
    ax.axhline(0, **style.GUIDE)
    ax.axvline(0, **style.GUIDE)
    distances = line(ax, style.RESIDUALS)
    yours = YourLine(ax, 4.6, height)
    line(ax, style.POINTS).set_data(x, y)

    def move(b: float, height: float) -> None:
        yours.move(b, height)
        distances.set_data(to_the_line(x, y, (0, height), b))

    return move, yours.handles


def surface(x: Array, y: Array, sigma: float) -> Scene:
    """Show a line beside its place on a contour map of χ²."""
    x, y = x - x.mean(), y - y.mean()
    picture = Picture()
    move_line, handles = _cloud(picture, x, y, "height")
    ax = picture.panel(
        ("slope, b", (-3, 3)), ("height, y₀′", (-3, 3)), left=4.2, width=3.2, height=2.55
    )
    grid = np.meshgrid(np.linspace(-3, 3, 121), np.linspace(-3, 3, 61))
    values = _chi_square(x, y, sigma, *grid)
    levels = [30, 100, 300, 600, 900]
    grays = [str(1 - i / 18) for i in range(6)]
    ax.contourf(*grid, values, [0, *levels, 1e9], colors=grays)
    contours = ax.contour(*grid, values, levels, colors="#555555", linewidths=0.7)
    ax.clabel(contours, fontsize=8)
    best = fit_orthogonal(x, y).slope
    landmark(ax, best, 0, "minimum", (0, 24))
    landmark(ax, -1 / best, 0, "saddle point", (0, 10))
    here = Knob(ax, "the dot on the map", shift("slope", "height"))
    text = readout(ax, (5.8, 3.17), ha="center", weight="bold")

    def move(slope: float, height: float) -> str:
        move_line(slope, height)
        here.move(slope, height)
        score = f"χ² = {_chi_square(x, y, sigma, slope, height):.1f}"
        text.set_text(score)
        return f"At slope {number(slope)} and height {number(height)}, {score}."

    return Scene(picture, move, [*handles, here.handle])


def curve(x: Array, y: Array, sigma: float) -> Scene:
    """Show a line through the centroid beside its place on the curve of χ²."""
    x, y = x - x.mean(), y - y.mean()
    picture = Picture()
    move_line, handles = _cloud(picture, x, y)
    best = fit_orthogonal(x, y).slope
    slopes = np.linspace(-4, 4, 321)
    values = _chi_square(x, y, sigma, slopes)
    limits = 0, 1.2 * values.max()
    ax = picture.panel(("slope, b", (-4, 4)), ("χ²", limits), left=4.3, width=3.1, height=2.55)
    ax.plot(slopes, values, **style.CURVE)
    landmark(ax, best, _chi_square(x, y, sigma, best), "root", (28, 4))
    landmark(ax, -1 / best, _chi_square(x, y, sigma, -1 / best), "root", (0, 10))
    here = Knob(ax, "the dot on the curve", shift("slope"))
    text = readout(ax, (5.85, 3.17), ha="center", weight="bold")

    def move(slope: float) -> str:
        move_line(slope, 0)
        score = _chi_square(x, y, sigma, slope)
        here.move(slope, score)
        text.set_text(f"χ² = {score:.1f}")
        return (
            f"At slope {number(slope)}, χ² = {score:.1f}. "
            f"The roots of 5.65 are {number(best)} and {number(-1 / best)}."
        )

    return Scene(picture, move, [*handles, here.handle])
