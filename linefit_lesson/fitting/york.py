"""York's fit, for errors that vary from point to point.

The sigmas are checked and the result is put together here; `search.py` finds the line.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .fits import slope_along_an_axis
from .inputs import Array, NanPolicy, as_floats, one_sigma, paired, require_finite
from .moments import moments, rounding
from .result import LineFit
from .search import Cloud
from .uncertainty import Interval


@dataclass(frozen=True, repr=False)
class YorkFit(LineFit):
    """A `LineFit` whose standard errors come from the stated sigmas, not the scatter.

    Its `slope_interval` is b ± z·se(b), with z from the normal distribution. That
    takes the sigmas as correct, and as small beside the spread of the points.

    Attributes
    ----------
    reduced_chi_square : float
        χ²/(n − 2), which is near 1 if the sigmas explain the scatter.
    """

    reduced_chi_square: float

    def slope_interval(self, level: float = 0.95) -> Interval:
        """Return b ± z·se(b)."""
        if math.isinf(self.slope):
            raise ValueError(f"the line is vertical, {self}, so its slope has no interval")
        return super().slope_interval(level)

    def _quantile(self, probability: float) -> float:
        from scipy.special import ndtri

        return float(ndtri(probability))


def fit_york(
    x: ArrayLike,
    y: ArrayLike,
    *,
    sigma_x: ArrayLike,
    sigma_y: ArrayLike,
    nan_policy: NanPolicy = "raise",
) -> YorkFit:
    """Fit the line that minimizes χ² = Σ (y − y₀ − bx)² / (σy² + b²σx²).

    Parameters
    ----------
    x, y, nan_policy
        As for `fit_ols`.
    sigma_x, sigma_y : array_like
        Standard deviations: one for each point, or one for all. Either of a
        point's two may be zero.

    Examples
    --------
    >>> fit_york([1, 2, 3, 4], [7, 1, 8, 7], sigma_x=[0.1, 1, 1, 0.1], sigma_y=[3, 3, 0.1, 0.1])
    y = 1.209 + 1.458 x
    """
    x, y, sigma_x, sigma_y = _checked(x, y, sigma_x, sigma_y, nan_policy)
    m = moments(x, y)
    along_axis = slope_along_an_axis(m)

    # Measure each variable from its mean, in units of its spread.
    x_mean, y_mean = m.x * m.x_unit, m.y * m.y_unit
    x_unit = m.x_unit * (math.sqrt(m.xx) if along_axis is None else 1)
    y_unit = m.y_unit * (math.sqrt(m.yy) if along_axis is None else 1)
    cloud = Cloud(
        (x - x_mean) / x_unit, (y - y_mean) / y_unit, sigma_x / x_unit, sigma_y / y_unit
    )
    blur = rounding(x_mean / x_unit, 1) + rounding(y_mean / y_unit, 1)
    b = cloud.best_slope(blur) if along_axis is None else along_axis

    (x_center, y_center), height_stderr, slope_stderr, chi_square = cloud.describe(b)
    if m.n == 2:
        height_stderr = slope_stderr = chi_square = math.nan
    return YorkFit(
        b * y_unit / x_unit,
        m.n,
        (x_mean + x_center * x_unit, y_mean + y_center * y_unit),
        height_stderr * y_unit,
        (slope_stderr * y_unit / x_unit, 0.0),
        chi_square / max(m.n - 2, 1),
    )


def _checked(
    x: ArrayLike, y: ArrayLike, sigma_x: ArrayLike, sigma_y: ArrayLike, nan_policy: NanPolicy
) -> list[Array]:
    sigmas = {"sigma_x": sigma_x, "sigma_y": sigma_y}
    for name, given in sigmas.items():
        sigma = as_floats(name, given)
        if sigma.ndim == 0:
            sigmas[name] = np.full(as_floats("x", x).shape, one_sigma(name, float(sigma)))
    arrays = paired(nan_policy, x=x, y=y, **sigmas)
    x, y = arrays[:2]
    for name, sigma in zip(sigmas, arrays[2:], strict=True):
        require_finite(name, sigma)
        if sigma[i := sigma.argmin()] < 0:
            raise ValueError(f"{name} is negative at the point ({x[i]}, {y[i]})")
    errors = np.maximum(arrays[2], arrays[3])
    if errors[i := errors.argmin()] == 0:
        raise ValueError(f"sigma_x and sigma_y are both zero at the point ({x[i]}, {y[i]})")
    return arrays
