"""The cloud and χ² as the axes turn: notebook 05."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..fitting import fit_orthogonal
from ..fitting.errors import Errors
from ..fitting.inputs import Array
from . import style
from .handles import Knob, shift, swept
from .picture import Handle, Picture, Point, Scene, Settings
from .pieces import around, label, line, number, readout, strokes

REACH = (-5, 5)
ANGLES = np.linspace(-90, 90, 181)


def turned(points: Any, degrees: Any) -> Any:
    """Apply equations 5.66 and 5.67 to points x′ + iy′, for one angle or an array of them."""
    return np.multiply.outer(np.exp(-1j * np.radians(degrees)), points)


def _turn_the_page(was: Settings, start: Point, end: Point) -> Settings:
    """We ride with the new axes, so the old ones go the other way."""
    return {"angle": was["angle"] - math.degrees(swept((0, 0), start, end))}


def _turning_cloud(
    picture: Picture, cloud: Any
) -> tuple[Callable[[float], None], list[Handle]]:
    """Draw the points in the new axes. Return a function that turns them, and the handles."""
    ax = picture.panel(("x″", REACH), ("y″", REACH), left=0.6)
    old_axes = line(ax, style.GUIDE | {"linewidth": 1.6})
    distances = line(ax, style.RESIDUALS)
    line(ax, style.YOURS).set_data(REACH, (0, 0))
    dots = line(ax, style.POINTS)
    knobs = [Knob(ax, f"the {name} axis", _turn_the_page) for name in ("x′", "y′")]
    names = [label(ax, name, ha="center", color="#555555") for name in ("x′", "y′")]

    def turn(angle: float) -> None:
        points = turned(cloud, angle)
        x, y = points.real, points.imag
        dots.set_data(x, y)
        distances.set_data(strokes((x, y), (x, 0)))
        tips = turned([4.3, 4.3j], angle)
        old_axes.set_data(strokes((tips.real, tips.imag), (-tips.real, -tips.imag)))
        for knob, name, tip in zip(knobs, names, tips, strict=True):
            knob.move(tip.real, tip.imag)
            beside = tip * (0.98 + 0.2j)
            name.set_position((beside.real, beside.imag - 0.2))

    handles = [Handle("the axes", old_axes, _turn_the_page)]
    handles += [knob.handle for knob in knobs]
    return turn, handles


def _draw_curve(ax: Axes, values: Array, best: float, worst: float) -> None:
    ax.set_xticks(range(-90, 91, 45))
    ax.locator_params(axis="y", nbins=3)
    ax.plot(ANGLES, values, **style.CURVE)
    ax.axvline(best, **style.GUIDE)
    ax.axvline(worst, **style.GUIDE)


def turning_axes(x: Array, y: Array, sigma: float) -> Scene:
    """Show the cloud in turned axes, with the mean of x″y″ and χ² against the angle."""
    cloud = (x - x.mean()) + 1j * (y - y.mean())
    best = math.degrees(fit_orthogonal(x, y).angle)
    worst = best - math.copysign(90, best)

    def mean_product(degrees: Any) -> Any:
        points = turned(cloud, degrees)
        return np.vecdot(points.real, points.imag) / len(cloud)

    def chi_square(degrees: Any) -> Any:
        points = turned(cloud, degrees)
        return Errors(sigma, sigma).chi_square(points.real, points.imag, (0, 0), 0)

    picture = Picture()
    turn, handles = _turning_cloud(picture, cloud)

    products = mean_product(ANGLES)
    y_axis = (r"$\overline{x''y''}$", around(products, 0.15))
    upper = picture.panel(("", (-90, 90)), y_axis, left=4.3, width=3.1, bottom=1.9, height=1.15)
    upper.axhline(0, **style.GUIDE)
    upper.tick_params(labelbottom=False)
    _draw_curve(upper, products, best, worst)

    scores = chi_square(ANGLES)
    y_axis = ("χ²", (0, 1.15 * scores.max()))
    lower = picture.panel(("θ (degrees)", (-90, 90)), y_axis, left=4.3, width=3.1, height=1.25)
    _draw_curve(lower, scores, best, worst)

    upper_dot = Knob(upper, "the dot on the upper curve", shift("angle"))
    lower_dot = Knob(lower, "the dot on the lower curve", shift("angle"))
    text = readout(upper, (5.75, 3.17), ha="center", weight="bold")

    def move(angle: float) -> str:
        turn(angle)
        product = mean_product(angle)
        score = chi_square(angle)
        upper_dot.move(angle, product)
        lower_dot.move(angle, score)
        numbers = f"mean x″y″ = {number(product)},  χ² = {score:.1f}"
        text.set_text(numbers)
        slope = math.tan(math.radians(angle)) if abs(angle) < 89.95 else math.inf
        return f"At θ = {number(angle, 1)}° (slope {number(slope)}), {numbers}."

    return Scene(picture, move, [*handles, upper_dot.handle, lower_dot.handle])
