"""What the error bars say about a line: each point's weight, its true place, and χ²."""

from typing import Any, NamedTuple

import numpy as np

from .inputs import Array

Point = tuple[Any, Any]


def residuals(x: Array, y: Array, point: Point, b: Any) -> Array:
    """Return how far each point lies above the line of slope b through a point."""
    x0, y0 = point
    return np.asarray(y - y0 - b * (x - x0))


class Errors(NamedTuple):
    """σx, σy and their correlation ρ. Each is one number, or one for each point."""

    x: Any
    y: Any
    correlation: Any = 0.0

    def residual_sigma(self, b: Any) -> Any:
        """Return the standard deviation of a residual, which is √(σy² + b²σx² − 2bρσxσy)."""
        rho = self.correlation
        return np.hypot(b * self.x - rho * self.y, (1 - rho * rho) ** 0.5 * self.y)

    def weights(self, b: float) -> Any:
        """Return each point's weight, beside a line of this slope."""
        return self.residual_sigma(b) ** -2

    def chi_square(self, x: Array, y: Array, point: Point, b: Any) -> Any:
        """Return χ² for the line through a point. Points run along the last axis."""
        standardized = residuals(x, y, point, b) / self.residual_sigma(b)
        return np.sum(standardized**2, axis=-1)

    def adjusted(self, x: Array, y: Array, point: Point, b: float) -> tuple[Array, Array]:
        """Return York's adjusted points: each point's likeliest true place on the line.

        For equal errors, that is the foot of the perpendicular.
        """
        sigma = self.residual_sigma(b)
        standardized = residuals(x, y, point, b) / sigma
        share_of_x = (b * self.x - self.correlation * self.y) / sigma
        true_x = x + self.x * share_of_x * standardized
        x0, y0 = point
        return true_x, y0 + b * (true_x - x0)

    def are_simple(self) -> bool:
        """Tell whether the errors are constant and independent, as in Deming's fit."""
        return all(np.ndim(part) == 0 for part in self) and self.correlation == 0

    def pick(self, chosen: Any) -> "Errors":
        """Return the errors of some of the points."""
        return Errors(*(part[chosen] if np.ndim(part) else part for part in self))
