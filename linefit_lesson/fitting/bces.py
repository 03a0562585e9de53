"""A fit that allows real scatter about the line, by undoing the flattening of notebook 02."""

import math

import numpy as np
from numpy.typing import ArrayLike

from .fits import slope_along_an_axis
from .inputs import NanPolicy, with_errors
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
    u, v, du = x / m.x_unit - m.x, y / m.y_unit - m.y, sigma_x / m.x_unit
    terms = 1.0, u, v, u * u, u * v, du * du, rho * du * sigma_y / m.y_unit

    # The first column is the whole sample. Each of the others leaves out one group.
    group = 1 + groups(m.n)
    parts = np.array([np.bincount(group, np.broadcast_to(term, m.n)) for term in terms])
    sums = parts @ (1 - np.eye(parts.shape[1]))
    n, (u, v, uu, uv, noise, shared) = sums[0], sums[1:] / sums[0]
    xx, xy, f = uu - u * u, uv - u * v, (n - 1) / n
    spread, varies = xx - f * noise, xx > 1e-12 * uu  # the variance of the true x
    if spread[0] <= 1e-12 * xx[0]:
        raise NoTrueSpread("sigma_x is as large as the spread of x, so no true spread is left")
    with np.errstate(divide="ignore", invalid="ignore"):
        slopes = np.where(spread > 0, (xy - f * shared) / spread, math.inf)[varies]
        heights = (v[varies] - slopes * u[varies]) * m.y_unit
    slopes *= m.y_unit / m.x_unit
    means = m.x * m.x_unit, m.y * m.y_unit
    return from_left_out(float(slopes[0]), means, m.n, slopes[1:], heights[1:])
