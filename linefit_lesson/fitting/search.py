"""Find the lowest χ² for points that each have their own error bars.

No formula gives that line, and χ² can have several minima. So we turn a line through
every direction that could be the best, polish each minimum, and keep the lowest.
"""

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


class Cloud:
    """Points with error bars. `Any` below is one number, or one for each of many angles."""

    def __init__(self, x: Array, y: Array, errors: Errors) -> None:
        sigma_x, sigma_y, rho = errors
        larger = np.maximum(sigma_x, sigma_y)
        self.unit = float(larger.max())  # errors are kept in this unit, so squares stay small
        if larger[best := larger.argmin()] < SMALLEST_RATIO * self.unit:
            # One very precise point pins the line. More weight would only magnify its rounding.
            pinned = (x == x[best]) & (y == y[best])
            raised = np.maximum(1, SMALLEST_RATIO * larger[~pinned].min() / larger)
            sigma_x, sigma_y, larger = sigma_x * raised, sigma_y * raised, larger * raised
        sigmas = np.maximum([sigma_x, sigma_y], SMALLEST_RATIO * larger) / self.unit
        self.errors, self.most_correlated = (
            Errors(sigmas[0], sigmas[1], rho),
            float(np.abs(rho).max()),
        )
        self.variances = sigmas * sigmas
        if self.most_correlated:  # a third row, for the covariance
            self.variances = np.vstack([self.variances, rho * sigmas[0] * sigmas[1]])
        self.points = np.array([x, y, np.ones(len(x))])

    def _best_line(self, sin: Any, cos: Any) -> tuple[Array, Array, Any, Any]:
        """Return each point's weight and distance (5.58), and the line's center."""
        shares = [sin * sin, cos * cos, -2 * sin * cos][: len(self.variances)]
        weights = np.array(shares).T.dot(self.variances)
        np.reciprocal(weights, out=weights)
        x_sum, y_sum, total = _rows(self.points.dot(weights.T))
        x, y = x_sum / total, y_sum / total
        return weights, np.array([sin, -cos, y * cos - x * sin]).T.dot(self.points), x, y

    def score(self, angle: float) -> tuple[float, Point]:
        """Return χ²·unit² for the best line at this angle, and a point on that line."""
        weights, distances, x, y = self._best_line(math.sin(angle), math.cos(angle))
        return float((weights * distances) @ distances), (float(x), float(y))

    def _gradient(self, sin: Any, cos: Any) -> Any:
        """Return ½·dχ²/dθ. Turning the line changes the distances, and the weights too."""
        weights, pulls, x, y = self._best_line(sin, cos)
        pulls *= weights
        x_pull, y_pull, pull = _rows(self.points.dot(pulls.T))
        pulls *= pulls
        x_part, y_part, *shared = _rows(self.variances.dot(pulls.T))
        torque = cos * (x_pull - x * pull) + sin * (y_pull - y * pull)
        return torque - sin * cos * (x_part - y_part) + (cos * cos - sin * sin) * sum(shared)

    def _arc(self) -> list[float]:
        """Return a first guess at the angle, between two that enclose the lowest minimum.

        No distance has a variance above σx² + σy². With those weights, χ² is the simple wave
        of notebook 05, and lies below ours. Where even it is above the guess, we need not look.
        """
        weights = 1 / (self.variances[0] + self.variances[1])
        x_sum, y_sum, total = (self.points @ weights).tolist()
        centered = self.points[:2] - [[x_sum / total], [y_sum / total]]
        (xx, xy), (_, yy) = ((weights * centered) @ centered.T).tolist()
        guess, swing = math.atan2(2 * xy, xx - yy) / 2, math.hypot(xx - yy, 2 * xy)
        rise = abs(self.score(guess)[0] - (xx + yy - swing) / 2)
        reach = 1.05 * math.asin(math.sqrt(rise / swing) if rise < swing else 1) + 1e-6
        return [guess - reach, guess, guess + reach]

    def _angles(self) -> Array:
        """Return the angles to try, dense where |b| is near some point's σy/σx."""
        ratios = self.variances[1] / self.variances[0]
        low, high = math.log(min(ratios.min(), 1)) / 2, math.log(max(ratios.max(), 1)) / 2
        step = min(LOG_STEP, max(STEP_IN_PEAK * math.acos(self.most_correlated), FINEST_STEP))
        dense = np.arange(low - 2 * LOG_STEP, high + 2 * LOG_STEP + step, step)
        logs = np.concatenate([dense[0] - BEYOND[::-1], dense, dense[-1] + BEYOND])
        rising = np.arctan(np.exp(logs))
        if 4 * len(rising) * self.points.shape[1] < BATCH:  # quicker to try all than to choose
            return np.concatenate([-rising[::-1], rising, [math.pi - rising[-1]]])
        arc = self._arc()
        angles = np.concatenate([rising - math.pi, -rising, rising, math.pi - rising, arc])
        return np.sort(angles[(arc[0] <= angles) & (angles <= arc[2])])

    def search(self, blur: float) -> tuple[float, float, Point]:
        """Return the lowest minimum's slope and its `score`. `blur` is the points' rounding."""
        from scipy.optimize import brentq

        angles, step = self._angles(), BATCH // self.points.shape[1] + 1
        sin, cos, starts = np.sin(angles), np.cos(angles), range(0, len(angles), step)
        gradients = np.concatenate(
            [self._gradient(sin[i : i + step], cos[i : i + step]) for i in starts]
        )

        def polish(i: int) -> float:
            # Worked out again, a gradient near zero could round to the other sign.
            ends = {angles.item(k): gradients.item(k) for k in (i, i + 1)}

            def gradient(a: float) -> Any:
                return ends[a] if a in ends else self._gradient(math.sin(a), math.cos(a))

            return float(brentq(gradient, *ends, xtol=1e-17, rtol=1e-13, maxiter=200))

        falls = gradients < 0
        minima = map(polish, (falls[:-1] > falls[1:]).nonzero()[0].tolist())
        scored = sorted((*self.score(angle), angle) for angle in minima)
        if not scored or abs(gradients).max() < blur * scored[0][0]:
            raise ValueError(ROUND_CLOUD)
        score, point, angle = scored[0]
        b = math.tan(angle)
        return math.inf if abs(b) * blur > 1 else b, score, point
