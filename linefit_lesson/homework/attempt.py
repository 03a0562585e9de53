"""Call a student's function so that nothing it does can spoil the check."""

import contextlib
import io
import sys
import sysconfig
import traceback
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np

from ..fitting.inputs import Array
from .cases import Answer, Case

StudentFit = Callable[..., Any]
LIBRARIES = (
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    str(Path(__file__).parents[1]),
)


class NoAnswer(Exception):
    """The function gave no line. The message says what it did."""


def changes_arguments(my_fit: StudentFit, case: Case) -> bool:
    """Tell whether the function alters the arrays that it is given."""
    x, y = case.x.copy(), case.y.copy()
    with contextlib.suppress(NoAnswer):
        attempt(lambda _x, _y, *sigmas: my_fit(x, y, *sigmas), case)
    return not (np.array_equal(x, case.x) and np.array_equal(y, case.y))


def called(function: Callable[..., Any], *arguments: Any) -> Any:
    """Return what a student's function returns, or say why it gave nothing."""
    try:
        # nbgrader takes any warning for a failure.
        with (
            warnings.catch_warnings(action="ignore"),
            contextlib.redirect_stderr(io.StringIO()),
        ):
            return function(*arguments)
    except (Exception, SystemExit) as error:
        raise NoAnswer(f"It raised {type(error).__name__}: {error}{_where(error)}") from None


def real_numbers(result: Any, count: int) -> Array | None:
    """Return a result as so many real numbers, if that is what it is."""
    try:
        numbers = np.real_if_close(np.array([complex(item) for item in result]))
    except (TypeError, ValueError):
        return None
    if len(numbers) != count or np.iscomplexobj(numbers):
        return None
    return numbers.real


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


def _where(error: BaseException) -> str:
    """Return the last line of the student's own code that ran."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith(LIBRARIES)]
    if not own:
        return ""
    last = own[-1]
    return f"\nIn {last.name}, line {last.lineno}: {last.line}"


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
