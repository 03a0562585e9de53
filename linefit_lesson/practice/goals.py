"""What each step of the derivation takes as given, and when it is finished."""

import math
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from ..algebra import Expression
from . import symbols as s
from .equations import equation, sides
from .examples import Example, changed, cloud, value

Solutions = Callable[[Example], list[Example]]


def _any_line(example: Example) -> list[Example]:
    return [example]


def _through_the_centroid(example: Example) -> list[Example]:
    return [changed(example, s.y0, value(equation("5.73"), example))]


def with_slope(example: Example, b: float) -> Example:
    """Return the line of this slope through the centroid."""
    return _through_the_centroid(changed(example, s.b, b))[0]


def _least_squares(example: Example) -> list[Example]:
    return [with_slope(example, value(equation("least-squares slope"), example))]


def both_roots(example: Example) -> list[Example]:
    """Return the best line and then the worst."""
    best = value(equation("best root"), example)
    return [with_slope(example, best), with_slope(example, -1 / best)]


def _best_root(example: Example) -> list[Example]:
    return both_roots(example)[:1]


def _both_angles(example: Example) -> list[Example]:
    return [changed(root, s.theta, math.atan(root[s.b])) for root in both_roots(example)]


def _both_slopes(example: Example) -> list[Example]:
    """Return the two lines, described by the angle that a calculator gives."""
    angle = math.atan(value(equation("5.70"), example)) / 2
    return [changed(root, s.theta, angle) for root in both_roots(example)]


class Goal(NamedTuple):
    """A line of working must hold for all the `solutions`. The rest describes the last line."""

    name: str
    solutions: Solutions
    unknown: Expression | None = None  # A condition holds only for some values of this.
    before: str = ""  # This names the step that this one starts from.
    gone: tuple[Expression, ...] = ()  # These symbols must have been replaced.
    multiplied_out: bool = False
    most_names: int = 1000

    @property
    def left(self) -> Expression | None:
        """What the answer gives a formula for. It is None if the equation ends in = 0."""
        found = sides(self.name)
        return None if found[-1].value == 0 else found[0].value

    @property
    def is_derivative(self) -> bool:
        return len(sides(self.name)) == 1

    def examples(self) -> list[list[Example]]:
        """Return the solutions for each of several clouds."""
        return _examples(self.solutions)


@cache
def _examples(solutions: Solutions) -> list[list[Example]]:
    return [solutions(cloud(seed, 5 + seed)) for seed in range(4)]


UNPRIMED = s.x, s.y, s.y0
PRIMED = s.xp, s.yp, s.y0p
GOALS = {
    goal.name: goal
    for goal in [
        Goal("21.52", _any_line),
        Goal("dD/dy0", _any_line, before="21.52"),
        Goal("dD/db", _any_line, before="21.52"),
        Goal("least-squares intercept", _through_the_centroid, s.y0, gone=(s.y0p,)),
        Goal("least-squares slope", _least_squares, s.b, gone=(s.y0, s.y0p)),
        Goal("5.58", _any_line),
        Goal("5.59", _any_line, before="5.58"),
        Goal("5.60", _any_line, before="5.59", gone=UNPRIMED),
        Goal("5.61", _any_line, before="5.60"),
        Goal("5.62", _through_the_centroid, s.y0, before="5.61", multiplied_out=True),
        Goal("5.63", _through_the_centroid, before="5.60"),
        Goal("5.64", both_roots, s.b, before="5.63", multiplied_out=True),
        Goal("5.65", both_roots, s.b, before="5.64", multiplied_out=True, most_names=8),
        Goal("best root", _best_root, s.b, before="5.65"),
        Goal("5.66", _any_line),
        Goal("5.67", _any_line, before="5.66"),
        Goal("5.68", _any_line, multiplied_out=True),
        Goal("5.69", _both_angles, s.theta, before="5.68", gone=(s.b,), multiplied_out=True),
        Goal("5.70", _both_angles, s.theta, before="5.69", gone=(s.b, s.theta)),
        Goal("5.71", _both_slopes, s.b, before="5.70", gone=(*UNPRIMED, *PRIMED)),
        Goal("5.72", _both_angles, s.theta, before="5.70", gone=(s.b, s.theta, *PRIMED)),
        Goal("5.73", _through_the_centroid, s.y0, before="5.62", gone=PRIMED),
    ]
}
