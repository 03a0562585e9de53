"""The jackknife: leave out each point in turn, and see how far the line moves.

It asks nothing about the errors, except that they are independent from point to point.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from .inputs import Array
from .result import LineFit

GROUPS = 100


def groups(n: int) -> Any:
    """Return each point's group. A large sample is left out a hundredth at a time."""
    count = n if n < 2 * GROUPS else GROUPS
    return np.arange(n) % count


def jackknife(fit: LineFit, refit: Callable[[Any], LineFit], clusters: Any = None) -> LineFit:
    """Return the same line with the jackknife's errors. `refit` fits the points of a mask.

    Points that may share an error are given one number in `clusters`, counting from 0.
    They are then left out together, and count as one point.
    """
    n = fit.n if clusters is None else int(clusters.max()) + 1
    group = groups(n) if clusters is None else groups(n)[clusters]
    slopes, heights = [], []
    for left_out in range(group.max() + 1):
        try:
            line = refit(group != left_out)
        except ValueError:  # The points that are left may coincide, and have no line.
            continue
        x, y = line.center
        slopes.append(line.slope)
        heights.append(y + line.slope * (fit.center[0] - x))
    return from_left_out(fit.slope, fit.center, n, np.array(slopes), np.array(heights))


def from_left_out(
    b: float, point: tuple[float, float], n: int, slopes: Array, heights: Array
) -> LineFit:
    """Return the line through a point, given its slope and height with each group left out."""
    count = len(slopes)
    if n == 2:
        return LineFit(b, math.nan, point, math.nan, n, 0)
    if count < 2 or not np.isfinite(slopes).all():  # The slope rests on a single point.
        return LineFit(b, math.inf, point, math.inf, n, n - 2)

    # Samples that share all but one point are much alike, hence se² = (N − 1)·variance.
    scale = math.sqrt(1 - 1 / count)
    slope_changes = scale * (slopes - slopes.mean())
    height_changes = scale * (heights - heights.mean())
    slope_stderr = math.hypot(*slope_changes)

    # Move along the line to its center, where the height does not depend on the slope.
    shift = 0.0
    if slope_stderr:
        shift = -float(height_changes @ (slope_changes / slope_stderr)) / slope_stderr
    center = (point[0] + shift, point[1] + b * shift)
    center_stderr = math.hypot(*(height_changes + shift * slope_changes))
    return LineFit(b, slope_stderr, center, center_stderr, n, min(n - 2, count - 1))
