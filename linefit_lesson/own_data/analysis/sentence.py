"""Put an analysis into plain words."""

import math
from collections.abc import Iterator

import numpy as np

from ...fitting.york import YorkFit
from .findings import Findings
from .rounding import plus_minus, rounded

ANY_SLOPE = -math.inf, math.inf


def sentences(result: Findings) -> Iterator[str]:
    """Yield what was fitted, what came out, and what the checks found."""
    readings, n = result.readings, result.fit.n
    x, y = (
        k if k == axis else f"{k} ({axis})"
        for k, axis in zip(readings.names, "xy", strict=True)
    )
    lost = readings.left_out
    gaps = f" (leaving out {lost:,} with a missing value)" if lost else ""
    yield f"We fitted {y} against {x} for {n:,} pairs{gaps} by {_method(result)}."
    yield _line(result)
    yield from _checks(result)
    unchanged = result.fit.slope_interval(0.95), ANY_SLOPE
    if "curve" not in result.failed and result.interval not in unchanged:
        yield "The interval is widened to allow for this."


def _method(result: Findings) -> str:
    readings, varies = result.readings, isinstance(result.fit, YorkFit)
    if result.measured:
        method = "York's method" if varies else "Deming regression"
    else:
        method = f"{'weighted' if varies else 'ordinary'} least squares, taking x as recorded"
    plain, shares, own = [], [], []
    for symbol, error, percent in zip(
        ("σx", "σy", "the correlation ρ"), readings.errors, (*readings.percent, 0), strict=True
    ):
        if percent:
            shares.append(f"{symbol} = {percent:g}%")
        elif np.ndim(error):
            own.append(symbol.removeprefix("the "))
        elif error or (result.measured and symbol[0] == "σ"):
            plain.append(f"{symbol} = {error:.4g}")
    plain += [f"{_listed(shares)} of each {readings.percent_of}"] if shares else []
    plain += [f"each point's own {_listed(own)}"] if own else []
    return f"{method}, with {_listed(plain)}" if result.stated else method


def _listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def _line(result: Findings) -> str:
    b, stderr = result.fit.slope, result.slope_stderr
    y0, y0_stderr = map(float, result.predict(0))
    if "curve" in result.failed:
        return (
            "The points follow a curve, so no one slope describes them: the line's "
            f"{rounded(b, stderr)} is only an average over this range. Try a narrower range "
            "of x, or a transformation such as the logarithm."
        )
    if not result.checks.scatter and not isinstance(result.fit, YorkFit):
        y0 = y0 if abs(y0) > 1e-13 * abs(result.readings.y).max() else 0  # rounding alone
        return f"The slope is b = {rounded(b, 0)} and the intercept is {rounded(y0, 0)}."
    if result.interval == ANY_SLOPE:
        why = "the data allow any slope"
        if result.fit.slope_interval(0.95) != ANY_SLOPE:
            why = "it has no safe limits: it rests on one point, or errors hide the spread of x"
        return f"The best slope is b = {rounded(b, math.inf)}, but {why}."
    interval = result.interval.written(lambda end: rounded(end, stderr))
    return (
        f"The slope is b = {plus_minus(b, stderr)} (95% interval: {interval}) and the "
        f"intercept is {plus_minus(y0, y0_stderr)}, where ± is one standard error."
    )


def _checks(result: Findings) -> Iterator[str]:
    checks, failed, (x, y, *_) = result.checks, result.failed, result.readings
    times = rounded(checks.scatter, checks.scatter / 10)
    if not checks.scatter:
        yield "The points show no scatter at all: y may be calculated, or read too coarsely."
    elif not result.stated:
        yield "No error in y was given, so the size of the scatter was not checked."
    elif "scatter" not in failed:
        yield f"The errors explain the scatter, which is {times} times what they predict."
    elif checks.scatter < 1:
        yield (
            f"The scatter is only {times} times what the errors predict: check that they are "
            "standard deviations and not limits"
            f"{', and that x and y share no error' * result.measured}."
        )
    else:
        cure = (
            ": they are too small, or there is real scatter about the line. Repeat some "
            "readings to tell which"
        ) + ", and use fit_bces if it is real" * ("BCES" in result.others)
        explained = len(failed) > 1  # by the trouble that is named beside it
        yield f"The scatter is {times} times what the errors predict{cure * (not explained)}."
    if "funnel" in failed:
        cure = "try errors as percentages, or an error for each point"
        if any(map(np.ndim, result.readings.errors[:2])):
            cure = "check them by repeating a reading at each end of the range"
        yield (
            f"The residuals {'widen' if checks.trend > 0 else 'narrow'} like a funnel as x "
            f"rises, which the errors do not allow for: {cure}."
        )
    if "outlier" in failed:
        yield (
            f"The point ({x[checks.wildest]:.12g}, {y[checks.wildest]:.12g}) is an outlier: "
            "check that reading, and report the fit with and without it."
        )
    if checks.scatter and not failed:
        few = ", though with so few points these checks are weak" * (len(x) < 20)
        none = f"The residuals show no funnel, curve or outlier{few}."
        yield none if len(x) > 5 else "There are too few points to judge the residuals' shape."
