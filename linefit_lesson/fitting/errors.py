"""What the error bars say about a line: each point's weight, its true place, and χ²."""

from typing import Any, NamedTuple

import numpy as np

from .inputs import Array

Point = tuple[Any, Any]


class Errors(NamedTuple):
    """σx, σy and their correlation ρ. Each is one number, or one for each point."""

    x: Any
    y: Any
    correlation: Any = 0.0

    def of_miss(self, b: Any) -> Any:
        """Return the standard deviation of y − y₀ − bx, which is √(σy² + b²σx² − 2bρσxσy)."""
        rho = self.correlation
        return np.hypot(b * self.x - rho * self.y, (1 - rho * rho) ** 0.5 * self.y)

    def weights(self, b: float) -> Any:
        """Return each point's weight, beside a line of this slope."""
        return self.of_miss(b) ** -2

    def chi_square(self, x: Array, y: Array, point: Point, b: Any) -> Any:
        """Return χ² for the line through a point. Points run along the last axis."""
        return np.sum((misses(x, y, point, b) / self.of_miss(b)) ** 2, axis=-1)

    def feet(self, x: Array, y: Array, point: Point, b: float) -> tuple[Array, Array]:
        """Return each point's likeliest true place on the line. For equal errors, its foot."""
        size = self.of_miss(b)
        blame_x = (b * self.x - self.correlation * self.y) / size
        true_x = x + self.x * blame_x * (misses(x, y, point, b) / size)
        return true_x, point[1] + b * (true_x - point[0])

    def pick(self, chosen: Any) -> "Errors":
        """Return the errors of some of the points."""
        return Errors(*(part[chosen] if np.ndim(part) else part for part in self))


def misses(x: Array, y: Array, point: Point, b: Any) -> Array:
    """Return how far each point lies above the line through a point."""
    return np.asarray(y - point[1] - b * (x - point[0]))
