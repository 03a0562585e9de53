"""The distance from a point to a line: notebook 03."""

import math

import numpy as np

from ..fitting import fit_orthogonal
from . import style
from .handles import Knob, YourLine, shift
from .picture import Picture, Scene
from .pieces import arrow, draw_fit, key, label, line, misses, number, readout


def figure_5_1() -> Picture:
    """Draw points joined to a line by their shortest routes."""
    picture = Picture("Each point is joined to the line at a right angle.")
    ax = picture.panel(("instrument 1, x", (0, 10.5)), ("instrument 2, y", (0, 8)))
    x = np.array([1, 1.6, 3.9, 4.0, 6.6, 6.7, 9.0, 9.2])
    y = np.array([0.6, 2.9, 1.9, 5.2, 3.4, 6.3, 5.4, 7.2])
    fit = fit_orthogonal(x, y)
    draw_fit(ax, fit, style.ORTHOGONAL)
    ax.plot(*misses(x, y, fit.center, fit.slope), **style.MISSES)
    ax.plot(x, y, **style.POINTS)
    ax.text(3.9, 5.5, "$(x_i, y_i)$", ha="center")
    ax.text(4.5, 4.6, "$d$", size=12)
    key(ax, (4.7, 2.1), style.ORTHOGONAL, "line of least distance")
    key(ax, (4.7, 1.75), style.MISSES, "distance to the line")
    return picture


def figure_5_2() -> Picture:
    """Draw the vectors A and B that give the distance."""
    picture = vectors().still(x=3.5, y=-0.5, intercept=1, slope=0.5)
    (ax,) = picture.axes
    for part in ax.lines:  # no knobs, as nothing here can be dragged
        part.set_visible(part.get_marker() == "None")
    ax.plot(3.5, -0.5, **style.POINTS)
    return picture


def vectors() -> Scene:
    """Show A, B and their dot product d, for any point and line."""
    picture = Picture()
    ax = picture.panel(("x", (-5, 5)), ("y", (-3.6, 3.6)), left=0.6)
    ax.axhline(0, **style.GUIDE)
    ax.axvline(0, **style.GUIDE)
    a_look = style.CURVE | {"label": "A"}
    b_look = style.CURVE | {"label": "B", "color": "black", "linewidth": 3}
    d_look = style.DASHED | {"label": "d"}
    gap_line = line(ax, style.THEORY | {"label": "gap", "color": "#D0D0D0"})
    yours = YourLine(ax, arm=4.3, height="intercept")
    dot = Knob(ax, "the point", shift("x", "y"), "white")
    corner, d_line = line(ax, style.MISSES), line(ax, d_look)
    a_arrow, b_arrow = line(ax, a_look), line(ax, b_look)
    names = [label(ax, name, size=12, weight="bold", ha="center") for name in "ABd"]
    key(ax, (4.7, 2.95), style.YOURS, r"the line, $y = y_0 + bx$")
    key(ax, (4.7, 2.45), a_look, r"$\mathbf{A} = (x_i,\ y_i - y_0)$")
    key(ax, (4.7, 1.7), b_look, r"$\mathbf{B} = (b,\ -1)\,/\,\sqrt{b^2+1}$")
    key(ax, (4.7, 0.95), d_look, r"$d = \mathbf{A}\cdot\mathbf{B}$")
    values = [readout(ax, (5.45, height), weight="bold") for height in (2.2, 1.45, 0.7)]

    def move(x: float, y: float, intercept: float, slope: float) -> str:
        start, point = np.array([0, intercept]), np.array([x, y])
        along = np.array([1, slope]) / math.hypot(1, slope)
        a, b = point - start, np.array([along[1], -along[0]])
        d = float(a @ b)
        foot = point - d * b
        yours.move(slope, intercept)
        a_arrow.set_data(arrow((0, intercept), (x, y), 0.35))
        b_arrow.set_data(arrow((0, intercept), (b[0], intercept + b[1]), 0.25))
        d_line.set_data(np.transpose([point, foot]))
        gap_line.set_data((x, x), (y, on_line := intercept + slope * x))
        dot.move(x, y)
        # The right angle opens toward A, and each name stands outside the triangle.
        back, out = -math.copysign(1, a @ along) * along, math.copysign(1, d) * b
        size = min(0.3, abs(d))
        corner.set_data((foot + size * np.array([back, back + out, out])).T)
        aside = (abs(d) * back + abs(a @ along) * out) / (np.hypot(*a) or 1)
        places = start + 0.65 * a + 0.45 * aside, start + 0.7 * b + 0.5 * back
        for name, place in zip(names, (*places, point - d * b / 2 - 0.4 * back), strict=True):
            name.set_position((place[0], place[1] - 0.15))
        texts = [f"({number(v[0])}, {number(v[1])})" for v in (a, b)] + [number(d)]
        for value, text in zip(values, texts, strict=True):
            value.set_text(f"= {text}")
        side = "on" if abs(d) < 0.005 else "below" if d > 0 else "above"
        return "A = {}, B = {} and d = {}. ".format(*texts) + (
            f"The point is {side} the line, with a vertical gap of {abs(on_line - y):.2f}."
        )

    return Scene(picture, move, [*yours.handles, dot.handle])
