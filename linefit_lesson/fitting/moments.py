"""The means and second moments of a cloud of points: all that a fit needs to know."""

import math
import sys
from typing import NamedTuple

import numpy as np

from .inputs import Array, require_finite

# A block this long stays in the processor's cache. A longer one would also make
# NumPy's dot product start threads, which are slow on a busy machine.
BLOCK = 10_000
ONES = np.ones(BLOCK)


class Moments(NamedTuple):
    """The means of x and y, and of x′², x′y′ and y′², where x′ = x − x̄ and y′ = y − ȳ.

    Every entry is in multiples of `x_unit` and `y_unit`. Those are 1 unless the
    squares would be too large or too small for a float.
    """

    n: int
    x: float
    y: float
    xx: float
    xy: float
    yy: float
    determinant: float  # xx·yy − xy², which is zero if the points lie exactly on a line
    x_unit: float = 1.0
    y_unit: float = 1.0


def moments(x: Array, y: Array) -> Moments:
    """Return the moments of the points, to nearly the full precision of a float."""
    with np.errstate(all="ignore"):
        m = _centered_moments(x, y)
        if 1e-100 < m.xx < 1e100 and 1e-100 < m.yy < 1e100:
            return m
        require_finite("x", x)
        require_finite("y", y)
        x_unit, y_unit = _power_of_two(x), _power_of_two(y)
        return _centered_moments(x / x_unit, y / y_unit)._replace(x_unit=x_unit, y_unit=y_unit)


def rounding(mean: float, spread: float) -> float:
    """Return how far rounding alone may have moved readings of this mean and spread."""
    return sys.float_info.epsilon * (2 * abs(mean) + 8 * spread)


def _power_of_two(values: Array) -> float:
    """Return a unit near the largest value. Dividing by it changes no digit."""
    return math.ldexp(0.5, math.frexp(np.abs(values).max())[1])


def _centered_moments(x: Array, y: Array) -> Moments:
    # Squares taken far from the cloud lose their digits, so measure from one of its
    # own points. If that turns out to be an outlier, measure again from the mean.
    n = len(x)
    x0, y0 = x.item(n // 2), y.item(n // 2)
    dx, dy, xx, xy, yy = _measured_from(x0, y0, x, y)
    if dx * dx > 16 * xx or dy * dy > 16 * yy:
        x0, y0 = x0 + dx, y0 + dy
        dx, dy, xx, xy, yy = _measured_from(x0, y0, x, y)

    determinant = xx * yy - xy * xy
    if xx and determinant < 1e-4 * xx * yy:
        # Close to a line, that difference cancels. Taking a line off y leaves the
        # determinant as it was, and leaves nothing to cancel.
        *_, xr, rr = _measured_from(x0, y0, x, y, slope=xy / xx)
        determinant = max(xx * rr - xr * xr, 0.0)
    return Moments(n, x0 + dx, y0 + dy, xx, xy, yy, determinant)


def _measured_from(
    x0: float, y0: float, x: Array, y: Array, slope: float = 0.0
) -> tuple[float, float, float, float, float]:
    """Return the means of u = x − x0 and v = y − y0 − slope·u, and their centered moments."""
    n = len(x)
    sum_u = sum_v = sum_uu = sum_uv = sum_vv = 0.0
    for start in range(0, n, BLOCK):
        u = x[start : start + BLOCK] - x0
        v = y[start : start + BLOCK] - y0
        if slope:
            v -= slope * u
        ones = ONES[: len(u)]  # A dot product with ones is NumPy's quickest sum.
        sum_u += float(u.dot(ones))
        sum_uu += float(u.dot(u))
        sum_uv += float(u.dot(v))
        sum_vv += float(v.dot(v))
        sum_v += float(v.dot(ones))
    u_mean, v_mean = sum_u / n, sum_v / n
    uu = sum_uu / n - u_mean * u_mean
    uv = sum_uv / n - u_mean * v_mean
    vv = sum_vv / n - v_mean * v_mean
    return u_mean, v_mean, uu, uv, vv
