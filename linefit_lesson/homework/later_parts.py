"""The checks of parts 5 and 6.

A result passes if it is right, or if it is what the student's own `my_fit` gives. So a
slip in that function costs its points in part 3, and not again here.
"""

import contextlib
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ..data import peak_flow, simulate
from ..fitting import fit_ols
from ..fitting.inputs import Array
from .attempt import NoAnswer, StudentFit, attempt, called, real_numbers
from .cases import TOLERANCE, Answer, Case, my_data
from .feedback import Feedback

SWAPPED = "The errors are the wrong way round: give sigma_x first, then sigma_y."
FOLLOWS = (
    "Passed, as this is what your function gives. Mend that in part 3, and it will follow."
)
REPEATS, SIZES = 200, (37, 300)  # sizes that the student has not seen


def _right(x: Array, y: Array, sigma_x: float, sigma_y: float) -> Answer:
    fit = Case("", x, y, sigma_x, sigma_y).right
    return fit.intercept, fit.slope


def _swapped(case: Case) -> Case:
    return case._replace(sigma_x=case.sigma_y, sigma_y=case.sigma_x)


def _passes(
    agrees: Callable[[StudentFit], bool], my_fit: StudentFit, words: str
) -> Feedback | None:
    """Return a pass if the result agrees with the right fit, or else with the student's."""
    if agrees(_right):
        return Feedback(True, f"Passed. {words}")
    return Feedback(True, FOLLOWS) if _safely(agrees, my_fit) else None


def _safely(agrees: Callable[[StudentFit], bool], fit: StudentFit) -> bool:
    with contextlib.suppress(NoAnswer):
        return agrees(fit)
    return False


def _no_answer(words: str) -> Feedback:
    return Feedback(False, f"Not yet. {words}", answered=False)


def check_my_line(name: str, my_line: Any, my_fit: StudentFit) -> Feedback:
    """Check the line that a student found for their own data, in part 5."""
    if not isinstance(name, str) or not name.strip():
        return _no_answer("Type your name between the quotes.")
    if (line := real_numbers(my_line, 2)) is None:
        return _no_answer("Set my_line to the two numbers that your function returns.")
    own, (y0, b) = Case(name, *my_data(name)), line.tolist()

    def agrees(fit: StudentFit, case: Case = own, answer: Answer = (y0, b)) -> bool:
        line = attempt(fit, case)  # which may have been copied as printed, to two decimals
        return case.same_line(answer, line) or np.allclose(answer, line, rtol=0, atol=0.0051)

    if passed := _passes(agrees, my_fit, "This is the line for your data."):
        return passed
    slips: dict[str, Callable[[StudentFit], bool]] = {
        SWAPPED: lambda fit: agrees(fit, _swapped(own)),
        "The two numbers are swapped: my_line is (y0, b).": lambda fit: agrees(
            fit, own, (b, y0)
        ),
    }
    for words, slip in slips.items():
        if slip(_right) or _safely(slip, my_fit):
            return Feedback(False, f"Not yet. {words}")
    return Feedback(
        False,
        "Not yet. my_line is not the fit of the x, y and errors that your name gives. "
        "Is your name set above the line that calls my_data?",
    )


def check_simulation(simulated_slopes: Callable[[int], Any], my_fit: StudentFit) -> Feedback:
    """Check a student's 200 simulated slopes, in part 5."""
    try:
        found = [real_numbers(called(simulated_slopes, n), REPEATS) for n in SIZES]
    except NoAnswer as problem:
        return _no_answer(str(problem))
    if found[0] is None or found[1] is None:
        return _no_answer(f"Return a list of {REPEATS} slopes, without the intercepts.")
    quartiles = np.percentile([found[0], found[1]], [25, 50, 75], axis=1)
    samples = [
        [simulate(n, slope=5, sigma_x=0.5, sigma_y=1.5, seed=k)[:2] for k in range(REPEATS)]
        for n in SIZES
    ]

    def agrees(fit: StudentFit, errors: tuple[float, float] = (0.5, 1.5)) -> bool:
        slopes = [[attempt(fit, Case("", x, y, *errors))[1] for x, y in row] for row in samples]
        return np.allclose(quartiles, np.percentile(slopes, [25, 50, 75], axis=1), rtol=0.005)

    if passed := _passes(agrees, my_fit, "These are the slopes of the 200 experiments."):
        return passed
    if any(_safely(lambda fit: agrees(fit, (1.5, 0.5)), fit) for fit in (_right, my_fit)):
        return Feedback(False, f"Not yet. {SWAPPED}")
    if np.ptp(found[0]) == 0:
        return Feedback(
            False, "Not yet. All the slopes are the same: give each sample its seed."
        )
    return Feedback(
        False,
        "Not yet. These are not your function's slopes for those samples. Use the n that "
        "is passed in, the seeds 0 to 199, and the errors 0.5 and 1.5.",
    )


def check_meters(
    meter_slope: Any, expected: Any, observed: Any, my_fit: StudentFit
) -> Feedback:
    """Check a student's three numbers for the peak-flow meters, in part 6."""
    numbers = real_numbers([meter_slope, expected, observed], 3)
    if numbers is None or not np.isfinite(numbers).all():
        return _no_answer("Set meter_slope, expected and observed, each to one number.")
    (b, expected, observed), (x1, x2, y1, y2) = numbers.tolist(), peak_flow()
    sigma_x, sigma_y = (math.sqrt(np.mean(d**2) / 4) for d in (x1 - x2, y1 - y2))
    meters = Case("", (x1 + x2) / 2, (y1 + y2) / 2, sigma_x, sigma_y)

    def agrees(fit: StudentFit, case: Case = meters) -> bool:
        return bool(abs(b - attempt(fit, case)[1]) < 2 * TOLERANCE)

    passed = _passes(agrees, my_fit, "All three numbers are right.")
    misses = meters.y - b * meters.x
    if not passed and agrees(_right, _swapped(meters)):
        slip = SWAPPED
    elif not passed:
        ordinary = abs(b - fit_ols(meters.x, meters.y).slope) < 2 * TOLERANCE
        slip = "meter_slope is not your function's slope for mini against wright."
        slip += " It is that of y on x." * ordinary
    elif abs(expected - math.hypot(sigma_y, b * sigma_x)) >= 0.1:
        slip = "expected is not the standard deviation that the two errors predict."
        if abs(expected - math.hypot(sigma_x, b * sigma_y)) < 0.1:
            slip = "In expected, the errors are the wrong way round."
        elif math.isclose(expected, sigma_y**2 + (b * sigma_x) ** 2, rel_tol=0.01):
            slip = "expected is a variance, and should be a standard deviation."
    elif abs(observed - misses.std(ddof=2)) >= 0.1:
        slip = "observed is not the standard deviation of the vertical misses."
        if any(abs(observed - misses.std(ddof=ddof)) < 0.1 for ddof in (0, 1)):
            slip = "observed needs ddof=2, to allow for the two fitted numbers."
    else:
        return passed
    return Feedback(False, f"Not yet. {slip}")
