"""The distance from a point to a line: notebook 03."""

import math

import numpy as np

from ..fitting import fit_orthogonal
from ..fitting.inputs import Array
from . import style
from .handles import Knob, YourLine, shift
from .picture import Picture, Scene
from .pieces import arrow, draw_fit, key, label, line, number, readout, to_the_line


def figure_5_1() -> Picture:
    """Draw points joined to a line by their shortest routes."""
    picture = Picture("Each point is joined to the line at a right angle.")
    ax = picture.panel(("instrument 1, x", (0, 10.5)), ("instrument 2, y", (0, 8)))
    x = np.array([1, 1.6, 3.9, 4.0, 6.6, 6.7, 9.0, 9.2])
    y = np.array([0.6, 2.9, 1.9, 5.2, 3.4, 6.3, 5.4, 7.2])
    fit = fit_orthogonal(x, y)
    draw_fit(ax, fit, style.ORTHOGONAL)
    ax.plot(*to_the_line(x, y, fit.center, fit.slope), **style.RESIDUALS)
    ax.plot(x, y, **style.POINTS)
    ax.text(3.9, 5.5, "$(x_i, y_i)$", ha="center")
    ax.text(4.5, 4.6, "$d$", size=12)
    key(ax, (4.7, 2.1), style.ORTHOGONAL, "line of least distance")
    key(ax, (4.7, 1.75), style.RESIDUALS, "distance to the line")
    return picture


def figure_5_2() -> Picture:
    """Draw the vectors A and B that give the distance."""
    picture = vectors().still(x=3.5, y=-0.5, intercept=1, slope=0.5)
    (ax,) = picture.axes
    for part in ax.lines:  # Hide the knobs, as nothing here can be dragged.
        part.set_visible(part.get_marker() == "None")
    ax.plot(3.5, -0.5, **style.POINTS)
    return picture


class Triangle:
    """The right triangle between the intercept, a point, and the point's foot on the line."""

    def __init__(self, x: float, y: float, intercept: float, slope: float) -> None:
        self.start = np.array([0, intercept])
        self.point = np.array([x, y])
        along = np.array([1, slope]) / math.hypot(1, slope)
        self.a = self.point - self.start
        self.b = np.array([along[1], -along[0]])
        self.d = float(self.a @ self.b)
        self.foot = self.point - self.d * self.b
        self._base = float(self.a @ along)
        # These unit vectors lead from the foot to the other two corners.
        self._to_start = -math.copysign(1, self._base) * along
        self._away_from_the_gap = -math.copysign(1, self.d * slope) * along
        self._to_point = math.copysign(1, self.d) * self.b

    def right_angle(self) -> Array:
        """Return the x and the y of the mark in the corner."""
        size = min(0.3, abs(self.d))
        steps = np.array([self._to_start, self._to_start + self._to_point, self._to_point])
        return np.transpose(self.foot + size * steps)

    def places_for_names(self) -> list[Array]:
        """Return where A, B and d are named, each clear of the other strokes."""
        outward = abs(self.d) * self._to_start + abs(self._base) * self._to_point
        outward /= np.hypot(*self.a) or 1
        return [
            self.start + 0.65 * self.a + 0.45 * outward,
            self.start + 0.7 * self.b + 0.5 * self._to_start,
            self.foot + 0.35 * self.d * self.b + 0.32 * self._away_from_the_gap,
        ]

    def side(self) -> str:
        """Say where the point is, beside the line."""
        if abs(self.d) < 0.005:
            return "on"
        return "below" if self.d > 0 else "above"


def _pair(vector: Array) -> str:
    return f"({number(vector[0])}, {number(vector[1])})"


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
    corner = line(ax, style.RESIDUALS)
    d_line = line(ax, d_look)
    a_arrow = line(ax, a_look)
    b_arrow = line(ax, b_look)
    names = [label(ax, name, size=12, weight="bold", ha="center") for name in "ABd"]
    key(ax, (4.7, 2.95), style.YOURS, r"the line, $y = y_0 + bx$")
    key(ax, (4.7, 2.45), a_look, r"$\mathbf{A} = (x_i,\ y_i - y_0)$")
    key(ax, (4.7, 1.7), b_look, r"$\mathbf{B} = (b,\ -1)\,/\,\sqrt{b^2+1}$")
    key(ax, (4.7, 0.95), d_look, r"$d = \mathbf{A}\cdot\mathbf{B}$")
    values = [readout(ax, (5.45, height), weight="bold") for height in (2.2, 1.45, 0.7)]

    def move(x: float, y: float, intercept: float, slope: float) -> str:
        triangle = Triangle(x, y, intercept, slope)
        on_line = intercept + slope * x
        yours.move(slope, intercept)
        dot.move(x, y)
        a_arrow.set_data(arrow((0, intercept), (x, y), 0.35))
        b_arrow.set_data(arrow((0, intercept), tuple(triangle.start + triangle.b), 0.25))
        d_line.set_data(np.transpose([triangle.point, triangle.foot]))
        gap_line.set_data((x, x), (y, on_line))
        corner.set_data(triangle.right_angle())
        for name, place in zip(names, triangle.places_for_names(), strict=True):
            name.set_position((place[0], place[1] - 0.15))

        a, b, d = _pair(triangle.a), _pair(triangle.b), number(triangle.d)
        for value, text in zip(values, (a, b, d), strict=True):
            value.set_text(f"= {text}")
        return (
            f"A = {a}, B = {b} and d = {d}. The point is {triangle.side()} the line, "
            f"with a vertical gap of {abs(on_line - y):.2f}."
        )

    return Scene(picture, move, [*yours.handles, dot.handle])
