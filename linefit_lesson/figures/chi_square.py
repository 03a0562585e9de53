"""χ² as the line tilts and as the axes turn: notebooks 04 and 05."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..fitting import fit_orthogonal
from ..fitting.errors import Errors
from ..fitting.inputs import Array
from . import style
from .handles import Knob, YourLine, shift, swept
from .picture import Handle, Picture, Point, Scene, Settings
from .pieces import around, label, line, misses, number, readout, strokes

REACH = (-5, 5)


def _chi_square(x: Array, y: Array, sigma: float, b: Any, height: Any = 0) -> Any:
    """Return equation 5.60 for centered points, and for one line or an array of lines."""
    b, height = (np.asarray(part)[..., None] for part in (b, height))
    return Errors(sigma, sigma).chi_square(x, y, (0, height), b)


def _cloud(
    picture: Picture, x: Array, y: Array, height: str | None = None
) -> tuple[Callable[[float, float], None], list[Handle]]:
    """Draw centered points. Return a function that moves a line among them, and its handles."""
    ax = picture.panel(("x′", REACH), ("y′", REACH), left=0.6)
    ax.axhline(0, **style.GUIDE)
    ax.axvline(0, **style.GUIDE)
    gaps, yours = line(ax, style.MISSES), YourLine(ax, 4.6, height)
    line(ax, style.POINTS).set_data(x, y)

    def move(b: float, height: float) -> None:
        yours.move(b, height)
        gaps.set_data(misses(x, y, (0, height), b))

    return move, yours.handles


def _turn_the_page(was: Settings, start: Point, end: Point) -> Settings:
    """We ride with the new axes, so the old ones go the other way."""
    return {"angle": was["angle"] - math.degrees(swept((0, 0), start, end))}


def _mark(ax: Axes, x: float, y: float, name: str, offset: tuple[float, float]) -> None:
    marker = "v" if name == "best" else "^"
    ax.plot(x, y, clip_on=False, zorder=4, **style.dots("black", 8, marker))
    box = {"color": "white", "pad": 1}
    ax.annotate(name, (x, y), offset, textcoords="offset points", ha="center", bbox=box)


def surface(x: Array, y: Array, sigma: float) -> Scene:
    """Show a line beside its place on a contour map of χ²."""
    picture, x, y = Picture(), x - x.mean(), y - y.mean()
    move_line, handles = _cloud(picture, x, y, "height")
    ax = picture.panel(
        ("slope, b", (-3, 3)), ("height, y₀′", (-3, 3)), left=4.2, width=3.2, height=2.55
    )
    grid = np.meshgrid(np.linspace(-3, 3, 121), np.linspace(-3, 3, 61))
    levels, values = [30, 100, 300, 600, 900], _chi_square(x, y, sigma, *grid)
    ax.contourf(*grid, values, [0, *levels, 1e9], colors=[str(1 - i / 18) for i in range(6)])
    ax.clabel(ax.contour(*grid, values, levels, colors="#555555", linewidths=0.7), fontsize=8)
    best = fit_orthogonal(x, y).slope
    _mark(ax, best, 0, "best", (0, 24))
    _mark(ax, -1 / best, 0, "also level", (0, 10))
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
    picture, x, y = Picture(), x - x.mean(), y - y.mean()
    move_line, handles = _cloud(picture, x, y)
    slopes, best = np.linspace(-4, 4, 321), fit_orthogonal(x, y).slope
    values = _chi_square(x, y, sigma, slopes)
    limits = 0, 1.2 * values.max()
    ax = picture.panel(("slope, b", (-4, 4)), ("χ²", limits), left=4.3, width=3.1, height=2.55)
    ax.plot(slopes, values, **style.CURVE)
    _mark(ax, best, _chi_square(x, y, sigma, best), "best", (28, 4))
    _mark(ax, -1 / best, _chi_square(x, y, sigma, -1 / best), "worst", (0, 10))
    here = Knob(ax, "the dot on the curve", shift("slope"))
    text = readout(ax, (5.85, 3.17), ha="center", weight="bold")

    def move(slope: float) -> str:
        move_line(slope, 0)
        score = _chi_square(x, y, sigma, slope)
        here.move(slope, score)
        text.set_text(f"χ² = {score:.1f}")
        return (
            f"At slope {number(slope)}, χ² = {score:.1f}. "
            f"The roots of 5.65 are {number(best)} (best) and {number(-1 / best)} (worst)."
        )

    return Scene(picture, move, [*handles, here.handle])


def rotation(x: Array, y: Array, sigma: float) -> Scene:
    """Show the cloud in turned axes, with the mean of x″y″ and χ² against the angle."""
    picture, cloud = Picture(), (x - x.mean()) + 1j * (y - y.mean())

    def turned(degrees: Any) -> tuple[Any, Any, Any]:
        # Equations 5.66 and 5.67, as one product of complex numbers.
        points = np.multiply.outer(np.exp(-1j * np.radians(degrees)), cloud)
        x, y = points.real, points.imag
        return (
            points,
            np.vecdot(x, y) / len(cloud),
            Errors(sigma, sigma).chi_square(x, y, (0, 0), 0),
        )

    ax = picture.panel(("x″", REACH), ("y″", REACH), left=0.6)
    old_axes, gaps = line(ax, style.GUIDE | {"linewidth": 1.6}), line(ax, style.MISSES)
    line(ax, style.YOURS).set_data(REACH, (0, 0))
    dots = line(ax, style.POINTS)
    tips = [Knob(ax, f"the {name} axis", _turn_the_page) for name in ("x′", "y′")]
    old_names = [label(ax, name, ha="center", color="#555555") for name in ("x′", "y′")]

    angles = np.linspace(-90, 90, 181)
    _, products, scores = turned(angles)
    best = math.degrees(fit_orthogonal(x, y).angle)
    worst = best - math.copysign(90, best)
    product_axis = r"$\overline{x''y''}$", around(products, 0.15)
    upper = picture.panel(
        ("", (-90, 90)), product_axis, left=4.3, width=3.1, bottom=1.9, height=1.15
    )
    score_axis = "χ²", (0, 1.15 * scores.max())
    lower = picture.panel(
        ("θ (degrees)", (-90, 90)), score_axis, left=4.3, width=3.1, height=1.25
    )
    upper.axhline(0, **style.GUIDE)
    upper.tick_params(labelbottom=False)
    for side, values in (upper, products), (lower, scores):
        side.set_xticks(range(-90, 91, 45))
        side.locator_params(axis="y", nbins=3)
        side.plot(angles, values, **style.CURVE)
        side.axvline(best, **style.GUIDE)
        side.axvline(worst, **style.GUIDE)
    _mark(lower, best, turned(best)[2], "best", (0, 14))
    _mark(lower, worst, turned(worst)[2], "worst", (0, -22))
    markers = [
        Knob(side, f"the dot on the {name} curve", shift("angle"))
        for side, name in ((upper, "upper"), (lower, "lower"))
    ]
    text = readout(upper, (5.75, 3.17), ha="center", weight="bold")

    def move(angle: float) -> str:
        points, product, score = turned(angle)
        dots.set_data(points.real, points.imag)
        gaps.set_data(strokes((points.real, points.imag), (points.real, 0)))
        ends = np.exp(-1j * math.radians(angle)) * np.array([4.3, 4.3j])
        old_axes.set_data(strokes((ends.real, ends.imag), (-ends.real, -ends.imag)))
        for tip, name, end in zip(tips, old_names, ends, strict=True):
            tip.move(end.real, end.imag)
            beside = end * (0.98 + 0.2j)
            name.set_position((beside.real, beside.imag - 0.2))
        markers[0].move(angle, product)
        markers[1].move(angle, score)
        numbers = f"mean x″y″ = {number(product)},  χ² = {score:.1f}"
        text.set_text(numbers)
        slope = number(math.tan(math.radians(angle))) if abs(angle) < 89.95 else "vertical"
        return f"At θ = {number(angle, 1)}° (slope {slope}), {numbers}."

    knobs = [knob.handle for knob in (*tips, *markers)]
    return Scene(picture, move, [Handle("the axes", old_axes, _turn_the_page), *knobs])
