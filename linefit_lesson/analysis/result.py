"""What `analyze` returns."""

import math
from dataclasses import dataclass
from functools import cached_property, reduce
from html import escape
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from ..fitting.inputs import Array
from ..fitting.result import LineFit
from ..fitting.uncertainty import Interval, student_t
from .checks import Checks
from .readings import Readings
from .sentence import sentences

if TYPE_CHECKING:
    from ..figures.picture import Picture


@dataclass(frozen=True, repr=False, eq=False)
class Analysis:
    """A fit, its checks and its interval. `str` gives the words for a lab report.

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

    def figure(self) -> "Picture":
        """Return a matplotlib figure of the points, the line, its band and the residuals."""
        from ..figures.analysis import analysis  # the one import upward: matplotlib is slow

        return analysis(self).still(result=self)

    def html(self) -> str:
        """Return the words as a paragraph, in which no name is taken for markup or LaTeX."""
        return f'<p class="tex2jax_ignore mathjax_ignore">{escape(str(self))}</p>'

    def __repr__(self) -> str:
        return " ".join(sentences(self))

    def _ipython_display_(self) -> None:
        import IPython.display

        display: Any = IPython.display.display
        display(self.figure())
        display({"text/plain": str(self), "text/html": self.html()}, raw=True)
