"""The numbers that `analyze` found."""

import math
from dataclasses import dataclass
from functools import cached_property, reduce

import numpy as np
from numpy.typing import ArrayLike

from ...fitting.inputs import Array
from ...fitting.result import LineFit
from ...fitting.uncertainty import Interval, student_t
from .checks import Checks
from .readings import Readings


@dataclass(frozen=True, repr=False, eq=False)
class Findings:
    """A fit, its checks and its interval.

    The interval and standard errors here allow for any failed check. Those of `fit` do not.
    """

    readings: Readings
    measured: bool
    stated: bool  # whether there were errors to judge the scatter by
    fit: LineFit
    checks: Checks
    others: dict[str, LineFit]  # lines that might be right

    @property
    def failed(self) -> tuple[str, ...]:
        """Some of "scatter", "funnel", "curve" and "outlier"."""
        return self.checks.failed

    @cached_property
    def interval(self) -> Interval:
        """The slope's 95% interval, widened to hold those of the other lines."""
        intervals = (line.slope_interval(0.95) for line in self.others.values())
        return reduce(Interval.holding, intervals, self.fit.slope_interval(0.95))

    @property
    def slope_stderr(self) -> float:
        """How far the slope is likely to be off, by whichever line says it is farthest."""
        lines = self.fit, *self.others.values()
        return max(math.hypot(k.slope_stderr, k.slope - self.fit.slope) for k in lines)

    def predict(self, x: ArrayLike) -> tuple[Array, Array]:
        """Return the line's height at x, and its standard error, judged likewise."""
        y, lines = self.fit.predict(x), (self.fit, *self.others.values())
        errors = [np.hypot(line.predict_stderr(x), line.predict(x) - y) for line in lines]
        return y, np.max(errors, axis=0)

    def invert(self, y: ArrayLike, sigma_y: ArrayLike = 0) -> tuple[Array, Array]:
        """Return the x behind a new reading y that has this error, and its standard error."""
        if 0 in self.interval:
            raise ValueError("the slope may be zero, so a reading of y does not fix x")
        x, _ = self.fit.invert(y, sigma_y)
        return x, np.hypot(sigma_y, self.predict(x)[1]) / abs(self.fit.slope)

    def error_of(self, y: float) -> float:
        """Return the error of a new reading y that is taken like these, for `invert`."""
        percent, sigma = self.readings.percent[1], self.readings.errors.y
        if not percent and np.ndim(sigma):
            raise ValueError("each point has its own error, so give this reading's too")
        sigma = percent / 100 * abs(y) if percent else sigma if self.stated else 1
        by_scatter = self.checks.too_scattered or not self.stated
        return float(sigma * self.checks.scatter if by_scatter else sigma)

    def band(self, x: ArrayLike) -> tuple[Array, Array]:
        """Return the lower and upper edges of the line's 95% confidence band."""
        y, stderr = self.predict(x)
        reach = student_t(self.fit.freedom, 0.95) * stderr
        return y - reach, y + reach
