"""The lines that might be right in place of the fit, when a check raises a doubt."""

import math
from typing import Any

import numpy as np

from ...fitting.bces import NoTrueSpread, fit_bces
from ...fitting.errors import Errors
from ...fitting.inputs import Array
from ...fitting.jackknife import jackknife
from ...fitting.result import LineFit
from ...fitting.york import YorkFit, fit_for, fit_york
from .checks import Checks

JACKKNIFE = "the jackknife"
REPEATS = "a jackknife that leaves out all the readings at one x together"
BCES = "the BCES fit"
WITHOUT_OUTLIERS = "the fit without outliers"


def other_lines(
    x: Array, y: Array, errors: Errors, fit: LineFit, checks: Checks
) -> dict[str, LineFit]:
    """Return the lines whose intervals the reported one must hold."""

    def refit(kept: Any) -> LineFit:
        return fit_for(x[kept], y[kept], errors.pick(kept))

    lines = {}
    if checks.failed and checks.scatter:
        lines[JACKKNIFE] = jackknife(fit, refit)
    if checks.repeats_may_share_errors:
        _, clusters = np.unique(x, return_inverse=True)
        lines[REPEATS] = jackknife(fit, refit, clusters)
    if checks.too_scattered and np.any(errors.x):
        # Understated errors and real scatter look alike, so allow for both.
        lines[BCES] = _bces(x, y, errors, fit)
    if checks.outliers:
        lines[WITHOUT_OUTLIERS] = _without(checks.outliers, x, y, errors, fit)
    return lines


def _bces(x: Array, y: Array, errors: Errors, fit: LineFit) -> LineFit:
    try:
        return fit_bces(
            x, y, sigma_x=errors.x, sigma_y=errors.y, correlation=errors.correlation
        )
    except NoTrueSpread:
        return _with_no_limits(fit)


def _without(outliers: list[int], x: Array, y: Array, errors: Errors, fit: LineFit) -> LineFit:
    rest = np.delete(np.arange(len(x)), outliers)
    x, y, errors = x[rest], y[rest], errors.pick(rest)
    try:
        if isinstance(fit, YorkFit):
            sigma_x, sigma_y, rho = errors
            line: LineFit = fit_york(x, y, sigma_x=sigma_x, sigma_y=sigma_y, correlation=rho)
        else:
            line = fit_for(x, y, errors)
    except ValueError:  # The other points have no line of their own.
        return _with_no_limits(fit)
    return line if math.isfinite(line.slope) else _with_no_limits(fit)


def _with_no_limits(fit: LineFit) -> LineFit:
    return LineFit(fit.slope, math.inf, fit.center, math.inf, fit.n, fit.n)
