"""Find the lowest χ² for points that each have their own error bars.

No formula gives that line, and χ² can have several minima. So we turn a line through
every direction that could be the best, polish each minimum, and keep the lowest.
"""

import functools
import math
from typing import Any

import numpy as np

from .errors import Errors, Point
from .fits import ROUND_CLOUD
from .inputs import Array

# An error of exactly zero would give infinite weight along one axis. One this
# much smaller than the point's other error gives the same line.
SMALLEST_RATIO = 1e-9
# A point's weight changes slowly with log|b|, so χ² cannot wiggle within such a step.
LOG_STEP = 0.25
# Correlated errors give the weight a peak, about arccos|ρ| wide, which needs finer steps.
STEP_IN_PEAK, FINEST_STEP = 0.3, 0.005
# The weights go on changing some way past the least and the greatest σy/σx, but more slowly.
BEYOND = np.array([0.4, 0.9, 1.6, 2.6])
# Angles are tried several at a time, in arrays of about this size, which stay in the cache.
BATCH = 15_000


def _rows(sums: Array) -> Any:
    """Return plain floats for a single angle, as Python is quicker with those than NumPy is."""
    return sums.tolist() if sums.ndim == 1 else sums


def _within_range(x: Array, y: Array, sigma_x: Array, sigma_y: Array) -> tuple[Array, float]:
    """Return the rows σx and σy, with none too small to work with, and the unit they are in."""
    larger = np.maximum(sigma_x, sigma_y)
    unit = float(larger.max())
    most_precise = larger.argmin()
    if larger[most_precise] < SMALLEST_RATIO * unit:
        # One very precise point pins the line. More weight would only magnify its rounding.
        pinned = (x == x[most_precise]) & (y == y[most_precise])
        factor = np.maximum(1, SMALLEST_RATIO * larger[~pinned].min() / larger)
        sigma_x, sigma_y, larger = sigma_x * factor, sigma_y * factor, larger * factor
    return np.maximum([sigma_x, sigma_y], SMALLEST_RATIO * larger) / unit, unit


class Cloud:
    """Points with error bars. `Any` below is one number, or one for each of many angles.

    The errors are kept in multiples of `unit`, so that their squares cannot overflow.
    """

    def __init__(self, x: Array, y: Array, errors: Errors) -> None:
        sigmas, self.unit = _within_range(x, y, errors.x, errors.y)
        self.errors = Errors(sigmas[0], sigmas[1], errors.correlation)
        self.largest_correlation = float(np.abs(errors.correlation).max())
        # The rows are σx², σy² and, if any errors are correlated, their covariance.
        self.variances = sigmas * sigmas
        if self.largest_correlation:
            covariances = errors.correlation * sigmas[0] * sigmas[1]
            self.variances = np.vstack([self.variances, covariances])
        # With a row of ones, one product gives the weighted sums and the total weight.
        self.points = np.array([x, y, np.ones(len(x))])

    def _best_line(self, sin: Any, cos: Any) -> tuple[Array, Array, Any, Any]:
        """Return each point's weight and distance (5.58), and the line's center."""
        shares = [sin * sin, cos * cos]
        if self.largest_correlation:
            shares.append(-2 * sin * cos)
        distance_variances = np.array(shares).T.dot(self.variances)
        weights = np.reciprocal(distance_variances, out=distance_variances)
        x_sum, y_sum, total = _rows(self.points.dot(weights.T))
        x, y = x_sum / total, y_sum / total
        distances = np.array([sin, -cos, y * cos - x * sin]).T.dot(self.points)
        return weights, distances, x, y

    def score(self, angle: float) -> tuple[float, Point]:
        """Return χ²·unit² for the best line at this angle, and a point on that line."""
        weights, distances, x, y = self._best_line(math.sin(angle), math.cos(angle))
        return float((weights * distances) @ distances), (float(x), float(y))

    def test(self, angle: float) -> tuple[float, float]:
        """Return S, as `allowed_slopes.py` explains it, and χ², for the line at this angle."""
        sin, cos = math.sin(angle), math.cos(angle)
        weights, distances, x, y = self._best_line(sin, cos)
        pulls = weights * distances
        # Part of a point's error along the line goes with its distance, and can be taken off.
        shares = [sin * cos, -sin * cos]
        if self.largest_correlation:
            shares.append(sin * sin - cos * cos)
        along = np.dot([cos, sin, -x * cos - y * sin], self.points)
        along -= np.dot(shares, self.variances) * pulls

        weighted = weights * along
        spread = weighted.dot(along) - weighted.sum() ** 2 / weights.sum()
        s = pulls.dot(along) / math.sqrt(spread) if spread > 0 else 0.0
        return float(s) / self.unit, float(pulls.dot(distances)) / self.unit / self.unit

    def _gradient(self, sin: Any, cos: Any) -> Any:
        """Return ½·dχ²/dθ. Turning the line changes the distances, and the weights too."""
        weights, distances, x, y = self._best_line(sin, cos)
        pulls = np.multiply(distances, weights, out=distances)
        x_pull, y_pull, pull = _rows(self.points.dot(pulls.T))
        from_distances = cos * (x_pull - x * pull) + sin * (y_pull - y * pull)

        squared_pulls = np.multiply(pulls, pulls, out=pulls)
        x_part, y_part, *shared_part = _rows(self.variances.dot(squared_pulls.T))
        from_variances = sin * cos * (x_part - y_part)
        from_covariances = (cos * cos - sin * sin) * sum(shared_part)
        return from_distances - from_variances + from_covariances

    def _arc(self) -> list[float]:
        """Return a first guess at the angle, between two that enclose the lowest minimum.

        No distance has a variance above σx² + σy². With those weights, χ² is the simple wave
        of notebook 05, and lies below ours. Where even it is above the guess, we need not look.
        """
        weights = 1 / (self.variances[0] + self.variances[1])
        x_sum, y_sum, total = (self.points @ weights).tolist()
        centered = self.points[:2] - [[x_sum / total], [y_sum / total]]
        (xx, xy), (_, yy) = ((weights * centered) @ centered.T).tolist()

        guess = math.atan2(2 * xy, xx - yy) / 2
        wave_height = math.hypot(xx - yy, 2 * xy)
        wave_minimum = (xx + yy - wave_height) / 2
        score, _ = self.score(guess)
        rise = abs(score - wave_minimum)
        sine = math.sqrt(rise / wave_height) if rise < wave_height else 1
        reach = 1.05 * math.asin(sine) + 1e-6  # A little more, to allow for rounding.
        return [guess - reach, guess, guess + reach]

    @functools.cached_property
    def rising_angles(self) -> Array:
        """Return angles between 0 and π/2, dense where b is near some point's σy/σx."""
        variance_ratios = self.variances[1] / self.variances[0]
        lowest = math.log(min(variance_ratios.min(), 1)) / 2
        highest = math.log(max(variance_ratios.max(), 1)) / 2
        step_in_peak = STEP_IN_PEAK * math.acos(self.largest_correlation)
        step = min(LOG_STEP, max(step_in_peak, FINEST_STEP))
        dense = np.arange(lowest - 2 * LOG_STEP, highest + 2 * LOG_STEP + step, step)
        log_slopes = np.concatenate([dense[0] - BEYOND[::-1], dense, dense[-1] + BEYOND])
        return np.asarray(np.arctan(np.exp(log_slopes)))

    def _angles(self) -> Array:
        """Return the angles to try, in order."""
        rising = self.rising_angles
        n = self.points.shape[1]
        if 4 * len(rising) * n < BATCH:  # It is quicker to try them all than to choose.
            return np.concatenate([-rising[::-1], rising, [math.pi - rising[-1]]])
        arc = self._arc()
        angles = np.concatenate([rising - math.pi, -rising, rising, math.pi - rising, arc])
        return np.sort(angles[(arc[0] <= angles) & (angles <= arc[2])])

    def _gradients(self, angles: Array) -> Array:
        """Return the gradient at each of many angles."""
        sin, cos = np.sin(angles), np.cos(angles)
        size = BATCH // self.points.shape[1] + 1
        batches = [slice(start, start + size) for start in range(0, len(angles), size)]
        return np.concatenate([self._gradient(sin[batch], cos[batch]) for batch in batches])

    def _minimum(self, gradient_at_ends: dict[float, float]) -> float:
        """Return the angle, between two ends, at which the gradient is zero."""
        from scipy.optimize import brentq

        def gradient(angle: float) -> Any:
            # Worked out again, a gradient near zero could round to the other sign.
            if angle in gradient_at_ends:
                return gradient_at_ends[angle]
            return self._gradient(math.sin(angle), math.cos(angle))

        low, high = gradient_at_ends
        return float(brentq(gradient, low, high, xtol=1e-17, rtol=1e-13, maxiter=200))

    def search(self, rounding: float) -> tuple[float, float, Point]:
        """Return the lowest minimum's slope and its `score`, given the points' rounding."""
        angles = self._angles()
        gradients = self._gradients(angles)
        falls = gradients < 0
        stops_falling = falls[:-1] & ~falls[1:]

        minima = []
        for i in stops_falling.nonzero()[0].tolist():
            angle = self._minimum({angles.item(k): gradients.item(k) for k in (i, i + 1)})
            score, point = self.score(angle)
            minima.append((score, point, angle))
        if not minima:
            raise ValueError(ROUND_CLOUD)

        score, point, angle = min(minima)
        if abs(gradients).max() < rounding * score:  # χ² is the same in every direction.
            raise ValueError(ROUND_CLOUD)
        b = math.tan(angle)
        if abs(b) * rounding > 1:  # The line is vertical, for all that we can tell.
            b = math.inf
        return b, score, point
