"""The numbers that `analyze` found."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ...fitting.inputs import Array
from ...fitting.result import LineFit
from ...fitting.uncertainty import Interval, student_t
from ...fitting.york import YorkFit
from .checks import Checks
from .readings import Readings


class StandardError(NamedTuple):
    """A standard error at each step from the textbook's to the one that is reported."""

    plain: float
    scaled: float
    reported: float
    widened_by: str | None  # This names the other line that set the reported one, if one did.


@dataclass(frozen=True, repr=False, eq=False)
class Findings:
    """A fit, its checks and its interval.

    `fit` has the textbook's standard errors: from the stated errors if there are any, and
    otherwise from the scatter. Those here allow for excess scatter, and for any failed check.
    """

    readings: Readings
    measured: bool
    fit: LineFit
    checks: Checks
    others: dict[str, LineFit]  # These lines might be right too. The keys describe them.

    @property
    def stated(self) -> bool:
        """Whether there were errors to judge the scatter by."""
        return isinstance(self.fit, YorkFit)

    @property
    def failed(self) -> tuple[str, ...]:
        """Some of "scatter", "funnel", "curve", "outlier", "repeats" and "leverage"."""
        return self.checks.failed

    @property
    def scale(self) -> float:
        """What the textbook's standard errors are multiplied by: √(χ²/(N − 2)), if above 1."""
        return max(1.0, self.checks.scatter) if self.stated else 1.0

    @cached_property
    def own_interval(self) -> Interval:
        """The slope's 95% interval, before any widening."""
        return _interval(self.fit)

    @cached_property
    def other_intervals(self) -> dict[str, Interval]:
        return {name: _interval(line) for name, line in self.others.items()}

    @cached_property
    def interval(self) -> Interval:
        """The slope's 95% interval, widened to hold those of the other lines."""
        interval = self.own_interval
        for other in self.other_intervals.values():
            interval = interval.holding(other)
        return interval

    @cached_property
    def slope_errors(self) -> StandardError:
        return self._errors(lambda line: (line.slope, line.slope_stderr))

    @cached_property
    def intercept_errors(self) -> StandardError:
        return self._errors(lambda line: (line.intercept, line.intercept_stderr))

    @property
    def slope_stderr(self) -> float:
        """How far the slope is likely to be off, by whichever line says it is farthest."""
        return self.slope_errors.reported

    def predict(self, x: ArrayLike) -> tuple[Array, Array]:
        """Return the line's height at x, and its standard error, judged likewise."""
        errors = [error for error, _ in self._errors_of_height(x)]
        return self.fit.predict(x), np.max(errors, axis=0)

    def band(self, x: ArrayLike) -> tuple[Array, Array]:
        """Return the lower and upper edges of the line's 95% confidence band."""
        reaches = [
            student_t(freedom, 0.95) * error for error, freedom in self._errors_of_height(x)
        ]
        y, reach = self.fit.predict(x), np.max(reaches, axis=0)
        return y - reach, y + reach

    def invert(self, y: ArrayLike, sigma_y: ArrayLike = 0) -> tuple[Array, Array]:
        """Return the x behind a new reading y that has this error, and its standard error."""
        if 0 in self.interval:
            raise ValueError("the slope may be zero, so a reading of y does not fix x")
        x, _ = self.fit.invert(y, sigma_y)
        return x, np.hypot(sigma_y, self.predict(x)[1]) / abs(self.fit.slope)

    def error_of(self, y: float) -> float:
        """Return the error of a new reading y that is taken like these, for `invert`."""
        if not self.stated:
            return self.checks.scatter
        _, percent = self.readings.percent
        sigma = percent / 100 * abs(y) if percent else self.readings.errors.y
        if np.ndim(sigma):
            raise ValueError("each point has its own error, so give this reading's too")
        return float(sigma * self.scale if self.checks.too_scattered else sigma)

    def _errors(self, quantity: Callable[[LineFit], tuple[float, float]]) -> StandardError:
        """Follow one quantity's error. Another line's error includes its distance from ours."""
        value, plain = quantity(self.fit)
        errors = StandardError(plain, self.scale * plain, self.scale * plain, None)
        for name, line in self.others.items():
            other_value, other_error = quantity(line)
            error = math.hypot(other_error, other_value - value)
            if error > errors.reported:
                errors = errors._replace(reported=error, widened_by=name)
        return errors

    def _errors_of_height(self, x: ArrayLike) -> list[tuple[Any, float]]:
        """Return each opinion of the height's standard error, with its degrees of freedom."""
        plain = self.fit.predict_stderr(x)
        opinions = [(plain, self.fit.freedom)]
        if self.stated:
            opinions.append((self.checks.scatter * plain, self.fit.n - 2))
        for line in self.others.values():
            error = np.hypot(line.predict_stderr(x), line.predict(x) - self.fit.predict(x))
            opinions.append((error, line.freedom))
        return opinions


def _interval(line: LineFit) -> Interval:
    if isinstance(line, YorkFit):
        return line.slope_interval_or_scatter(0.95)
    return line.slope_interval(0.95)
