"""The line that a fit returns, and how to use it."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .inputs import Array, as_floats, require_same_unit
from .uncertainty import Interval, exact_interval, student_t


@dataclass(frozen=True, repr=False)
class LineFit:
    """The line y = y₀ + bx, with its uncertainty.

    Standard errors are nan for two points, or a vertical line.

    Attributes
    ----------
    slope, slope_stderr : float
        b, or inf for a vertical line, and its standard error.
    center : (float, float)
        The point on the line where its height is known best.
    center_stderr : float
        The standard error of that height.
    n : int
        The number of points used.
    freedom : float
        The degrees of freedom behind the standard errors: inf if they come from stated errors.
    """

    slope: float
    slope_stderr: float
    center: tuple[float, float]
    center_stderr: float
    n: int
    freedom: float

    @property
    def intercept(self) -> float:
        """y₀, from equation 5.73, or nan for a vertical line."""
        x, y = self.center
        return math.nan if math.isinf(self.slope) else y - self.slope * x

    @property
    def angle(self) -> float:
        """θ in radians, above −π/2 and up to π/2."""
        angle = math.atan(self.slope)
        return -angle if angle == -math.pi / 2 else angle

    @property
    def intercept_stderr(self) -> float:
        """The standard error of y₀."""
        return math.nan if math.isinf(self.slope) else float(self.predict_stderr(0))

    def predict(self, x: ArrayLike) -> Array:
        """Return the height of the line at x."""
        return self.center[1] + self.slope * self._from_center(x)

    def predict_stderr(self, x: ArrayLike) -> Array:
        """Return the standard error of the line's height at x.

        That is the error of the line. A new reading has its own error besides.

        Examples
        --------
        >>> from linefit_lesson import fit_ols
        >>> fit_ols([1, 2, 3, 4, 5], [2.1, 3.9, 6.2, 7.8, 10.1]).predict_stderr([3, 9]).round(3)
        array([0.084, 0.368])
        """
        # About the center, sliding the line and turning it are independent errors.
        return np.hypot(self.center_stderr, self.slope_stderr * self._from_center(x))

    def invert(self, y: ArrayLike, sigma_y: ArrayLike = 0) -> tuple[Array, Array]:
        """Return the x behind a new reading y that has this error, and its standard error.

        Examples
        --------
        >>> from linefit_lesson import fit_ols
        >>> fit = fit_ols([1, 2, 3, 4, 5], [2.1, 3.9, 6.2, 7.8, 10.1])
        >>> print("{:.2f} ± {:.2f}".format(*fit.invert(5, sigma_y=0.2)))
        2.49 ± 0.11
        """
        require_same_unit("y", y, sigma_y)
        y, sigma_y = as_floats("y", y), as_floats("sigma_y", sigma_y)
        if not np.all((sigma_y >= 0) & (sigma_y < math.inf)):
            raise ValueError(f"sigma_y must be finite, and zero or more, not {sigma_y}")
        if self._may_be_horizontal():
            raise ValueError("the slope may be zero, so a reading of y does not fix x")
        x = self.center[0] + (y - self.center[1]) / self.slope
        if math.isinf(self.slope):
            return x, x * math.nan
        return x, np.hypot(sigma_y, self.predict_stderr(x)) / abs(self.slope)

    def slope_interval(self, level: float = 0.95) -> Interval:
        """Return (low, high), which holds the true slope in this share of experiments.

        Examples
        --------
        >>> from linefit_lesson import fit_orthogonal
        >>> fit_orthogonal([1, 2, 3, 4, 5], [2.1, 3.9, 6.2, 7.8, 10.1]).slope_interval(0.95)
        1.817 ≤ b ≤ 2.201
        """
        if not 0 < level < 1:
            raise ValueError(f"level must lie between 0 and 1, like 0.95, but is {level}")
        if self.n == 2:
            raise ValueError("two points show no scatter: an interval needs three or more")
        return self._interval(student_t(self.freedom, level))

    def _may_be_horizontal(self) -> bool:
        if self.slope == 0:
            return True
        return math.isfinite(self.slope) and self.n > 2 and 0 in self.slope_interval()

    def _interval(self, t: float) -> Interval:
        if math.isinf(self.slope):
            raise ValueError(f"the line is vertical, {self}, so its slope has no interval")
        return Interval(self.slope - t * self.slope_stderr, self.slope + t * self.slope_stderr)

    def _from_center(self, x: ArrayLike) -> Array:
        if math.isinf(self.slope):
            raise ValueError(f"the line is vertical, {self}, so it gives no y for an x")
        return np.asanyarray(x, dtype=np.float64) - self.center[0]

    def __repr__(self) -> str:
        if math.isinf(self.slope):
            return f"x = {self.center[0]:.12g}"
        sign = "-" if self.slope < 0 else "+"
        return f"y = {self.intercept:z.4g} {sign} {abs(self.slope):.4g} x"

    def _repr_html_(self) -> str:
        text = repr(self).replace("-", "−")
        return text.replace("x", "<i>x</i>").replace("y", "<i>y</i>")


@dataclass(frozen=True, repr=False)
class DemingFit(LineFit):
    """A fit with constant errors. Its interval is exact for normal ones in the given ratio."""

    stderr_parts: tuple[float, float]  # See `uncertainty.slope_stderr_parts`.

    def _interval(self, t: float) -> Interval:
        return exact_interval(self.slope, *self.stderr_parts, t)
