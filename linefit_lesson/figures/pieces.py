"""Drawing pieces that the topics share.

A part that moves is marked `animated`, which is how an explorer finds it.
"""

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.text import Text
from numpy.typing import ArrayLike

from ..fitting.errors import Errors
from ..fitting.inputs import Array
from ..fitting.result import LineFit
from .picture import Limits, Point
from .style import Style, dots

MOVING: Style = {"animated": True, "zorder": 10}  # It lies above all that stands still.
EQUAL = Errors(1.0, 1.0)


def line(ax: Axes, style: Style) -> Line2D:
    """Add a line, or a set of dots, that will move."""
    return ax.plot([], [], solid_capstyle="butt", **style, **MOVING)[0]


def shape(ax: Axes, color: str, alpha: float = 1.0) -> Polygon:
    """Add a filled shape that will move."""
    patch = Polygon([(0, 0)], closed=False, color=color, alpha=alpha, lw=0, **MOVING)
    ax.add_patch(patch)
    return patch


def label(ax: Axes, text: str = "", **style: Any) -> Text:
    """Add one line of plain text that will move or change."""
    return ax.text(0, 0, text, parse_math=False, **style, **MOVING)


def readout(ax: Axes, at: Point, **style: Any) -> Text:
    """Add changing text, at so many inches from the picture's lower left corner."""
    text = label(ax, transform=ax.figure.dpi_scale_trans, **style)
    text.set_position(at)
    return text


def key(ax: Axes, at: Point, style: Style, text: str | None = None) -> None:
    """Show a sample of a line and its name, at so many inches from the corner."""
    x, y = at
    inches = ax.figure.dpi_scale_trans
    ax.add_artist(
        Line2D([x, x + 0.5], [y + 0.05] * 2, transform=inches, clip_on=False, **style)
    )
    note(ax, (x + 0.58, y), text or style["label"])


def keyed_number(ax: Axes, at: Point, style: Style, width: float = 2.1) -> Text:
    """Show a key, and return the changing number beside it."""
    key(ax, at, style)
    return readout(ax, (at[0] + width, at[1]), ha="right", weight="bold")


def note(ax: Axes, at: Point, text: str, **style: Any) -> None:
    """Add text that stands still, at so many inches from the corner."""
    ax.text(*at, text, transform=ax.figure.dpi_scale_trans, **style)


def landmark(ax: Axes, x: float, y: float, name: str, offset: Point) -> None:
    """Mark a place on a curve or a map."""
    ax.plot(x, y, clip_on=False, zorder=4, **dots("black", 8, "^"))
    box = {"color": "white", "pad": 1}
    ax.annotate(name, (x, y), offset, textcoords="offset points", ha="center", bbox=box)


def number(value: float, digits: int = 2) -> str:
    """Write a number with a true minus sign, and keep a wild one short."""
    return _written(value, f"z.{digits}f" if abs(value) < 1e4 else ".0e")


def figures(value: float, count: int = 3) -> str:
    """Write a number of any size to so many significant figures."""
    return _written(value, f"z#.{count}g").removesuffix(".")


def _written(value: float, spec: str) -> str:
    if math.isinf(value):
        return "vertical"
    return format(value, spec).replace("-", "−")


def around(values: ArrayLike, margin: float = 0.08) -> Limits:
    """Return limits that hold all the values, with room to spare."""
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    span = high - low
    if span == 0:
        span = abs(high) or 1
    return low - margin * span, high + margin * span


def across(ax: Axes, point: Point, slope: float) -> tuple[Point, Point]:
    """Return the x and the y of two points on a line, far enough apart to cross the axes."""
    x, y = point
    (left, low), (right, high) = ax.viewLim.get_points().tolist()
    is_steep = abs(slope) * (right - left) > high - low
    if is_steep:
        return (x + (low - y) / slope, x + (high - y) / slope), (low, high)
    return (left, right), (y + slope * (left - x), y + slope * (right - x))


def draw_fit(ax: Axes, fit: LineFit, style: Style) -> None:
    """Draw a fitted line that stands still."""
    ax.plot(*across(ax, fit.center, fit.slope), **style)


def strokes(*corners: tuple[ArrayLike, ArrayLike]) -> tuple[Array, Array]:
    """Return one line that joins corresponding corners, with the pen lifted in between."""
    path = np.full((2, np.size(corners[0][0]), len(corners) + 1), np.nan)
    for i, (x, y) in enumerate(corners):
        path[0, :, i], path[1, :, i] = x, y
    return path[0].ravel(), path[1].ravel()


def to_the_line(
    x: Array, y: Array, point: Point, b: float, errors: Errors = EQUAL
) -> tuple[Array, Array]:
    """Return strokes from the points to their likeliest true places on a line."""
    return strokes((x, y), errors.adjusted(x, y, point, b))


def error_marks(x: Array, y: Array, errors: Errors) -> tuple[Array, Array]:
    """Return a cross for each point, reaching one σ each way; or if correlated, an ellipse."""
    sigma_x, sigma_y, rho = errors
    if np.any(rho):
        angles = np.linspace(0, 2 * np.pi, 33)
        phase = np.arccos(rho)
        corners = [(x + sigma_x * np.cos(t), y + sigma_y * np.cos(t + phase)) for t in angles]
        return strokes(*corners)
    horizontal = strokes((x - sigma_x, y), (x + sigma_x, y))
    vertical = strokes((x, y - sigma_y), (x, y + sigma_y))
    all_x, all_y = np.hstack([horizontal, vertical])
    return all_x, all_y


def bar(length: float, limit: float, y: float, half_width: float) -> list[Point]:
    """Return the corners of a horizontal bar from zero. Past the limit, it ends in a point."""
    tip = max(-limit, min(length, limit))
    shoulder = tip if tip == length else 0.88 * tip
    low, high = y - half_width, y + half_width
    return [(0, low), (shoulder, low), (tip, y), (shoulder, high), (0, high)]


def arrow(tail: Point, tip: Point, head: float) -> tuple[Array, Array]:
    """Return a line in the shape of an arrow, for axes with equal scales."""
    start, end = complex(*tail), complex(*tip)  # A product of complex numbers is a turn.
    back = (start - end) * head / max(abs(start - end), head)
    path = np.array([start, end, np.nan, end + back * (1 + 0.4j), end, end + back * (1 - 0.4j)])
    return path.real, path.imag
