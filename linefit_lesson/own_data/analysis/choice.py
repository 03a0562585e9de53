"""Choose the fit that the errors call for."""

import math
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from ...fitting.errors import Errors
from ...fitting.fits import fit_ols
from ...fitting.result import LineFit
from ...fitting.york import fit_york
from .checks import check
from .other_lines import other_lines
from .readings import Readings, Stated, gather
from .result import Analysis

# A bias of this many standard errors takes a 95% interval down to 94%.
SHIFT_THAT_MATTERS = 0.25


def analyze(
    x: ArrayLike,
    y: ArrayLike,
    *,
    sigma_x: Stated = None,
    sigma_y: Stated = None,
    correlation: ArrayLike = 0,
    x_was: Literal["measured", "set"] = "measured",
    names: tuple[str, str] = ("x", "y"),
) -> Analysis:
    """Fit the line that these errors call for, check it, and report an interval that holds.

    Parameters
    ----------
    x, y : array_like
        The readings. A pair with a NaN, in it or in its errors, is left out and counted.
    sigma_x, sigma_y : float, array_like or str
        Standard deviations: one for all, one for each, or a percentage of each reading.
        If x was set they may be omitted, and sigma_x is how far the true x strays from it.
    correlation : float or array_like
        Between a point's error in x and its error in y.
    x_was : {"measured", "set"}
        Say "set" also to predict y from new readings of x, taken like these.
    names : (str, str)
        What the sentence and the figure call x and y.

    Examples
    --------
    >>> result = analyze([1, 2, 3, 4, 5], [2.1, 3.9, 6.2, 7.8, 10.1], sigma_x=0.1, sigma_y=0.1)
    >>> result.interval, result.failed
    (1.817 ≤ b ≤ 2.201, ())
    """
    if x_was not in ("measured", "set"):
        raise ValueError(f'x_was must be "measured" or "set", not {x_was!r}')
    if isinstance(names, str) or len(names) != 2:
        raise ValueError(f'names must be a pair, like ("load", "stretch"), not {names!r}')
    measured = x_was == "measured"
    if measured and (sigma_x is None or sigma_y is None):
        raise ValueError("give the errors in both x and y, or say that x was set")
    readings = gather(x, y, sigma_x, sigma_y, correlation, (str(names[0]), str(names[1])))
    x, y = readings.x, readings.y
    stated = measured or bool(np.any(readings.errors.y))
    if not measured and np.any(readings.errors.correlation):
        raise ValueError("a correlation is between two readings, so x must be measured")

    if stated:
        _require_an_error_at_each_point(readings)
        readings, fit = _fit_with_fair_percentages(readings, measured)
        errors = _as_the_fit_sees_them(readings, measured)
    else:
        fit = fit_ols(x, y)
        errors = Errors(0.0, 1.0)
    checks = check(x, y, fit, errors, stated, is_set=not measured)
    return Analysis(readings, measured, fit, checks, other_lines(x, y, errors, fit, checks))


def _require_an_error_at_each_point(readings: Readings) -> None:
    has_none = np.broadcast_to(readings.errors.x + readings.errors.y == 0, len(readings.x))
    if not has_none.any():
        return
    why = "the errors in x and y are both zero"
    if any(readings.percent):
        why = "a percentage of a reading of 0 is no error at all; give a column of errors"
    i = has_none.argmax()
    raise ValueError(f"at the point ({readings.x[i]:g}, {readings.y[i]:g}), {why}")


def _as_the_fit_sees_them(readings: Readings, measured: bool) -> Errors:
    """Return the errors. If x was set, its error shows up only in y."""
    if measured:
        return readings.errors
    return Errors(0.0, readings.errors.residual_sigma(fit_ols(readings.x, readings.y).slope))


def _fit(readings: Readings, measured: bool) -> LineFit:
    """Return York's fit. With constant errors it is Deming's, and with x set it is y on x."""
    sigma_x, sigma_y, rho = _as_the_fit_sees_them(readings, measured)
    fit = fit_york(readings.x, readings.y, sigma_x=sigma_x, sigma_y=sigma_y, correlation=rho)
    if math.isinf(fit.slope):
        raise ValueError(f"the best line is vertical, {fit}, so it has no slope")
    return fit


def _fit_with_fair_percentages(readings: Readings, measured: bool) -> tuple[Readings, LineFit]:
    """Fit, and if percentages of the readings bias the slope, take them of the fitted values.

    A reading that is low by chance gets a small error, and so too much weight. Equal
    percentages in x and y pull both ways, and cancel.
    """
    fit = _fit(readings, measured)
    x_percent, y_percent = readings.percent
    if x_percent == y_percent:
        return readings, fit
    errors = _as_the_fit_sees_them(readings, measured)
    fitted_x, fitted_y = errors.adjusted(readings.x, readings.y, fit.center, fit.slope)
    # Where the line crosses zero, a fitted value would give a reading almost no error.
    fairer = readings.with_percentages(
        np.maximum(abs(fitted_x), abs(readings.x) / 2),
        np.maximum(abs(fitted_y), abs(readings.y) / 2),
        "fitted value",
    )
    again = _fit(fairer, measured)
    if abs(again.slope - fit.slope) > SHIFT_THAT_MATTERS * fit.slope_stderr:
        return fairer, again
    return readings, fit
