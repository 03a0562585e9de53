"""Put numbers into algebra. Two sides that agree on several random examples are equal.

That is far quicker than simplifying, and no way of writing an answer can defeat it.
"""

import math
from typing import Any

import numpy as np
import sympy

from ..algebra import Expression
from . import symbols as s
from .equations import equation

# Each symbol has a number, or an array with one for each point.
Example = dict[Expression, Any]
FUNCTIONS: dict[Any, Any] = {
    sympy.Add: lambda *terms: sum(terms),
    sympy.Mul: lambda *factors: math.prod(factors),
    sympy.Pow: np.power,
    sympy.sin: np.sin,
    sympy.cos: np.cos,
    sympy.tan: np.tan,
    sympy.cot: lambda angle: 1 / np.tan(angle),
    sympy.atan: np.arctan,
    s.mean: np.mean,
}


def value(expression: Expression, example: Example) -> Any:
    """Return an expression's value, which is NaN where it has none."""
    if expression in example:
        return example[expression]
    if expression.func is s.total:
        return example[s.N] * np.mean(value(expression.args[0], example))
    if expression.func in FUNCTIONS:
        arguments = [value(argument, example) for argument in expression.args]
        with np.errstate(all="ignore"):
            return FUNCTIONS[expression.func](*arguments)
    if expression.is_Rational or expression is sympy.pi:
        return np.float64(expression)
    return np.nan


def are_equal(sides: list[Expression], example: Example) -> bool:
    first, *others = [value(side, example) for side in sides]
    with np.errstate(all="ignore"):
        return all(np.all(abs(other - first) < 1e-9 * (1 + abs(first))) for other in others)


def cloud(seed: int, n: int) -> Example:
    """Return some points, and a line and an angle that have nothing to do with them."""
    rng = np.random.default_rng(seed)
    x = rng.normal(2, 1, n)
    # The clouds rise and fall by turns, and some are taller than they are wide.
    y = rng.normal((-1) ** seed * (0.5 + seed % 3) * x, 0.8) + 1
    b, y0, sigma, theta = rng.uniform([1.2, 0.5, 0.5, 0.2], [2, 1, 0.9, 0.7])
    example = {s.x: x, s.y: y, s.N: np.float64(n), s.sigma: sigma, s.b: b, s.y0: y0}
    return changed(example, s.theta, theta)


def changed(example: Example, symbol: Expression, new: Any) -> Example:
    """Return an example with one value changed, and with all that depends on it."""
    example = example | {symbol: np.float64(new)}
    x, y = example[s.x], example[s.y]
    example[s.xp] = x - x.mean()
    example[s.yp] = y - y.mean()
    example[s.r] = np.hypot(example[s.xp], example[s.yp])
    example[s.alpha] = np.arctan2(example[s.yp], example[s.xp])
    example[s.y0p] = example[s.y0] + x.mean() * example[s.b] - y.mean()
    for defined, name in (s.d, "5.58"), (s.chi2, "5.59"), (s.D, "21.52"):
        example[defined] = value(equation(name), example)
    example[s.xpp] = value(equation("5.66"), example)
    example[s.ypp] = value(equation("5.67"), example)
    return example


def off_center(example: Example) -> Example:
    """Measure x′ and y′ from another origin, so that a mistake in their means shows."""
    across, up = example[s.x][0], example[s.y][0]
    return example | {
        s.xp: example[s.xp] + across,
        s.yp: example[s.yp] + up,
        s.y0p: example[s.y0p] - across * example[s.b] + up,
    }
