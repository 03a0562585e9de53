"""The jackknife: leave out each point in turn, and see how far the line moves.

It asks nothing about the errors, except that they are independent from point to point.
"""

import contextlib
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from .inputs import Array
from .result import LineFit

GROUPS = 100


def groups(n: int) -> Any:
    """Return each point's group. A large sample is left out a hundredth at a time."""
    return np.arange(n) % (n if n < 2 * GROUPS else GROUPS)


def jackknife(fit: LineFit, refit: Callable[[Any], LineFit]) -> LineFit:
    """Return the same line with the jackknife's errors. `refit` fits the points of a mask."""
    group, lines = groups(fit.n), []
    for left_out in range(group.max() + 1):
        with contextlib.suppress(ValueError):  # what is left may coincide, and have no line
            line = refit(group != left_out)
            (x, y), b = line.center, line.slope
            lines.append((b, y + b * (fit.center[0] - x)))
    slopes, heights = np.reshape(lines, (-1, 2)).T
    return from_left_out(fit.slope, fit.center, fit.n, slopes, heights)


def from_left_out(
    b: float, point: tuple[float, float], n: int, slopes: Array, heights: Array
) -> LineFit:
    """Return the line through a point, given its slope and height with each left out."""
    count, (x, y) = len(slopes), point
    if n == 2:
        return LineFit(b, math.nan, point, math.nan, n, 0)
    if count < 2 or not np.isfinite(slopes).all():  # the slope rests on a single point
        return LineFit(b, math.inf, point, math.inf, n, n - 2)
    # Samples that share all but one point are much alike, hence se² = (N − 1)·variance.
    turns, slides = (math.sqrt(1 - 1 / count) * (v - v.mean()) for v in (slopes, heights))
    stderr = math.hypot(*turns)
    shift = -float(slides @ (turns / stderr)) / stderr if stderr else 0.0  # to the firmest x
    center, center_stderr = (x + shift, y + b * shift), math.hypot(*(slides + shift * turns))
    return LineFit(b, stderr, center, center_stderr, n, min(n - 2, count - 1))
