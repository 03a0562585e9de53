"""The checks of the model, made on the residuals."""

import math
from dataclasses import dataclass, field

import numpy as np

from ...fitting.errors import Errors, residuals
from ...fitting.inputs import Array
from ...fitting.moments import rounding
from ...fitting.result import LineFit
from ...fitting.york import fit_for
from . import significance
from .significance import Residuals

# A check fails if its p-value is below its limit, which is how often good data fail it.
LIMITS = {"scatter": 0.05, "funnel": 0.01, "curve": 0.01, "outlier": 0.01, "repeats": 0.01}
POOLING_LIMIT = 0.25  # Below this p-value, repeats are not trusted to be independent.
MOST_LEVERAGE = 0.99  # A point with more has no residual to check.
MOST_OUTLIERS = 3


@dataclass
class Checks:
    """What the residuals show. A check that could not be made has no p-value."""

    true_x: Array  # A residual holds its x's error, so against the readings a good fit tilts.
    residuals: Array  # Each is divided by its predicted size.
    scatter: (
        float  # This is near 1 if the errors explain the residuals, and 0 if there are none.
    )
    p_values: dict[str, float] = field(default_factory=dict)
    trend: float = 0.0  # This is Spearman's correlation of the residuals' size with x.
    outliers: list[int] = field(default_factory=list)
    leverage: float = 0.0  # This is the largest, and it is that of the point called `pivot`.
    pivot: int = 0

    @property
    def failed(self) -> tuple[str, ...]:
        names = [name for name in LIMITS if self.p_values.get(name, 1) < LIMITS[name]]
        if self.leverage > MOST_LEVERAGE:
            names.append("leverage")
        return tuple(names)

    @property
    def too_scattered(self) -> bool:
        """Whether the points scatter more than their errors allow."""
        return "scatter" in self.failed and self.scatter > 1

    @property
    def repeats_may_share_errors(self) -> bool:
        return self.p_values.get("repeats", 1) < POOLING_LIMIT


def check(
    x: Array, y: Array, fit: LineFit, errors: Errors, stated: bool = True, is_set: bool = False
) -> Checks:
    """Judge a fit's residuals. Unless the errors were `stated`, their size is not judged."""
    found, unit = _residuals(x, y, fit, errors)
    freedom = fit.n - 2
    scatter = unit * math.sqrt(found.z @ found.z / freedom)
    checks = Checks(found.x, unit * found.z, scatter)
    if stated:
        chi_square = freedom * min(scatter, 1e9) ** 2
        checks.p_values["scatter"] = significance.scatter_test(chi_square, freedom)
    if not scatter:
        return checks

    leverages = significance.leverages(found)
    checks.pivot = int(leverages.argmax())
    checks.leverage = float(leverages[checks.pivot])
    # Coarse readings can all lie on a line but one. That one is no outlier, within its error.
    _check_outliers(checks, found, least=2 / unit if stated else 0)
    if checks.outliers:  # They may have swung the line, so judge the others without them.
        found = _without(checks.outliers, x, y, errors) or found
    if is_set:
        _check_repeats(checks, found)
    if len(found.z) > 5:
        checks.trend, checks.p_values["funnel"] = significance.funnel_test(found)
    if _has_three_values(np.delete(x, checks.outliers) if checks.outliers else x):
        _check_curve(checks, found)
    return checks


def _residuals(x: Array, y: Array, fit: LineFit, errors: Errors) -> tuple[Residuals, float]:
    """Return the residuals, in a unit in which no square overflows, and that unit."""
    b = fit.slope
    vertical = residuals(x, y, fit.center, b)
    sigma = np.broadcast_to(errors.residual_sigma(b), len(x))
    only_rounding = _rounding(y) + abs(b) * _rounding(x)
    if abs(vertical).max() <= only_rounding:
        return Residuals(x, np.zeros(len(x)), sigma), 0.0
    if not sigma.all():
        raise ValueError("the best line is horizontal, so some points have no error left")
    z = vertical / sigma
    unit = float(abs(z).max())
    true_x, _ = errors.adjusted(x, y, fit.center, b)
    return Residuals(true_x, z / unit, sigma), unit


def _rounding(values: Array) -> float:
    low, high = float(values.min()), float(values.max())
    return rounding(max(-low, high), high - low)


def _check_outliers(checks: Checks, found: Residuals, least: float) -> None:
    """Name every suspect up to the last that fails its share of the limit."""
    n = len(found.z)
    if n < 4:
        return
    count = max(1, min(MOST_OUTLIERS, (n - 4) // 2))
    suspects = significance.suspects(found, count)
    p_values = [min(1.0, count * s.p_value) if s.z > least else 1.0 for s in suspects]
    checks.p_values["outlier"] = min(p_values, default=1.0)
    for i, p_value in enumerate(p_values, 1):
        if p_value < LIMITS["outlier"]:
            checks.outliers = [suspect.point for suspect in suspects[:i] if suspect.z > least]


def _without(outliers: list[int], x: Array, y: Array, errors: Errors) -> Residuals | None:
    """Return the other points' residuals about their own line, if they have one."""
    rest = np.delete(np.arange(len(x)), outliers)
    try:
        fit = fit_for(x[rest], y[rest], errors.pick(rest))
        if math.isinf(fit.slope):
            return None
        found, _ = _residuals(x[rest], y[rest], fit, errors.pick(rest))
    except ValueError:
        return None
    return found


def _check_repeats(checks: Checks, found: Residuals) -> None:
    means = significance.means_of_repeats(found)
    if 3 <= len(means.x) < len(found.x) and found.z.any():
        checks.p_values["repeats"] = significance.lack_of_fit_test(found, means)


def _check_curve(checks: Checks, found: Residuals) -> None:
    uneven = "funnel" in checks.failed or "outlier" in checks.failed
    if checks.repeats_may_share_errors:  # Then each value of x counts only once.
        found = significance.means_of_repeats(found)
    if len(found.z) > 3:
        checks.p_values["curve"] = significance.curve_test(found, uneven)


def _has_three_values(x: Array) -> bool:
    """Two values of x can show no bend."""
    return bool(((x.min() < x) & (x < x.max())).any())
