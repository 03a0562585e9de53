"""Three fits that follow a few movable points: notebook 04."""

import numpy as np

from ..fitting.fits import fit_moments
from ..fitting.moments import moments
from . import style
from .handles import Knob, shift
from .picture import Drag, Picture, Point, Scene, Settings
from .pieces import across, keyed_number, line, note, number, readout

COUNT, WIDE, TALL = 8, 7.5, 4.7  # how many points there are, and how far they can go
FITS = (style.Y_ON_X, 0, 1), (style.X_ON_Y, 1, 0), (style.ORTHOGONAL, 1, 1)  # with σx, σy
MEANS = r"width, $\overline{x'^2}$", r"height, $\overline{y'^2}$", r"lean, $\overline{x'y'}$"


def cloud(*points: Point) -> Settings:
    """Return the settings x1, y1, x2, … that put the points at these places."""
    return {
        f"{axis}{i}": value
        for i, point in enumerate(points, 1)
        for axis, value in zip("xy", point, strict=True)
    }


def _within_the_axes(x: str, y: str) -> Drag:
    def drag(was: Settings, start: Point, end: Point) -> Settings:
        moved = shift(x, y)(was, start, end)
        return {k: max(-far, min(round(moved[k], 2), far)) for k, far in ((x, WIDE), (y, TALL))}

    return drag


def chase() -> Scene:
    """Show y on x, x on y and the orthogonal fit of the points that `cloud` describes."""
    picture, numbers = Picture(), range(1, COUNT + 1)
    ax = picture.panel(("x", (-WIDE - 0.3, WIDE + 0.3)), ("y", (-5, 5)), left=0.55)
    lines = [line(ax, look) for look, *_ in FITS]
    knobs = [
        Knob(ax, f"point {i}", _within_the_axes(f"x{i}", f"y{i}"), "white", step=0.2)
        for i in numbers
    ]
    note(ax, (7.5, 3.1), "slopes", ha="right")
    slopes = [keyed_number(ax, (5.15, 2.78 - 0.33 * i), FITS[i][0], 2.35) for i in range(3)]
    means = []
    for name, height in zip(MEANS, (1.4, 1.0, 0.6), strict=True):
        note(ax, (5.73, height), name)
        means.append(readout(ax, (7.5, height), ha="right"))

    def move(**places: float) -> str:
        x, y = (np.array([places[f"{axis}{i}"] for i in numbers], float) for axis in "xy")
        for knob, *place in zip(knobs, x, y, strict=True):
            knob.move(*place)
        m, said, why = moments(x, y), [], ""
        for text, mean in zip(means, (m.xx, m.yy, m.xy), strict=True):
            text.set_text(number(mean))
        for drawn, text, (look, sigma_x, sigma_y) in zip(lines, slopes, FITS, strict=True):
            try:
                fit = fit_moments(m, sigma_x, sigma_y)
                drawn.set_data(across(ax, fit.center, fit.slope))
                text.set_text(number(fit.slope))
            except ValueError as error:  # the other fits may still have an answer
                drawn.set_data([], [])
                text.set_text("none")
                why = f" {str(error).capitalize()}."
            said.append(f"{look['label']} {text.get_text()}")
        return f"Slopes: {', '.join(said)}.{why}"

    return Scene(picture, move, [knob.handle for knob in knobs])
