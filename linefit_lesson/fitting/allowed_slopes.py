"""The interval of notebook 08, for points that each have their own errors.

At the true slope, the residuals are independent of where the points lie along the line.
So regress the one on the other, at a trial slope, and divide the result by its standard
error. That ratio, S, is zero at the best fit, and a standard normal at the true slope.
The interval is the unbroken range about the best fit in which S is believable.
"""

import functools
import math
from collections.abc import Callable

from .inputs import Array
from .uncertainty import Interval

Excess = Callable[[float], float]


def allowed_slopes(b: float, step: float, excess: Excess, angles: Array) -> Interval:
    """Return the slopes about b at which `excess`, a function of the angle, is not positive.

    The interval would be b ± step if S grew evenly. `angles` go round a half turn, so close
    together that S cannot rise and fall again between two of them.
    """
    if step < 1e-8 * (1 + abs(b)):  # Over so small a range, S does grow evenly.
        return Interval(b - step, b + step)
    low = _end(b, -step, excess, angles)
    if low is None:
        return Interval(-math.inf, math.inf)
    high = _end(b, step, excess, angles)
    return Interval(-math.inf, math.inf) if high is None else Interval(low, high)


def _end(b: float, step: float, excess: Excess, angles: Array) -> float | None:
    """Turn the line one way, and return the first slope that is ruled out, if any is."""
    from scipy.optimize import brentq

    best = math.atan(b)
    direction = math.copysign(1, step)

    @functools.cache
    def excess_after(turn: float) -> float:
        return excess(best + direction * turn) if turn else -1.0

    guess = abs(math.atan(b + 1.1 * step) - best)
    turns = (direction * (angles - best) % math.pi).tolist()
    allowed = 0.0
    for turn in sorted([guess, 2 * guess % math.pi, *turns]):
        if excess_after(turn) > 0:
            end = brentq(excess_after, allowed, turn, xtol=1e-9 * guess)
            return math.tan(best + direction * end)
        allowed = turn
    return None
