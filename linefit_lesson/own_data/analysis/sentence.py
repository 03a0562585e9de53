"""Put an analysis into plain words: what was fitted, what came out, and how it was got."""

import math
from collections.abc import Iterator

import numpy as np

from ..wording import listed
from .findings import Findings
from .rounding import plus_minus, rounded, rounded_interval
from .verdicts import verdicts

ANY_SLOPE = -math.inf, math.inf


def sentences(result: Findings) -> Iterator[str]:
    """Yield the whole report."""
    yield _what_was_fitted(result)
    if not result.stated and np.any(result.readings.errors.x):
        yield "The error in x was not used, because no error in y was given."
    if "curve" in result.failed:
        yield _curve(result)
    elif not (result.stated or result.checks.scatter):
        yield _exact_line(result)
    elif math.isinf(result.slope_stderr):
        yield (
            f"The best slope is b = {_bare_slope(result)}, but it has no safe "
            "limits: it rests on one point, or errors hide the spread of x."
        )
    elif result.interval == ANY_SLOPE:
        yield f"The best slope is b = {_bare_slope(result)}, but the data allow any slope."
    else:
        yield _line(result)
        yield from _how_the_errors_were_got(result)
        yield _how_the_interval_was_got(result)
    yield from verdicts(result)


def method(result: Findings) -> str:
    """Return the name that other books have for the fit."""
    sigma_x, sigma_y, correlation = result.readings.errors
    varies = bool(np.ndim(sigma_x) or np.ndim(sigma_y))
    if result.measured:
        return "York's method" if varies or np.any(correlation) else "Deming regression"
    return "weighted least squares" if varies and result.stated else "ordinary least squares"


def _what_was_fitted(result: Findings) -> str:
    x_name, y_name = result.readings.names
    x = "x" if x_name == "x" else f"{x_name} (x)"
    y = "y" if y_name == "y" else f"{y_name} (y)"
    words = f"We fitted {y} against {x} for {result.fit.n:,} pairs"
    if result.readings.left_out:
        words += f" (leaving out {result.readings.left_out:,} with a missing value)"
    words += f" by {method(result)}"
    if not result.measured:
        words += ", taking x as recorded"
    if result.stated:
        words += f", with {_stated_errors(result)}"
    return f"{words}."


def _stated_errors(result: Findings) -> str:
    readings = result.readings
    constants, percentages, own = [], [], []
    for symbol, sigma, percent in zip(
        ("σx", "σy"), readings.errors, readings.percent, strict=False
    ):
        if percent:
            percentages.append(f"{symbol} = {percent:g}%")
        elif np.ndim(sigma):
            own.append(symbol)
        elif sigma or result.measured:
            constants.append(f"{symbol} = {sigma:.4g}")
    correlation = readings.errors.correlation
    if np.ndim(correlation):
        own.append("correlation ρ")
    elif correlation:
        constants.append(f"the correlation ρ = {correlation:.4g}")

    phrases = constants
    if percentages:
        phrases.append(f"{listed(percentages)} of each {readings.percent_of}")
    if own:
        phrases.append(f"each point's own {listed(own)}")
    return listed(phrases)


def _bare_slope(result: Findings, error: float = math.inf) -> str:
    rise = abs(result.fit.slope) * np.ptp(result.readings.x)
    is_only_rounding = rise <= 1e-12 * np.ptp(result.readings.y)
    return "0" if is_only_rounding else rounded(result.fit.slope, error)


def _curve(result: Findings) -> str:
    slope = _bare_slope(result, min(result.slope_stderr, abs(result.fit.slope)))
    return (
        f"The points follow a curve, so no one slope describes them: the line's {slope} is "
        "only an average over this range. Try a narrower range of x, or a transformation "
        "such as the logarithm."
    )


def _exact_line(result: Findings) -> str:
    y0 = result.fit.intercept
    if abs(y0) <= 1e-13 * abs(result.readings.y).max():  # It is made of rounding alone.
        y0 = 0
    slope = rounded(result.fit.slope, 0)
    return f"The slope is b = {slope} and the intercept is {rounded(y0, 0)}."


def _line(result: Findings) -> str:
    slope = plus_minus(result.fit.slope, result.slope_stderr)
    interval = rounded_interval(result.interval, result.slope_stderr)
    intercept = plus_minus(result.fit.intercept, result.intercept_errors.reported)
    return (
        f"The slope is b = {slope} (95% interval: {interval}) and the intercept is "
        f"{intercept}, where ± is one standard error."
    )


def _how_the_errors_were_got(result: Findings) -> Iterator[str]:
    slope, intercept = result.slope_errors, result.intercept_errors
    source = "the stated errors" if result.stated else "the scatter of the points"
    if slope.reported == slope.plain and intercept.reported == intercept.plain:
        yield f"Both come from {source}."
        return
    yield (
        f"The textbook values, from {source}, are ± {rounded(slope.plain, slope.plain)} "
        f"and ± {rounded(intercept.plain, intercept.plain)}."
    )
    if slope.widened_by == intercept.widened_by:
        yield f"Both were {_change(result, slope.widened_by)}."
    else:
        yield (
            f"The first was {_change(result, slope.widened_by)}, "
            f"and the second was {_change(result, intercept.widened_by)}."
        )


def _change(result: Findings, widened_by: str | None) -> str:
    if widened_by:
        return f"widened to allow for {widened_by}"
    if result.scale > 1:
        return f"multiplied by √(χ²/(N − 2)) = {result.scale:#.3g}".removesuffix(".")
    return "kept"


def _how_the_interval_was_got(result: Findings) -> str:
    own = result.own_interval
    if result.stated:
        words = "The interval holds the slopes that either the errors or the scatter allow"
    else:
        words = "The interval is Student's"
    new_ends = set(result.interval) - set(own)
    if not new_ends:
        return f"{words}."
    wider = [name for name, other in result.other_intervals.items() if new_ends & set(other)]
    before = rounded_interval(own, result.slope_stderr)
    return f"{words} ({before}), and is widened to allow for {listed(wider)}."
