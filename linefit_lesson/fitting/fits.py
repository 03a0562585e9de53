"""Three fits that are one computation: equation 5.65, with an error for each variable."""

import math

from numpy.typing import ArrayLike

from .inputs import NanPolicy, one_sigma, paired, require_same_unit
from .moments import Moments, moments, rounding
from .result import DemingFit, LineFit
from .uncertainty import height_stderr, slope_stderr_parts

ROUND_CLOUD = "the cloud is round: every direction fits alike, so there is no best line"


def fit_ols(x: ArrayLike, y: ArrayLike, *, nan_policy: NanPolicy = "raise") -> LineFit:
    """Fit y on x by ordinary least squares: vertical distances, equation 21.52.

    Parameters
    ----------
    x, y : array_like
        The points, paired by position. A masked entry leaves its point out.
    nan_policy : {"raise", "omit"}
        Whether a NaN is an error, or leaves its point out.

    Examples
    --------
    >>> fit_ols([0, 1, 2, 3], [1, 2, 2, 4])
    y = 0.9 + 0.9 x
    """
    fit = fit_moments(moments(*paired(nan_policy, x=x, y=y)), 0.0, 1.0)
    if math.isinf(fit.slope):
        raise ValueError(f"the points lie on the vertical line {fit}, so y on x has no slope")
    return fit


def fit_orthogonal(x: ArrayLike, y: ArrayLike, *, nan_policy: NanPolicy = "raise") -> LineFit:
    """Fit the line of least perpendicular distance, equations 5.58 to 5.73.

    Parameters
    ----------
    x, y, nan_policy
        As for `fit_ols`.

    Examples
    --------
    >>> fit_orthogonal([0, 1, 2, 3], [1, 2, 2, 4])
    y = 0.7911 + 0.9726 x
    """
    return fit_moments(moments(*paired(nan_policy, x=x, y=y)), 1.0, 1.0)


def fit_deming(
    x: ArrayLike,
    y: ArrayLike,
    *,
    sigma_x: float,
    sigma_y: float,
    nan_policy: NanPolicy = "raise",
) -> LineFit:
    """Fit a line when x and y have constant but different errors: exercise 5.2.

    Parameters
    ----------
    x, y, nan_policy
        As for `fit_ols`.
    sigma_x, sigma_y : float
        Standard deviations of the errors. Only their ratio matters; one may be zero.

    Examples
    --------
    >>> fit_deming([0, 1, 2, 3], [1, 2, 2, 4], sigma_x=0.2, sigma_y=0.5)
    y = 0.8728 + 0.9182 x
    """
    require_same_unit("x", x, sigma_x)
    require_same_unit("y", y, sigma_y)
    sigma_x, sigma_y = one_sigma("sigma_x", sigma_x), one_sigma("sigma_y", sigma_y)
    if sigma_x == sigma_y == 0:
        raise ValueError("sigma_x and sigma_y are both zero; at least one must be positive")
    return fit_moments(moments(*paired(nan_policy, x=x, y=y)), sigma_x, sigma_y)


def best_slope(xx: float, xy: float, yy: float, sigma_x: float, sigma_y: float) -> float:
    """Return the root of equation 5.65 that minimizes chi-square.

    xx, xy and yy are the means of x′², x′y′ and y′². To see 5.65 itself, read
    both sigmas as 1.
    """
    excess = sigma_y**2 * xx - sigma_x**2 * yy
    gap = math.hypot(excess, 2 * sigma_x * sigma_y * xy)
    # Two forms of one root: each adds like signs, so neither cancels.
    if excess > 0:
        return 2 * sigma_y**2 * xy / (excess + gap)
    return (gap - excess) / (2 * sigma_x**2 * xy) if xy else math.inf


def slope_along_an_axis(m: Moments) -> float | None:
    """Return inf if x never varies, 0 if y never does, and None if both do."""
    x_varies = math.sqrt(m.xx) > rounding(m.x, 0)
    y_varies = math.sqrt(m.yy) > rounding(m.y, 0)
    if not x_varies and not y_varies:
        raise ValueError("the points coincide, so every line through them fits alike")
    if not x_varies:
        return math.inf
    if not y_varies:
        return 0.0
    return None


def _slope(m: Moments, sigma_x: float, sigma_y: float) -> float:
    """Return `best_slope`, unless it would be made of rounding errors alone."""
    slope = slope_along_an_axis(m)
    if slope is not None:
        return slope
    width, height = math.sqrt(m.xx), math.sqrt(m.yy)
    x_rounding, y_rounding = rounding(m.x, width), rounding(m.y, height)
    uncorrelated = abs(m.xy) <= x_rounding * height + y_rounding * width
    if sigma_x and uncorrelated:
        taller_by = sigma_x * height - sigma_y * width
        if abs(taller_by) <= sigma_x * y_rounding + sigma_y * x_rounding:
            raise ValueError(ROUND_CLOUD)
        if taller_by > 0:
            return math.inf
    return best_slope(m.xx, m.xy, m.yy, sigma_x, sigma_y)


def fit_moments(m: Moments, sigma_x: float, sigma_y: float) -> LineFit:
    """Return the line, with its uncertainty, for a cloud with these moments and errors."""
    slope_unit = m.y_unit / m.x_unit
    if not 0 < slope_unit < math.inf:
        raise ValueError("x and y differ so much in size that no float can hold the slope")
    # Only the ratio of the errors matters, so call the larger one 1.
    ratio = sigma_y / sigma_x / slope_unit if sigma_x else math.inf
    sigma_x, sigma_y = (1 / ratio, 1.0) if ratio > 1 else (1.0, ratio)

    b = _slope(m, sigma_x, sigma_y)
    from_y, from_x = slope_stderr_parts(m, sigma_x, sigma_y)
    stderr = math.nan if math.isinf(b) else from_y + b * (b * from_x)
    return DemingFit(
        slope=b * slope_unit,
        slope_stderr=stderr * slope_unit,
        center=(m.x * m.x_unit, m.y * m.y_unit),  # Equation 5.73: the means are on it.
        center_stderr=height_stderr(m, b) * m.y_unit,
        n=m.n,
        freedom=m.n - 2,
        stderr_parts=(from_y * slope_unit, from_x / slope_unit),
    )
