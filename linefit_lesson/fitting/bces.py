"""A fit that allows real scatter about the line, by undoing the flattening of notebook 02."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .fits import slope_along_an_axis
from .inputs import Array, NanPolicy, with_errors
from .jackknife import from_left_out, groups
from .moments import moments
from .result import LineFit


class NoTrueSpread(ValueError):
    """The errors in x account for all of its spread."""


def fit_bces(
    x: ArrayLike,
    y: ArrayLike,
    *,
    sigma_x: ArrayLike,
    sigma_y: ArrayLike = 0,
    correlation: ArrayLike = 0,
    nan_policy: NanPolicy = "raise",
) -> LineFit:
    """Fit y on x, less what the errors add to the moments: Akritas and Bershady's BCES(Y|X).

    The true points may scatter in y by any amount. Standard errors are the jackknife's.

    Parameters
    ----------
    x, y, nan_policy
        As for `fit_ols`.
    sigma_x, sigma_y, correlation : array_like
        As for `fit_york`. Here the size of sigma_x counts, and sigma_y matters only
        if the errors are correlated.

    Examples
    --------
    >>> fit_bces([0, 1, 2, 3], [1, 2, 2, 4], sigma_x=0.5)
    y = 0.6618 + 1.059 x
    """
    x, y, sigma_x, sigma_y, rho = with_errors(x, y, sigma_x, sigma_y, correlation, nan_policy)
    if np.any(rho) and not np.any(sigma_y):
        raise ValueError("a correlation needs sigma_y, to say how large the shared error is")
    m = moments(x, y)
    if slope_along_an_axis(m) == math.inf:
        raise ValueError(f"the points lie on the vertical line x = {x[0]:.12g}, with no slope")

    # Measure from the means, in the moments' units.
    u = x / m.x_unit - m.x
    v = y / m.y_unit - m.y
    sigma_u = sigma_x / m.x_unit
    error_covariances = rho * sigma_u * sigma_y / m.y_unit
    slopes, heights = _lines(u, v, sigma_u * sigma_u, error_covariances)

    slopes *= m.y_unit / m.x_unit
    heights *= m.y_unit
    means = m.x * m.x_unit, m.y * m.y_unit
    return from_left_out(float(slopes[0]), means, m.n, slopes[1:], heights[1:])


def _lines(
    x: Array, y: Array, error_variances: Any, error_covariances: Any
) -> tuple[Array, Array]:
    """Return slopes and intercepts: of all the points, and then with each group left out."""
    terms = [1.0, x, y, x * x, x * y, error_variances, error_covariances]
    n, *sums = _sums_less_each_group(terms, len(x))
    x_mean, y_mean, x_square, product, error_variance, error_covariance = sums / n
    xx = x_square - x_mean * x_mean
    xy = product - x_mean * y_mean

    # Measuring from the sample's own mean hides one part in n of what the errors add.
    seen = (n - 1) / n
    true_xx = xx - seen * error_variance
    true_xy = xy - seen * error_covariance
    if true_xx[0] <= 1e-12 * xx[0]:
        raise NoTrueSpread("sigma_x is as large as the spread of x, so no true spread is left")

    x_varies = xx > 1e-12 * x_square  # Leaving out a group may leave only one value of x.
    with np.errstate(divide="ignore", invalid="ignore"):
        slopes = np.where(true_xx > 0, true_xy / true_xx, math.inf)
        intercepts = y_mean - slopes * x_mean
    return slopes[x_varies], intercepts[x_varies]


def _sums_less_each_group(terms: list[Any], n: int) -> Array:
    """Return a row for each term: its whole sum, and then its sum without each group."""
    group = 1 + groups(n)  # No point is in group 0, so the first sum leaves nothing out.
    by_group = np.array([np.bincount(group, np.broadcast_to(term, n)) for term in terms])
    all_but_one = 1 - np.eye(by_group.shape[1])
    return np.asarray(by_group @ all_but_one)
