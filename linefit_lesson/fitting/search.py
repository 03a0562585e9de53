"""Find the lowest χ² for points that each have their own error bars.

No formula gives that line, and χ² can have several minima. So we turn a line
through every direction, polish each minimum that we pass, and keep the lowest.
"""

import itertools
import math
from typing import Any

import numpy as np

from .fits import ROUND_CLOUD
from .inputs import Array

# An error of exactly zero would give infinite weight along one axis. One this
# much smaller than the point's other error gives the same line.
SMALLEST_RATIO = 1e-9
# A point's weight changes slowly with log|b|, so χ² cannot wiggle within such a step.
LOG_STEP = 0.25
# The weights go on changing some way past the least and the greatest σy/σx, but more slowly.
BEYOND = np.array([0.4, 0.9, 1.6, 2.6])
# Angles are tried several at a time, in arrays of about this size, which stay in the cache.
BATCH = 15_000


class Cloud:
    """Points with error bars. `Any` below is one number, or one for each of many angles."""

    def __init__(self, x: Array, y: Array, sigma_x: Array, sigma_y: Array) -> None:
        larger = np.maximum(sigma_x, sigma_y)
        self.unit = float(larger.max())  # errors are kept in this unit, so squares stay small
        if larger[best := larger.argmin()] < SMALLEST_RATIO * self.unit:
            # One very precise point pins the line. More weight would only magnify its rounding.
            pinned = (x == x[best]) & (y == y[best])
            raised = np.maximum(1, SMALLEST_RATIO * larger[~pinned].min() / larger)
            sigma_x, sigma_y, larger = sigma_x * raised, sigma_y * raised, larger * raised
        sigmas = np.maximum([sigma_x, sigma_y], SMALLEST_RATIO * larger) / self.unit
        self.variances = sigmas * sigmas
        self.points = np.array([x, y, np.ones(len(x))])

    def _best_line(self, sin: Any, cos: Any) -> tuple[Array, Array, Any, Any]:
        """Return each point's weight and distance (5.58), and the line's center."""
        weights = np.array([sin * sin, cos * cos]).T @ self.variances
        np.reciprocal(weights, out=weights)
        x_sum, y_sum, total = self.points @ weights.T
        x, y = x_sum / total, y_sum / total
        return weights, np.array([sin, -cos, y * cos - x * sin]).T @ self.points, x, y

    def _score(self, angle: float) -> float:
        """Return χ² for the best line at this angle, times the square of `unit`."""
        weights, distances, _, _ = self._best_line(np.sin(angle), np.cos(angle))
        return float((weights * distances) @ distances)

    def _gradient(self, angle: Any) -> Any:
        """Return ½·dχ²/dθ. Turning the line changes the distances, and the weights too."""
        sin, cos = np.sin(angle), np.cos(angle)
        weights, pulls, x, y = self._best_line(sin, cos)
        pulls *= weights
        x_pull, y_pull, pull = self.points @ pulls.T
        pulls *= pulls
        x_part, y_part = self.variances @ pulls.T
        torque = cos * (x_pull - x * pull) + sin * (y_pull - y * pull)
        return torque - sin * cos * (x_part - y_part)

    def _angles(self) -> Array:
        """Return half a turn of angles, dense where |b| is near some point's σy/σx."""
        ratios = self.variances[1] / self.variances[0]
        low, high = math.log(min(ratios.min(), 1)) / 2, math.log(max(ratios.max(), 1)) / 2
        dense = np.arange(low - LOG_STEP, high + 2 * LOG_STEP, LOG_STEP)
        logs = np.concatenate([dense[0] - BEYOND[::-1], dense, dense[-1] + BEYOND])
        rising = np.arctan(np.exp(logs))
        return np.concatenate([-rising[::-1], rising])

    def best_slope(self, blur: float) -> float:
        """Return the slope at the lowest minimum. `blur` is the rounding in the points."""
        from scipy.optimize import brentq

        angles, step = self._angles(), BATCH // self.points.shape[1] + 1
        gradients = np.concatenate(
            [self._gradient(angles[i : i + step]) for i in range(0, len(angles), step)]
        )
        known = dict(zip(angles.tolist(), gradients.tolist(), strict=True))
        known[angles[0] + math.pi] = gradients[0]  # half a turn on, it is the same line

        def gradient(angle: float) -> float:
            return known[angle] if angle in known else float(self._gradient(angle))

        minima = [
            brentq(gradient, left, right, xtol=1e-17, rtol=1e-13, maxiter=200)
            for left, right in itertools.pairwise(known)
            if known[left] < 0 <= known[right]
        ]
        scored = sorted((self._score(angle), angle) for angle in minima)
        if not scored or abs(gradients).max() < blur * scored[0][0]:
            raise ValueError(ROUND_CLOUD)
        b = math.tan(scored[0][1])
        return math.inf if abs(b) * blur > 1 else b

    def describe(self, b: float) -> tuple[tuple[float, float], float, float, float]:
        """Return the line's center, York's standard errors of height and slope, and χ²."""
        sin, cos = (1.0, 0.0) if math.isinf(b) else (b / math.hypot(1, b), 1 / math.hypot(1, b))
        weights, distances, x, y = self._best_line(sin, cos)
        pulls, total = weights * distances, weights.sum()
        chi_square = float(pulls @ distances) / self.unit / self.unit
        if math.isinf(b):
            return (float(x), float(y)), math.nan, math.nan, chi_square
        # The likeliest true x of each point: a steep line takes some of the miss from x.
        true_x = self.points[0] - sin * self.variances[0] * pulls
        center = float(weights @ true_x / total)
        spread = float(weights @ (true_x - center) ** 2)
        height_stderr = self.unit / cos / math.sqrt(total)
        slope_stderr = self.unit / cos / math.sqrt(spread)
        return (center, float(y + b * (center - x))), height_stderr, slope_stderr, chi_square
