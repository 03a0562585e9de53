"""The readings and their errors, as the user stated them and as numbers."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ...fitting.errors import Errors
from ...fitting.inputs import Array, as_floats, typed_number, with_errors

Stated = ArrayLike | None  # It is a number, one for each point, or a percentage such as "5%".


class Readings(NamedTuple):
    """The complete pairs, with their errors."""

    x: Array
    y: Array
    errors: Errors
    percent: tuple[float, float]  # The errors in x and y that were percentages, or else 0.
    left_out: int
    names: tuple[str, str]
    percent_of: str = "reading"

    def with_percentages(self, x: Array, y: Array, percent_of: str) -> "Readings":
        """Return the readings, with any percentage taken of these values."""
        x_percent, y_percent = self.percent
        errors = self.errors
        if x_percent:
            errors = errors._replace(x=x_percent / 100 * abs(x))
        if y_percent:
            errors = errors._replace(y=y_percent / 100 * abs(y))
        return self._replace(errors=errors, percent_of=percent_of)


def gather(
    x: ArrayLike,
    y: ArrayLike,
    sigma_x: Stated,
    sigma_y: Stated,
    correlation: ArrayLike,
    names: tuple[str, str],
) -> Readings:
    """Check the input, turn percentages into errors, and leave out the incomplete pairs."""
    sigma_x, x_percent = stated_error("x", sigma_x)
    sigma_y, y_percent = stated_error("y", sigma_y)
    given = as_floats("x", x).size
    x, y, *errors = with_errors(x, y, sigma_x, sigma_y, correlation, "omit", fewest=3)
    shared = Errors(*map(_one_if_all_alike, errors))
    readings = Readings(
        x.copy(), y.copy(), shared, (x_percent, y_percent), given - len(x), names
    )
    return readings.with_percentages(x, y, "reading")


def _one_if_all_alike(errors: Any) -> Any:
    if isinstance(errors, float):
        return errors
    return float(errors[0]) if np.ptp(errors) == 0 else errors.copy()


def stated_error(axis: str, sigma: Stated) -> tuple[Any, float]:
    """Return an error's plain part and its percentage."""
    if sigma is None:
        return 0.0, 0.0
    if not isinstance(sigma, str):
        return sigma, 0.0
    value = typed_number(sigma.strip().removesuffix("%"))
    if not 0 <= value < math.inf:
        raise ValueError(
            f"the error in {axis} must be zero or more, written like 0.2 or 5%, "
            f"not {sigma[:30]!r}"
        )
    return (0.0, value) if "%" in sigma else (value, 0.0)
