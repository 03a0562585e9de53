"""Try a student's solution of exercise 5.2, and say how it went."""

import contextlib
from dataclasses import dataclass
from html import escape
from typing import Any

from .attempt import NoAnswer, StudentFit, attempt, changes_arguments, functions_called
from .cases import Case, designed_cases, unseen
from .mistakes import Answer, diagnose

READY_MADE = {"linefit_lesson.fitting.fits.fit_deming", "linefit_lesson.fitting.york.fit_york"}


@dataclass(frozen=True, repr=False)
class Feedback:
    """The outcome of the check. In a notebook, a wrong line is drawn beside the right one.

    Attributes
    ----------
    passed : bool
        Whether every line was right.
    borrowed : bool
        Whether the function called `fit_deming` or `fit_york`, which earns no marks.
    """

    passed: bool
    message: str
    borrowed: bool = False
    _shown: tuple[Case, Answer] | None = None

    def __repr__(self) -> str:
        return self.message

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        html = "".join(f"<p>{escape(line)}</p>" for line in self.message.splitlines())
        if self._shown:
            from ..figures.feedback import two_lines

            case, (y0, b) = self._shown
            picture = two_lines(case.x, case.y, case.right, y0, b)
            png = picture._repr_mimebundle_()[0]["image/png"]
            html += (
                f'<img width="851" alt="{picture.caption}" src="data:image/png;base64,{png}">'
            )
        return {"text/plain": self.message, "text/html": html}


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
                return Feedback(False, f"Not yet. {problem}{which}")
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
        message += (
            "\nBut it calls fit_deming or fit_york, which earns no marks. Write your own."
        )
    return Feedback(True, message, borrowed)


def _calls(my_fit: StudentFit, case: Case) -> set[str]:
    with functions_called() as names, contextlib.suppress(NoAnswer):
        attempt(my_fit, case)
    return names
