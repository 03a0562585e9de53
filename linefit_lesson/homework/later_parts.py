"""The checks of parts 5 and 6.

A result passes if it is right, or if it is what the student's own `my_fit` gives. So a
mistake in that function costs its points in part 3, and not again here.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ..data import peak_flow, simulate
from ..fitting import fit_deming, fit_ols
from ..fitting.inputs import Array
from ..student_code import NoAnswer, called, real_numbers
from .attempt import StudentFit, attempt
from .cases import TOLERANCE, Answer, Case, my_data
from .feedback import Feedback

SWAPPED = "The errors are the wrong way round: give sigma_x first, then sigma_y."
FOLLOWS = (
    "Passed, as this is what your function gives. Mend that in part 3, and it will follow."
)
REPEATS = 200
SIZES = (37, 300)  # The student has not seen samples of these sizes.

# This tells whether the student's result is what a given fit would find.
Agrees = Callable[[StudentFit], bool]


def _right_fit(x: Array, y: Array, sigma_x: float, sigma_y: float) -> Answer:
    fit = fit_deming(x, y, sigma_x=sigma_x, sigma_y=sigma_y)
    return fit.intercept, fit.slope


def _with_errors_swapped(case: Case) -> Case:
    return case._replace(sigma_x=case.sigma_y, sigma_y=case.sigma_x)


def _with_either_fit(agrees: Agrees, my_fit: StudentFit) -> bool:
    """Tell whether the result agrees with the right fit, or with the student's."""
    try:
        return agrees(_right_fit) or agrees(my_fit)
    except NoAnswer:
        return False


def _passed(agrees: Agrees, my_fit: StudentFit, praise: str) -> Feedback | None:
    """Return a pass if the result agrees with either fit, or else None."""
    if agrees(_right_fit):
        return Feedback(True, f"Passed. {praise}")
    if _with_either_fit(agrees, my_fit):
        return Feedback(True, FOLLOWS)
    return None


def _not_yet(mistake: str) -> Feedback:
    return Feedback(False, f"Not yet. {mistake}")


def _no_answer(advice: str) -> Feedback:
    return Feedback(False, f"Not yet. {advice}", answered=False)


def _is_line_of(case: Case, answer: Answer, fit: StudentFit) -> bool:
    line = attempt(fit, case)
    copied_to_two_decimals = np.allclose(answer, line, rtol=0, atol=0.0051)
    return case.same_line(answer, line) or copied_to_two_decimals


def check_my_line(name: str, my_line: Any, my_fit: StudentFit) -> Feedback:
    """Check the line that a student found for their own data, in part 5."""
    if not isinstance(name, str) or not name.strip():
        return _no_answer("Type your name between the quotes.")
    line = real_numbers(my_line, 2)
    if line is None:
        return _no_answer("Set my_line to the two numbers that your function returns.")
    y0, b = line.tolist()
    case = Case(name, *my_data(name))

    as_given = partial(_is_line_of, case, (y0, b))
    errors_swapped = partial(_is_line_of, _with_errors_swapped(case), (y0, b))
    numbers_swapped = partial(_is_line_of, case, (b, y0))
    passed = _passed(as_given, my_fit, "This is the line for your data.")
    if passed:
        return passed
    if _with_either_fit(errors_swapped, my_fit):
        return _not_yet(SWAPPED)
    if _with_either_fit(numbers_swapped, my_fit):
        return _not_yet("The two numbers are swapped: my_line is (y0, b).")
    return _not_yet(
        "my_line is not the fit of the x, y and errors that your name gives. "
        "Is your name set above the line that calls my_data?"
    )


def _are_slopes_of(cases: list[list[Case]], slopes: list[Array], fit: StudentFit) -> bool:
    """Compare quartiles, for each size of sample, so that the slopes' order does not matter."""
    expected = [[attempt(fit, case)[1] for case in same_size] for same_size in cases]
    quartiles = np.percentile(slopes, [25, 50, 75], axis=1)
    expected_quartiles = np.percentile(expected, [25, 50, 75], axis=1)
    return np.allclose(quartiles, expected_quartiles, rtol=0.005)


def _experiment(n: int, seed: int) -> Case:
    sample = simulate(n, slope=5, sigma_x=0.5, sigma_y=1.5, seed=seed)
    return Case("", sample.x, sample.y, 0.5, 1.5)


def check_simulation(simulated_slopes: Callable[[int], Any], my_fit: StudentFit) -> Feedback:
    """Check a student's 200 simulated slopes, in part 5."""
    try:
        results = [real_numbers(called(simulated_slopes, n), REPEATS) for n in SIZES]
    except NoAnswer as problem:
        return _no_answer(str(problem))
    slopes = [result for result in results if result is not None]
    if len(slopes) < len(SIZES):
        return _no_answer(f"Return a list of {REPEATS} slopes, without the intercepts.")

    cases = [[_experiment(n, seed) for seed in range(REPEATS)] for n in SIZES]
    as_given = partial(_are_slopes_of, cases, slopes)
    passed = _passed(as_given, my_fit, "These are the slopes of the 200 experiments.")
    if passed:
        return passed
    swapped = [[_with_errors_swapped(case) for case in same_size] for same_size in cases]
    if _with_either_fit(partial(_are_slopes_of, swapped, slopes), my_fit):
        return _not_yet(SWAPPED)
    if np.ptp(slopes[0]) == 0:
        return _not_yet("All the slopes are the same: give each sample its seed.")
    return _not_yet(
        "These are not your function's slopes for those samples. Use the n that "
        "is passed in, the seeds 0 to 199, and the errors 0.5 and 1.5."
    )


def _meters() -> Case:
    """Return the means of each meter's two readings, and the errors of those means."""
    x1, x2, y1, y2 = peak_flow()
    sigma_x = math.sqrt(np.mean((x1 - x2) ** 2) / 4)
    sigma_y = math.sqrt(np.mean((y1 - y2) ** 2) / 4)
    return Case("", (x1 + x2) / 2, (y1 + y2) / 2, sigma_x, sigma_y)


def _is_slope_of(case: Case, b: float, fit: StudentFit) -> bool:
    _, slope = attempt(fit, case)
    return abs(b - slope) < 2 * TOLERANCE


def _mistake_in_slope(meters: Case, b: float) -> str:
    if _is_slope_of(_with_errors_swapped(meters), b, _right_fit):
        return SWAPPED
    mistake = "meter_slope is not your function's slope for mini against wright."
    if abs(b - fit_ols(meters.x, meters.y).slope) < 2 * TOLERANCE:
        mistake += " It is that of y on x."
    return mistake


def _mistake_in_expected(meters: Case, b: float, expected: float) -> str | None:
    right = math.hypot(meters.sigma_y, b * meters.sigma_x)
    if abs(expected - right) < 0.1:
        return None
    if abs(expected - math.hypot(meters.sigma_x, b * meters.sigma_y)) < 0.1:
        return "In expected, the errors are the wrong way round."
    if math.isclose(expected, right**2, rel_tol=0.01):
        return "expected is a variance, and should be a standard deviation."
    return "expected is not the standard deviation that the two errors predict."


def _mistake_in_observed(meters: Case, b: float, observed: float) -> str | None:
    residuals = meters.y - b * meters.x  # The intercept would not change their spread.
    if abs(observed - residuals.std(ddof=2)) < 0.1:
        return None
    if any(abs(observed - residuals.std(ddof=ddof)) < 0.1 for ddof in (0, 1)):
        return "observed needs ddof=2, to allow for the two fitted numbers."
    return "observed is not the standard deviation of the residuals."


def check_meters(
    meter_slope: Any, expected: Any, observed: Any, my_fit: StudentFit
) -> Feedback:
    """Check a student's three numbers for the peak-flow meters, in part 6."""
    numbers = real_numbers([meter_slope, expected, observed], 3)
    if numbers is None or not np.isfinite(numbers).all():
        return _no_answer("Set meter_slope, expected and observed, each to one number.")
    b, expected, observed = numbers.tolist()
    meters = _meters()

    passed = _passed(partial(_is_slope_of, meters, b), my_fit, "All three numbers are right.")
    if not passed:
        return _not_yet(_mistake_in_slope(meters, b))
    mistake = _mistake_in_expected(meters, b, expected)
    mistake = mistake or _mistake_in_observed(meters, b, observed)
    return _not_yet(mistake) if mistake else passed
