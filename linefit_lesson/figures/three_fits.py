"""Three fits that follow a few movable points: notebook 04."""

import numpy as np

from ..fitting.fits import fit_moments
from ..fitting.moments import moments
from . import style
from .handles import Knob, shift
from .picture import Drag, Picture, Point, Scene, Settings
from .pieces import across, keyed_number, line, note, number, readout

COUNT = 8
X_LIMIT, Y_LIMIT = 7.5, 4.7  # A point cannot be dragged farther than this.
# Each fit has its look, and the σx and σy that it assumes.
FITS = [(style.Y_ON_X, 0, 1), (style.X_ON_Y, 1, 0), (style.ORTHOGONAL, 1, 1)]
MEANS = (
    r"variance $\overline{x'^2}$",
    r"variance $\overline{y'^2}$",
    r"covariance $\overline{x'y'}$",
)


def cloud(*points: Point) -> Settings:
    """Return the settings x1, y1, x2, … that put the points at these places."""
    settings = {}
    for i, (x, y) in enumerate(points, 1):
        settings[f"x{i}"] = x
        settings[f"y{i}"] = y
    return settings


def _within(limit: float, value: float) -> float:
    return max(-limit, min(round(value, 2), limit))


def _within_the_axes(x: str, y: str) -> Drag:
    def drag(was: Settings, start: Point, end: Point) -> Settings:
        moved = shift(x, y)(was, start, end)
        return {x: _within(X_LIMIT, moved[x]), y: _within(Y_LIMIT, moved[y])}

    return drag


def chase() -> Scene:
    """Show y on x, x on y and the orthogonal fit of the points that `cloud` describes."""
    picture = Picture()
    ax = picture.panel(("x", (-X_LIMIT - 0.3, X_LIMIT + 0.3)), ("y", (-5, 5)), left=0.55)
    lines = [line(ax, look) for look, _, _ in FITS]
    numbers = range(1, COUNT + 1)
    knobs = [
        Knob(ax, f"point {i}", _within_the_axes(f"x{i}", f"y{i}"), "white", step=0.2)
        for i in numbers
    ]
    note(ax, (7.5, 3.1), "slopes", ha="right")
    slopes = [
        keyed_number(ax, (5.15, 2.78 - 0.33 * row), look, 2.35)
        for row, (look, _, _) in enumerate(FITS)
    ]
    means = []
    for name, height in zip(MEANS, (1.4, 1.0, 0.6), strict=True):
        note(ax, (5.35, height), name)
        means.append(readout(ax, (7.5, height), ha="right"))

    def move(**places: float) -> str:
        x = np.array([places[f"x{i}"] for i in numbers], float)
        y = np.array([places[f"y{i}"] for i in numbers], float)
        for knob, point_x, point_y in zip(knobs, x, y, strict=True):
            knob.move(point_x, point_y)
        m = moments(x, y)
        for text, mean in zip(means, (m.xx, m.yy, m.xy), strict=True):
            text.set_text(number(mean))

        results = []
        why_none = ""
        for drawn, text, (look, sigma_x, sigma_y) in zip(lines, slopes, FITS, strict=True):
            try:
                fit = fit_moments(m, sigma_x, sigma_y)
                drawn.set_data(across(ax, fit.center, fit.slope))
                text.set_text(number(fit.slope))
            except ValueError as error:  # The other fits may still have an answer.
                drawn.set_data([], [])
                text.set_text("none")
                why_none = f" {str(error).capitalize()}."
            results.append(f"{look['label']} {text.get_text()}")
        return f"Slopes: {', '.join(results)}.{why_none}"

    return Scene(picture, move, [knob.handle for knob in knobs])
