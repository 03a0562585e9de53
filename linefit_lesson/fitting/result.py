"""The line that a fit returns."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .inputs import Array
from .uncertainty import Interval, exact_interval


@dataclass(frozen=True, repr=False)
class LineFit:
    """The line y = y₀ + bx, with its uncertainty.

    Attributes
    ----------
    slope : float
        b, or inf for a vertical line.
    n : int
        The number of points used.
    center : (float, float)
        The point on the line where its height is known best.
    """

    slope: float
    n: int
    center: tuple[float, float]
    _height_stderr: float
    _wobble: tuple[float, float]  # see `uncertainty.slope_wobble`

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
    def slope_stderr(self) -> float:
        """The standard error of b, or nan for two points or a vertical line."""
        b, (from_y, from_x) = self.slope, self._wobble
        return math.nan if math.isinf(b) else from_y + b * (b * from_x)

    @property
    def intercept_stderr(self) -> float:
        """The standard error of y₀, or nan for two points or a vertical line."""
        return math.hypot(self._height_stderr, self.center[0] * self.slope_stderr)

    def predict(self, x: ArrayLike) -> Array:
        """Return the height of the line at x."""
        if math.isinf(self.slope):
            raise ValueError(f"the line is vertical, {self}, so it gives no y for an x")
        x_center, y_center = self.center
        return y_center + self.slope * (np.asanyarray(x, dtype=np.float64) - x_center)

    def slope_interval(self, level: float = 0.95) -> Interval:
        """Return (low, high), which holds the true slope in this share of experiments.

        It assumes normal, independent errors whose ratio was given correctly.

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
        return exact_interval(self.slope, *self._wobble, self._quantile((1 + level) / 2))

    def _quantile(self, probability: float) -> float:
        from scipy.special import stdtrit  # Student's t: the scatter is only an estimate

        return float(stdtrit(self.n - 2, probability))

    def __repr__(self) -> str:
        if math.isinf(self.slope):
            return f"x = {self.center[0]:.12g}"
        sign = "-" if self.slope < 0 else "+"
        return f"y = {self.intercept:z.4g} {sign} {abs(self.slope):.4g} x"

    def _repr_html_(self) -> str:
        text = repr(self).replace("-", "−")
        return text.replace("x", "<i>x</i>").replace("y", "<i>y</i>")
