"""Try a student's solution of exercise 5.2, and say how it went."""

import contextlib

from .attempt import NoAnswer, StudentFit, attempt, changes_arguments, functions_called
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
    for cases in designed, [unseen(case) for case in designed]:
        results = []
        for case in cases:
            try:
                results.append((case, attempt(my_fit, case)))
            except NoAnswer as problem:
                which = f"\nThe data were {case.name}." if results else ""
                return Feedback(False, f"Not yet. {problem}{which}", answered=False)
        if wrong := [(case, answer) for case, answer in results if not case.accepts(*answer)]:
            case, (y0, b) = wrong[0]
            minimizer = any(name.startswith("scipy.optimize") for name in _calls(my_fit, case))
            return Feedback(
                False,
                f"Not yet. {diagnose(results, minimizer)}".strip()
                + f"\nIt misses on {len(wrong)} of {len(cases)} data sets. The first is "
                f"{case.name} (σx = {case.sigma_x:.3g}, σy = {case.sigma_y:.3g})."
                f"\nYour line: y0 = {y0:.5g}, b = {b:.5g}."
                f"\nRight line: y0 = {case.right.intercept:.5g}, b = {case.right.slope:.5g}.",
                _shown=wrong[0],
            )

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


def _calls(my_fit: StudentFit, case: Case) -> set[str]:
    with functions_called() as names, contextlib.suppress(NoAnswer):
        attempt(my_fit, case)
    return names
