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
        """Return this interval, widened to hold another that does not pass the vertical."""
        if self.low <= self.high:
            return Interval(min(self.low, other.low), max(self.high, other.high))
        # The other may cut into the gap between the two rays. Keep the larger piece.
        gaps = (min(self.low, other.low), self.high), (self.low, max(self.high, other.high))
        low, high = max(gaps, key=lambda gap: gap[0] - gap[1])
        return Interval(low, high) if low > high else Interval(-math.inf, math.inf)

    def written(self, write: Callable[[float], str]) -> str:
        """Put the interval into symbols, given a way to write a number."""
        if self == (-math.inf, math.inf):
            return "any slope"
        low, high = map(write, self)
        return f"b ≥ {low} or b ≤ {high}" if self.low > self.high else f"{low} ≤ b ≤ {high}"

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
    from scipy.special import stdtrit  # SciPy takes a moment to load

    return float(stdtrit(freedom, (1 + level) / 2))


def limits_of_agreement(differences: Array) -> tuple[float, float, float]:
    """Return the mean difference, between the limits that hold about 95% of the differences."""
    mean = float(differences.mean())
    reach = 1.96 * math.hypot(*(differences - mean)) / math.sqrt(len(differences) - 1)
    return mean - reach, mean, mean + reach


def slope_wobble(m: Moments, sigma_x: float, sigma_y: float) -> tuple[float, float]:
    """Return (from_y, from_x) such that se(b) = from_y + b²·from_x.

    For equal errors both are se(θ), because b = tan θ gives se(b) = (1 + b²)·se(θ).
    """
    if m.n == 2:
        return math.nan, math.nan
    if m.determinant == 0:
        return 0.0, 0.0
    gap = math.hypot(sigma_y**2 * m.xx - sigma_x**2 * m.yy, 2 * sigma_x * sigma_y * m.xy)
    wobble = math.sqrt(m.determinant / (m.n - 2)) / gap  # gap is λ₁ − λ₂
    return sigma_y**2 * wobble, sigma_x**2 * wobble


def height_stderr(m: Moments, b: float) -> float:
    """Return the standard error of the line's height at x̄."""
    if m.n == 2 or math.isinf(b):
        return math.nan
    extra = m.xx * b - m.xy
    mean_square_residual = (m.determinant + extra * extra) / m.xx
    return math.sqrt(mean_square_residual / (m.n - 2))


def exact_interval(b: float, from_y: float, from_x: float, t: float) -> Interval:
    """Return tan(θ ± φ), where sin 2φ = 2t·se(θ) and t is the quantile for the level."""
    sin_2phi = 2 * t * math.sqrt(from_y * from_x)
    if sin_2phi >= 1:
        return Interval(-math.inf, math.inf)
    reach = 2 * t / (1 + math.sqrt(1 - sin_2phi**2))  # tan φ = reach·se(θ)

    def end(step: float) -> float:
        # The addition formula for the tangent, which keeps its digits on a steep line.
        rise, run = b + step * from_y, 1 - b * step * from_x
        if math.isinf(b):
            rise, run = 1.0, -step * from_x
        return rise / run if run else math.copysign(math.inf, rise)

    return Interval(end(-reach), end(reach))
