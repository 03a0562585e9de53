"""A student's line beside the right one: notebook 07."""

from ..fitting import LineFit
from ..fitting.inputs import Array
from . import style
from .picture import Picture
from .pieces import across, around, draw_fit, key


def two_lines(x: Array, y: Array, right: LineFit, y0: float, b: float) -> Picture:
    """Draw the points, the right line and the line y = y0 + bx."""
    picture = Picture("Your line beside the right one.")
    # Widen the view toward a line that misses the cloud, but not until the cloud is a speck.
    low, high = around(y, 3)
    height = min(max(y0 + b * right.center[0], low), high)
    ax = picture.panel(("x", around(x)), ("y", around([*y, height])), left=0.8, width=3.5)
    ax.plot(x, y, **style.FEW)
    ax.plot(*across(ax, (0, y0), b), **style.YOURS)
    draw_fit(ax, right, style.KNOWN_RATIO)
    key(ax, (4.6, 2.1), style.KNOWN_RATIO, "right line")
    in_view = low < height < high
    key(ax, (4.6, 1.75), style.YOURS, "your line" if in_view else "yours, far off")
    return picture
