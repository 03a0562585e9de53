"""York's fit, for errors that vary from point to point.

The sigmas are checked and the result is put together here; `search.py` finds the line.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from .allowed_slopes import allowed_slopes
from .errors import Errors
from .fits import fit_deming, fit_moments, slope_along_an_axis
from .inputs import Array, NanPolicy, with_errors
from .moments import moments, rounding
from .result import LineFit
from .search import Cloud
from .uncertainty import Interval, student_t


@dataclass(frozen=True, repr=False)
class YorkFit(LineFit):
    """A `LineFit` whose standard errors come from the stated sigmas, not the scatter.

    Its `slope_interval` takes the sigmas as correct. It needs the points, so a copy is kept.

    Attributes
    ----------
    reduced_chi_square : float
        χ²/(n − 2), which is near 1 if the sigmas explain the scatter.
    """

    reduced_chi_square: float
    _cloud: Cloud = field(compare=False)
    _slope_unit: float  # The cloud is scaled, and a slope of 1 in it is this slope.

    def slope_interval_or_scatter(self, level: float = 0.95) -> Interval:
        """Return the slopes that the stated errors allow, or that the scatter allows."""
        z = student_t(math.inf, level)
        t = student_t(self.n - 2, level)
        # Student's t is S·√((n − 2)/(χ² − S²)). Solved for S, its limit is this much of √χ².
        share = t / math.sqrt(self.n - 2 + t * t)
        reach = max(z, t * math.sqrt(self.reduced_chi_square))
        return self._allowed(reach, lambda chi_square: max(z, share * math.sqrt(chi_square)))

    def _interval(self, t: float) -> Interval:
        return self._allowed(t, lambda _: t)

    def _allowed(self, reach: float, limit: Callable[[float], float]) -> Interval:
        """Return the slopes at which |S| is within a limit, which may depend on χ²."""
        if math.isinf(self.slope):
            return super()._interval(reach)  # This refuses.

        def excess(angle: float) -> float:
            s, chi_square = self._cloud.test(angle)
            return abs(s) / limit(chi_square) - 1

        unit = self._slope_unit
        rising = self._cloud.rising_angles
        step = reach * self.slope_stderr / unit
        angles = np.concatenate([rising, -rising])
        low, high = allowed_slopes(self.slope / unit, step, excess, angles)
        return Interval(low * unit, high * unit)


def fit_york(
    x: ArrayLike,
    y: ArrayLike,
    *,
    sigma_x: ArrayLike,
    sigma_y: ArrayLike,
    correlation: ArrayLike = 0,
    nan_policy: NanPolicy = "raise",
) -> YorkFit:
    """Fit the line that minimizes χ² = Σ (y − y₀ − bx)² / (σy² + b²σx² − 2bρσxσy).

    Parameters
    ----------
    x, y, nan_policy
        As for `fit_ols`.
    sigma_x, sigma_y : array_like
        Standard deviations: one for each point, or one for all. Either of a
        point's two may be zero.
    correlation : array_like
        ρ, between a point's error in x and its error in y: one for each, or one for all.

    Examples
    --------
    >>> fit_york([1, 2, 3, 4], [7, 1, 8, 7], sigma_x=[0.1, 1, 1, 0.1], sigma_y=[3, 3, 0.1, 0.1])
    y = 1.209 + 1.458 x
    """
    x, y, sigma_x, sigma_y, rho = with_errors(x, y, sigma_x, sigma_y, correlation, nan_policy)
    errors = Errors(sigma_x, sigma_y, rho)
    sigma_x, sigma_y = np.full(len(x), sigma_x), np.full(len(x), sigma_y)
    larger = np.maximum(sigma_x, sigma_y)
    if not larger.all():
        i = larger.argmin()
        raise ValueError(f"sigma_x and sigma_y are both zero at the point ({x[i]}, {y[i]})")
    m = moments(x, y)
    along_axis = slope_along_an_axis(m)

    # Measure each variable from its mean, in units of its spread if both have one.
    x_mean, y_mean = m.x * m.x_unit, m.y * m.y_unit
    x_unit, y_unit = m.x_unit, m.y_unit
    if along_axis is None:
        x_unit *= math.sqrt(m.xx)
        y_unit *= math.sqrt(m.yy)
    x, y = (x - x_mean) / x_unit, (y - y_mean) / y_unit
    cloud = Cloud(x, y, Errors(sigma_x / x_unit, sigma_y / y_unit, rho))

    b: float | None
    if along_axis is None and not errors.are_simple():
        points_rounding = rounding(x_mean / x_unit, 1) + rounding(y_mean / y_unit, 1)
        b, score, center = cloud.search(points_rounding)
    else:
        b = along_axis
        if b is None:  # Equation 5.65 gives the slope, so there is no need to search.
            b = fit_moments(m, errors.x, errors.y).slope * x_unit / y_unit
        score, center = cloud.score(math.atan(b))
    chi_square = score / cloud.unit / cloud.unit

    center_stderr = slope_stderr = math.nan
    if math.isfinite(b) and m.n > 2:
        # York's standard errors are those of weighted least squares on the adjusted points.
        weights = cloud.errors.weights(b)
        true_x, true_y = cloud.errors.adjusted(x, y, center, b)
        total = float(weights.sum())
        center = float(weights @ true_x) / total, float(weights @ true_y) / total
        center_stderr = cloud.unit / math.sqrt(total)
        slope_stderr = cloud.unit / math.sqrt(weights @ (true_x - center[0]) ** 2)
    return YorkFit(
        slope=b * y_unit / x_unit,
        slope_stderr=slope_stderr * y_unit / x_unit,
        center=(x_mean + center[0] * x_unit, y_mean + center[1] * y_unit),
        center_stderr=center_stderr * y_unit,
        n=m.n,
        freedom=math.inf,
        reduced_chi_square=chi_square / (m.n - 2) if m.n > 2 else math.nan,
        _cloud=cloud,
        _slope_unit=y_unit / x_unit,
    )


def fit_for(x: Array, y: Array, errors: Errors) -> LineFit:
    """Return York's fit, or Deming's if the errors are constant and independent."""
    sigma_x, sigma_y, rho = errors
    if errors.are_simple():
        return fit_deming(x, y, sigma_x=sigma_x, sigma_y=sigma_y)
    return fit_york(x, y, sigma_x=sigma_x, sigma_y=sigma_y, correlation=rho)
