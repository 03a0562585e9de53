"""Try a student's solution of exercise 5.2, and say how it went."""

import contextlib

from ..student_code import NoAnswer
from .attempt import StudentFit, attempt, changes_arguments, functions_called
from .cases import Case, designed_cases, unseen
from .feedback import BORROWED, Feedback
from .mistakes import diagnose

READY_MADE = {"linefit_lesson.fitting.fits.fit_deming", "linefit_lesson.fitting.york.fit_york"}


def check_exercise_5_2(my_fit: StudentFit) -> Feedback:
    """Try a fit for constant but different errors, and name its likely mistake.

    Parameters
    ----------
    my_fit : function
        Called as `my_fit(x, y, sigma_x, sigma_y)`; it must return `(y0, b)`.

    Examples
    --------
    >>> import numpy as np
    >>> def my_fit(x, y, sigma_x, sigma_y):
    ...     return np.polyfit(x, y, 1)[::-1]
    >>> report = check_exercise_5_2(my_fit)
    >>> report.passed
    False
    >>> str(report).splitlines()[0]
    'Not yet. This is ordinary least squares, which takes x as exact.'
    """
    designed = designed_cases()
    stretched = [unseen(case) for case in designed]
    for cases in designed, stretched:
        failure = _failure(my_fit, cases)
        if failure:
            return failure

    message = f"Passed. Your function finds the right line on all {len(designed)} data sets."
    if changes_arguments(my_fit, designed[0]):
        message += (
            "\nBut it changes the arrays that it is given, which will spoil the later parts. "
            "Give results new names: x *= 2 changes x, and u = x * 2 does not."
        )
    borrowed = bool(READY_MADE & _calls(my_fit, designed[0]))
    if borrowed:
        message += f"\n{BORROWED} Write your own."
    return Feedback(True, message, borrowed)


def _failure(my_fit: StudentFit, cases: list[Case]) -> Feedback | None:
    """Return what to tell the student, or None if every line is right."""
    results = []
    for case in cases:
        try:
            results.append((case, attempt(my_fit, case)))
        except NoAnswer as problem:
            message = f"Not yet. {problem}"
            if results:  # It worked on other data, so say which these are.
                message += f"\nThe data were {case.name}."
            return Feedback(False, message, answered=False)

    wrong = [(case, answer) for case, answer in results if not case.accepts(*answer)]
    if not wrong:
        return None
    case, (y0, b) = wrong[0]
    used_minimizer = any(name.startswith("scipy.optimize") for name in _calls(my_fit, case))
    lines = [
        f"Not yet. {diagnose(results, used_minimizer)}".strip(),
        f"It is wrong on {len(wrong)} of {len(cases)} data sets. The first is "
        f"{case.name} (σx = {case.sigma_x:.3g}, σy = {case.sigma_y:.3g}).",
        f"Your line: y0 = {y0:.5g}, b = {b:.5g}.",
        f"Right line: y0 = {case.right.intercept:.5g}, b = {case.right.slope:.5g}.",
    ]
    return Feedback(False, "\n".join(lines), _shown=wrong[0])


def _calls(my_fit: StudentFit, case: Case) -> set[str]:
    """Return the full name of each function that the student's function calls."""
    with functions_called() as names, contextlib.suppress(NoAnswer):
        attempt(my_fit, case)
    return names
