"""The statistical tests behind the checks. Each takes residuals, and gives a p-value."""

import math
from typing import NamedTuple

import numpy as np

from ...fitting.inputs import Array


class Residuals(NamedTuple):
    """Each point's place along the line, its residual over its error, and that error."""

    x: Array
    z: Array
    sigma: Array


class Suspect(NamedTuple):
    """A point that may be an outlier."""

    point: int
    z: float  # This is its studentized residual, in the units of the others' z.
    p_value: float


def scatter_test(chi_square: float, freedom: int) -> float:
    """Test χ² in both tails."""
    from scipy.special import chdtr, chdtrc

    return float(2 * min(chdtr(freedom, chi_square), chdtrc(freedom, chi_square)))


def funnel_test(residuals: Residuals) -> tuple[float, float]:
    """Return Spearman's correlation of the residuals' size with x, and its p-value."""
    correlation = float(_ranks(abs(residuals.z)) @ _ranks(residuals.x))
    return correlation, _t_test(correlation**2, 1 - correlation**2, len(residuals.z) - 2)


def curve_test(residuals: Residuals, uneven: bool) -> float:
    """Test whether a quadratic term explains more than chance would."""
    shapes = _shapes(residuals, 3)
    sizes = shapes @ residuals.z
    rest = residuals.z - sizes @ shapes
    freedom = len(rest) - 3
    unexplained = float(rest @ rest)
    if uneven:  # A few large errors can pass for a bend, so ask the points that carry it.
        leverages = np.sum(shapes**2, axis=0)
        left_out = rest / np.maximum(1 - leverages, 1e-9)
        unexplained = max(unexplained, freedom * float(np.sum((shapes[2] * left_out) ** 2)))
    return _t_test(sizes[2] ** 2, unexplained, freedom)


def leverages(residuals: Residuals) -> Array:
    """Return how much of the line's height at each point is decided by that point."""
    height, tilt = _shapes(residuals, 2)
    return np.asarray(height * height + tilt * tilt)


def suspects(residuals: Residuals, count: int) -> list[Suspect]:
    """Take out the worst point, so many times, as several outliers hide one another.

    Each p-value has Bonferroni's correction, as any of the points might have been the worst.
    """
    x, z, sigma = residuals.x, residuals.z.copy(), residuals.sigma.copy()
    only_rounding = 1e-20 * float(z @ z)
    found = []
    for n in range(len(z), len(z) - count, -1):
        height, tilt = _shapes(Residuals(x, z, sigma), 2)
        z -= (z @ height) * height + (z @ tilt) * tilt
        # This is how far χ² would fall without each point.
        drops = z * z / np.maximum(1 - height * height - tilt * tilt, 1e-9)
        worst = int(drops.argmax())
        drop = float(drops[worst])
        if drop <= only_rounding:
            break
        p_value = min(1.0, n * _t_test(drop, float(z @ z) - drop, n - 3))
        found.append(Suspect(worst, math.sqrt(drop), p_value))
        z[worst], sigma[worst] = 0, math.inf
    return found


def means_of_repeats(residuals: Residuals) -> Residuals:
    """Return one weighted mean for each value of x."""
    x, which = np.unique(residuals.x, return_inverse=True)
    smallest = residuals.sigma.min()
    roots = smallest / residuals.sigma  # These are the square roots of the weights.
    totals = np.sqrt(np.bincount(which, roots * roots))
    return Residuals(x, np.bincount(which, roots * residuals.z) / totals, smallest / totals)


def lack_of_fit_test(residuals: Residuals, means: Residuals) -> float:
    """Make the F test of the means' scatter about the line, against that of the repeats."""
    from scipy.special import fdtrc

    n, k = len(residuals.z), len(means.z)
    between = float(means.z @ means.z)
    within = float(residuals.z @ residuals.z) - between
    if within <= 1e-12 * between:
        return 0.0
    return float(fdtrc(k - 2, n - k, (between / (k - 2)) / (within / (n - k))))


def _shapes(residuals: Residuals, count: int) -> Array:
    """Return a height, a tilt and a bend, weighted like the residuals.

    Each has a length of 1 and is at right angles to the others, so their effects add up.
    """
    x = residuals.x - residuals.x[0]
    x /= abs(x).max() or 1
    shapes = np.empty((count, len(x)))
    shape = residuals.sigma.min() / residuals.sigma
    for i in range(count):
        if i:
            shape = shapes[i - 1] * x
            shape -= (shapes[:i] @ shape) @ shapes[:i]
        length = math.sqrt(shape @ shape)
        shapes[i] = shape / length if length > 1e-14 else 0
    return shapes


def _t_test(explained: float, unexplained: float, freedom: int) -> float:
    """Return how often chance explains this much of a sum of squares, in either direction."""
    from scipy.special import stdtr

    if freedom < 1 or explained <= 0:
        return 1.0
    if unexplained <= 0:
        return 0.0
    return float(2 * stdtr(freedom, -math.sqrt(freedom * explained / unexplained)))


def _ranks(values: Array) -> Array:
    """Return ranks, with ties shared, less their mean and scaled to a length of 1."""
    order = values.argsort()
    in_order = values[order]
    middle = (len(values) - 1) / 2
    ranks = np.empty(len(values))
    ranks[order] = np.arange(len(values)) - middle
    if (in_order[1:] == in_order[:-1]).any():
        first = in_order.searchsorted(in_order, "left")
        last = in_order.searchsorted(in_order, "right") - 1
        ranks[order] = (first + last) / 2 - middle
    return np.asarray(ranks / (math.sqrt(ranks @ ranks) or 1))
