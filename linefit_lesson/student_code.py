"""Call a student's function so that nothing it does can spoil the check."""

import contextlib
import io
import re
import sysconfig
import traceback
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from .fitting.inputs import Array

LIBRARIES = (
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    str(Path(__file__).parent),
)


class NoAnswer(Exception):
    """The function gave no result. The message says what it did."""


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
        words = f"It raised {type(error).__name__}: {error}{_where(error)}"
        if re.search(r"bitwise_xor|for \^", str(error)):
            words += "\nIn Python, a power is ** and not ^."
        raise NoAnswer(words) from None


def real_numbers(result: Any, count: int) -> Array | None:
    """Return a result as so many real numbers, if that is what it is."""
    try:
        numbers = np.real_if_close(np.array([complex(item) for item in result]))
    except (TypeError, ValueError):
        return None
    if len(numbers) != count or np.iscomplexobj(numbers):
        return None
    return numbers.real


def _where(error: BaseException) -> str:
    """Return the last line of the student's own code that ran."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith(LIBRARIES)]
    if not own:
        return ""
    last = own[-1]
    return f"\nIn {last.name}, line {last.lineno}: {last.line}"
