"""Four checks of the model, made on the residuals."""

import contextlib
import math
from typing import NamedTuple

import numpy as np

from ...fitting.errors import Errors, residuals
from ...fitting.inputs import Array
from ...fitting.moments import rounding
from ...fitting.result import LineFit
from ...fitting.york import fit_for

SCATTER_TAIL = 0.025  # on each side
FALSE_ALARM = 0.01  # for each of the other three


class Checks(NamedTuple):
    """What the residuals show."""

    true_x: Array  # a residual holds its x's error, so against the readings a good fit tilts
    residuals: Array  # each over its predicted size
    scatter: float  # their size: near 1 if the errors explain it, and 0 if there is none
    trend: float  # Spearman's correlation of |residual| with x
    wildest: int  # the point with the largest studentized residual
    failed: tuple[str, ...]

    @property
    def too_scattered(self) -> bool:
        """Whether the points scatter more than their errors allow."""
        return "scatter" in self.failed and self.scatter > 1


def check(x: Array, y: Array, fit: LineFit, errors: Errors, stated: bool = True) -> Checks:
    """Judge a fit's residuals. Unless the errors were `stated`, their size is not judged."""
    from scipy.special import chdtr

    n, b = fit.n, fit.slope
    miss, size = residuals(x, y, fit.center, b), errors.residual_sigma(b) + np.zeros(n)
    blur = rounding(abs(y).max(), np.ptp(y)) + abs(b) * rounding(abs(x).max(), np.ptp(x))
    if abs(miss).max() <= blur:
        return Checks(x, np.zeros(n), 0.0, 0.0, 0, ("scatter",) * stated)
    if not size.all():
        raise ValueError("the best line is level, and so some of the points have no error left")
    true_x, standardized = errors.adjusted(x, y, fit.center, b)[0], miss / size
    z = standardized / (unit := float(abs(standardized).max()))
    scatter = unit * math.sqrt(z @ z / (n - 2))
    luck = chdtr(n - 2, (n - 2) * min(scatter, 1e9) ** 2)

    # Coarse readings can all lie on a line but one. That one is no outlier, within its error.
    wildest, outlier = _outlier(z, _shapes(true_x, size)[:, :2], least=2 * stated / unit)
    along, rest = true_x, np.arange(n) != wildest
    if outlier:  # it may have swung the line, so judge the shape of the others without it
        with contextlib.suppress(ValueError):
            x, y, errors = x[rest], y[rest], errors.pick(rest)
            if math.isfinite(b := (fit := fit_for(x, y, errors)).slope):
                along, size = (
                    errors.adjusted(x, y, fit.center, b)[0],
                    errors.residual_sigma(b) + 0 * x,
                )
                miss = residuals(x, y, fit.center, b)
                z = miss / size / unit * (abs(miss).max() > blur)
    trend = float(_ranks(abs(z)) @ _ranks(along))
    funnel = len(z) > 5 and _chance(trend**2, 1 - trend**2, len(z) - 2) < FALSE_ALARM
    has_middle = bool(np.any((x.min() < x) & (x < x.max())))  # two values of x show no bend
    verdicts = {
        "scatter": stated and not SCATTER_TAIL <= luck <= 1 - SCATTER_TAIL,
        "funnel": funnel,
        "curve": has_middle and _curve(z, _shapes(along, size), uneven=funnel or outlier),
        "outlier": outlier,
    }
    failed = tuple(name for name, verdict in verdicts.items() if verdict)
    return Checks(true_x, standardized, scatter, trend, wildest, failed)


def _shapes(x: Array, size: Array) -> Array:
    """Return a height, a tilt and a bend, weighted like the residuals, at right angles."""
    t = (x - x.mean()) / np.ptp(x)
    return np.linalg.qr((np.array([t**0, t, t * t]) * (size.min() / size)).T).Q


def _chance(explained: float, rest: float, freedom: int) -> float:
    """Return how often luck explains this much of a sum of squares: a two-sided t test."""
    from scipy.special import stdtr

    if freedom < 1 or explained <= 0:
        return 1.0
    return float(2 * stdtr(freedom, -math.sqrt(freedom * explained / rest))) if rest > 0 else 0


def _ranks(values: Array) -> Array:
    """Return ranks, with ties shared, less their mean and scaled to a length of 1."""
    _, which, counts = np.unique(values, return_inverse=True, return_counts=True)
    ranks = (np.cumsum(counts) - (counts + len(values)) / 2)[which]
    return np.asarray(ranks / (np.linalg.norm(ranks) or 1))


def _outlier(z: Array, line: Array, least: float) -> tuple[int, bool]:
    """Return the point whose removal lowers χ² most, and whether luck could not do that."""
    z = z - line @ (z @ line)
    leverage = line[:, 0] ** 2 + line[:, 1] ** 2
    drops = z * z / np.maximum(1 - leverage, 1e-9)
    i, n = int(drops.argmax()), len(z)
    chance = n * _chance(
        drops[i], z @ z - drops[i], n - 3
    )  # any of n points might have done it
    return i, chance < FALSE_ALARM and math.sqrt(drops[i]) > least


def _curve(z: Array, shapes: Array, uneven: bool) -> bool:
    """Tell whether a quadratic term explains more than luck would."""
    sizes, freedom = z @ shapes, len(z) - 3
    rest = z - shapes @ sizes
    noise = float(rest @ rest)
    if uneven:  # a few large errors can pass for a bend, so ask the points that carry it
        own = rest / np.maximum(1 - np.sum(shapes**2, axis=1), 1e-9)
        noise = max(noise, freedom * float(np.sum((shapes[:, 2] * own) ** 2)))
    return _chance(sizes[2] ** 2, noise, freedom) < FALSE_ALARM
