"""Say what the checks found. Nothing is claimed that was not tested."""

from collections.abc import Iterator

import numpy as np

from ..wording import listed
from .findings import Findings
from .other_lines import BCES, WITHOUT_OUTLIERS
from .rounding import rounded


def verdicts(result: Findings) -> Iterator[str]:
    """Yield a sentence on the scatter, one for each doubt, and one on the other checks."""
    yield _scatter(result)
    if "funnel" in result.failed:
        yield _funnel(result)
    if "outlier" in result.failed:
        yield _outliers(result)
    if result.checks.repeats_may_share_errors:
        yield _repeats(result)
    if "leverage" in result.failed:
        yield _leverage(result)
    if result.checks.scatter and not result.failed:
        yield _all_clear(result)


def _scatter(result: Findings) -> str:
    scatter = result.checks.scatter
    times = rounded(scatter, scatter / 10)
    if not scatter:
        return "The points show no scatter at all: y may be calculated, or read too coarsely."
    if not result.stated:
        return "No error in y was given, so the size of the scatter was not checked."
    if "scatter" not in result.failed:
        return f"The scatter is {times} times what the errors predict, which chance allows."
    if scatter < 1:
        words = (
            f"The scatter is only {times} times what the errors predict: check that they are "
            "standard deviations and not limits"
        )
        return f"{words}, and that x and y share no error." if result.measured else f"{words}."

    words = f"The scatter is {times} times what the errors predict"
    has_a_likely_cause = set(result.failed) - {"scatter", "leverage"}
    if has_a_likely_cause:  # The next sentence names it.
        return f"{words}."
    words += (
        ": they are too small, or there is real scatter about the line. Repeat some "
        "readings to tell which"
    )
    return f"{words}, and use fit_bces if it is real." if BCES in result.others else f"{words}."


def _funnel(result: Findings) -> str:
    sigma_x, sigma_y, _ = result.readings.errors
    if np.ndim(sigma_x) or np.ndim(sigma_y):
        cure = "check them by repeating a reading at each end of the range"
    else:
        cure = "try errors as percentages, or an error for each point"
    change = "widen" if result.checks.trend > 0 else "narrow"
    return (
        f"The residuals {change} like a funnel as x rises, which the errors do not allow for: "
        f"{cure}."
    )


def _outliers(result: Findings) -> str:
    points = [_point(result, i) for i in sorted(result.checks.outliers)]
    if len(points) == 1:
        words = f"The point {points[0]} is an outlier: check that reading."
    else:
        words = f"The points {listed(points)} are outliers: check those readings."
    without = result.others[WITHOUT_OUTLIERS]
    if np.isinf(without.slope_stderr):
        return words
    slope = rounded(without.slope, without.slope_stderr)
    return f"{words} Without {'it' if len(points) == 1 else 'them'}, the slope is {slope}."


def _repeats(result: Findings) -> str:
    if "repeats" in result.failed:
        return (
            "The repeats at each x agree better with each other than with the line: they share "
            "an error, such as that of a standard, or the line is not straight."
        )
    p_value = result.checks.p_values["repeats"]
    return f"The repeats at each x may share an error (lack of fit, p = {p_value:.2f})."


def _leverage(result: Findings) -> str:
    x, pivot = result.readings.x, result.checks.pivot
    center, _ = result.fit.center
    if abs(x[pivot] - center) > abs(x - center).min():
        fixes = "the slope"
    elif abs(x[pivot]) == abs(x).min():
        fixes = "the intercept"
    else:
        fixes = "the height of the line"
    return (
        f"The point {_point(result, pivot)} alone fixes {fixes}, so no check can tell "
        "whether it is right."
    )


def _all_clear(result: Findings) -> str:
    tested = [name for name in ("funnel", "curve", "outlier") if name in result.checks.p_values]
    if result.fit.n <= 5 or not tested:
        return "There are too few points to judge the residuals' shape."
    words = f"The residuals show no {listed(tested, 'or')}"
    if result.fit.n < 20:
        words += ", though with so few points these checks are weak"
    return f"{words}."


def _point(result: Findings, i: int) -> str:
    return f"({result.readings.x[i]:.12g}, {result.readings.y[i]:.12g})"
