"""Choose the fit that the errors call for, and the other lines that its interval must allow."""

import math
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from ...fitting.bces import NoTrueSpread, fit_bces
from ...fitting.errors import Errors
from ...fitting.fits import fit_ols
from ...fitting.inputs import Array
from ...fitting.jackknife import jackknife
from ...fitting.result import LineFit
from ...fitting.york import fit_for
from .checks import Checks, check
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
    x, y, errors = readings[:3]
    stated = measured or bool(np.any(errors.y))
    _refuse_the_impossible(readings, measured, stated)

    assumed = _assumed(readings, measured) if stated else Errors(0.0, 1.0)
    fit = fit_for(x, y, assumed)
    if math.isinf(fit.slope):
        raise ValueError(f"the best line is vertical, {fit}, so it has no slope")
    if stated and readings.percent[0] != readings.percent[1]:
        # A reading that is low by chance gets a small error, and so too much weight. Equal
        # percentages pull both ways, and cancel. Others are better taken of the fitted values.
        true_x, true_y = np.maximum(
            np.abs(assumed.adjusted(x, y, fit.center, fit.slope)), np.abs([x, y]) / 2
        )
        fairer = readings.with_percentages(true_x, true_y, "fitted value")
        fairer_errors = _assumed(fairer, measured)
        again = fit_for(x, y, fairer_errors)
        if abs(again.slope - fit.slope) > SHIFT_THAT_MATTERS * fit.slope_stderr:
            readings, assumed, fit = fairer, fairer_errors, again
    checks = check(x, y, fit, assumed, stated)
    return Analysis(
        readings, measured, stated, fit, checks, _others(x, y, assumed, fit, checks)
    )


def _refuse_the_impossible(readings: Readings, measured: bool, stated: bool) -> None:
    x, y, errors = readings[:3]
    if not measured and np.any(errors.correlation):
        raise ValueError("a correlation is between two readings, so x must be measured")
    exact = (errors.x + errors.y == 0) & np.full(len(x), stated)
    if exact[i := exact.argmax()]:
        why = "the errors in x and y are both zero"
        if any(readings.percent):
            why = "a percentage of a reading of 0 is no error at all; give a column of errors"
        raise ValueError(f"at the point ({x[i]:g}, {y[i]:g}), {why}")


def _assumed(readings: Readings, measured: bool) -> Errors:
    """Return the errors as the fit should see them. A dial's error shows up only in y."""
    x, y, errors = readings[:3]
    return errors if measured else Errors(0.0, errors.residual_sigma(fit_ols(x, y).slope))


def _others(
    x: Array, y: Array, assumed: Errors, fit: LineFit, checks: Checks
) -> dict[str, LineFit]:
    """Return the lines that might be right in place of this one."""
    others = {}
    if checks.failed and checks.scatter:
        others["jackknife"] = jackknife(fit, lambda k: fit_for(x[k], y[k], assumed.pick(k)))
    if checks.too_scattered and np.any(assumed.x):
        # Understated errors and real scatter look alike, so allow for both.
        try:
            others["BCES"] = fit_bces(
                x, y, sigma_x=assumed.x, sigma_y=assumed.y, correlation=assumed.correlation
            )
        except NoTrueSpread:
            others["BCES"] = LineFit(fit.slope, math.inf, fit.center, math.inf, fit.n, fit.n)
    return others
