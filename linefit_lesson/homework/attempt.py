"""Try a student's fit on one data set, and watch what it does."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any

import numpy as np

from ..student_code import NoAnswer, called, real_numbers
from .cases import Answer, Case

StudentFit = Callable[..., Any]


def changes_arguments(my_fit: StudentFit, case: Case) -> bool:
    """Tell whether the function alters the arrays that it is given."""
    x, y = case.x.copy(), case.y.copy()
    with contextlib.suppress(NoAnswer):
        attempt(lambda _x, _y, *sigmas: my_fit(x, y, *sigmas), case)
    return not (np.array_equal(x, case.x) and np.array_equal(y, case.y))


def attempt(my_fit: StudentFit, case: Case) -> Answer:
    """Return the function's (y0, b) for a copy of the case's data."""
    result = called(my_fit, case.x.copy(), case.y.copy(), case.sigma_x, case.sigma_y)
    if result is None:
        raise NoAnswer("It returns nothing. Write its body, and end with: return y0, b")
    pair = real_numbers(result, 2)
    if pair is None:
        raise NoAnswer(
            f"The result has the wrong shape: it must be two real numbers, (y0, b), "
            f"but it is {repr(result)[:80]}"
        )
    y0, b = pair.tolist()
    if not np.isfinite(pair).all():
        raise NoAnswer(
            f"It returns NaN or infinity: ({y0}, {b}). "
            "Look for a division by zero, or the square root of a negative number."
        )
    return y0, b


@contextlib.contextmanager
def functions_called() -> Iterator[set[str]]:
    """Collect the full name of each Python function that runs meanwhile."""
    names: set[str] = set()
    earlier_profiler = sys.getprofile()

    def watch(frame: FrameType, event: str, _: object) -> None:
        if event == "call":
            names.add(f"{frame.f_globals.get('__name__')}.{frame.f_code.co_name}")

    sys.setprofile(watch)
    try:
        yield names
    finally:
        sys.setprofile(earlier_profiler)
