"""How far a fitted line may be from the true one, judged by the scatter about it.

For equal errors, the line's angle θ has the standard error

    se(θ) = √(λ₁λ₂ / (n − 2)) / (λ₁ − λ₂),

where λ₁ and λ₂ are the cloud's variances along and across the line. The functions
here are that formula and its consequences, with the sigmas multiplied through so
that either may be zero.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from .inputs import Array
from .moments import Moments


class Interval(NamedTuple):
    """The slopes that the data allow. If low > high, the range passes through the vertical."""

    low: float
    high: float

    def holding(self, other: "Interval") -> "Interval":
        """Return this interval, widened to hold another."""
        if self.low <= self.high and other.low <= other.high:
            return Interval(min(self.low, other.low), max(self.high, other.high))
        if self.low <= self.high:
            return other.holding(self)
        if other.low > other.high:  # Both pass through the vertical.
            both = Interval(min(self.low, other.low), max(self.high, other.high))
            return both if both.low > both.high else Interval(-math.inf, math.inf)
        # The other may cut into the gap between the two rays. Keep the larger piece.
        lower_piece = Interval(min(self.low, other.low), self.high)
        upper_piece = Interval(self.low, max(self.high, other.high))
        larger = max(lower_piece, upper_piece, key=lambda gap: gap.low - gap.high)
        return larger if larger.low > larger.high else Interval(-math.inf, math.inf)

    def written(self, write: Callable[[float], str]) -> str:
        """Put the interval into symbols, given a way to write a number."""
        if self == (-math.inf, math.inf):
            return "any slope"
        low, high = write(self.low), write(self.high)
        if self.low > self.high:
            return f"b ≥ {low} or b ≤ {high}"
        return f"{low} ≤ b ≤ {high}"

    def __format__(self, spec: str) -> str:
        return self.written(lambda end: format(end, spec or ".4g"))

    def __repr__(self) -> str:
        return format(self)

    def __contains__(self, slope: object) -> bool:
        b = float(slope)  # type: ignore[arg-type]
        if self.low > self.high:
            return b >= self.low or b <= self.high
        return self.low <= b <= self.high


def student_t(freedom: float, level: float) -> float:
    """Return how many standard errors an interval reaches: for 95%, 1.96 or more."""
    from scipy.special import stdtrit  # SciPy takes a moment to load.

    return float(stdtrit(freedom, (1 + level) / 2))


def limits_of_agreement(differences: Array) -> tuple[float, float, float]:
    """Return the mean difference, between the limits that hold about 95% of the differences."""
    mean = float(differences.mean())
    root_sum_square = math.hypot(*(differences - mean))  # This cannot overflow.
    margin = 1.96 * root_sum_square / math.sqrt(len(differences) - 1)
    return mean - margin, mean, mean + margin


def slope_stderr_parts(m: Moments, sigma_x: float, sigma_y: float) -> tuple[float, float]:
    """Return (from_y, from_x) such that se(b) = from_y + b²·from_x.

    For equal errors both are se(θ), because b = tan θ gives se(b) = (1 + b²)·se(θ).
    """
    if m.n == 2:
        return math.nan, math.nan
    if m.determinant == 0:
        return 0.0, 0.0
    gap = math.hypot(sigma_y**2 * m.xx - sigma_x**2 * m.yy, 2 * sigma_x * sigma_y * m.xy)
    angle_stderr = math.sqrt(m.determinant / (m.n - 2)) / gap  # The gap is λ₁ − λ₂.
    return sigma_y**2 * angle_stderr, sigma_x**2 * angle_stderr


def height_stderr(m: Moments, b: float) -> float:
    """Return the standard error of the line's height at x̄."""
    if m.n == 2 or math.isinf(b):
        return math.nan
    extra = m.xx * b - m.xy  # This is zero for y on x, whose residuals are the smallest.
    mean_square_residual = (m.determinant + extra * extra) / m.xx
    return math.sqrt(mean_square_residual / (m.n - 2))


def exact_interval(b: float, from_y: float, from_x: float, t: float) -> Interval:
    """Return tan(θ ± φ), where sin 2φ = 2t·se(θ) and t is the quantile for the level."""
    sin_2phi = 2 * t * math.sqrt(from_y * from_x)
    if sin_2phi >= 1:
        return Interval(-math.inf, math.inf)
    reach = 2 * t / (1 + math.sqrt(1 - sin_2phi**2))  # tan φ = reach·se(θ)

    def end(step: float) -> float:
        # This is the addition formula for the tangent, which keeps its digits on a steep line.
        if math.isinf(b):
            rise, run = 1.0, -step * from_x
        else:
            rise, run = b + step * from_y, 1 - b * step * from_x
        return rise / run if run else math.copysign(math.inf, rise)

    return Interval(end(-reach), end(reach))
