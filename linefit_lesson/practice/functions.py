"""Try a student's short function, as the homework's checks do, and name its likely mistake."""

import copy
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ..data import simulate
from ..fitting import fit_ols
from ..fitting.fits import best_slope
from ..fitting.inputs import Array
from ..fitting.moments import moments
from ..student_code import NoAnswer, called, real_numbers
from .report import Report, not_yet


class Trial(NamedTuple):
    """One call of the student's function: its right result, and each mistake's."""

    arguments: tuple[Any, ...]
    right: Any
    mistakes: dict[str, Any]


class Task(NamedTuple):
    returns: str  # This describes the result, to a student whose result has another shape.
    trial: Callable[[Array, Array], Trial]


def _score(x: Array, y: Array) -> Trial:
    y0, b = 0.7, -1.6
    residuals = y - b * x - y0
    plain_sum = residuals.sum()
    mistakes = {
        "The residuals are added before they are squared. Square each first.": plain_sum**2,
        "The residuals are not squared.": plain_sum,
        "That is the mean of the squares, and D is their sum.": np.mean(residuals**2),
        "The intercept has the wrong sign.": np.sum((y - b * x + y0) ** 2),
        "The slope has the wrong sign.": np.sum((y + b * x - y0) ** 2),
        "The intercept and the slope are swapped.": np.sum((y - y0 * x - b) ** 2),
    }
    return Trial((x, y, y0, b), np.sum(residuals**2), mistakes)


def _slopes(x: Array, _: Array) -> Trial:
    def slopes(sigma_x: float, sigma_y: float, seeds: Any, swap: bool = False) -> list[float]:
        samples = [
            simulate(50, slope=2, sigma_x=sigma_x, sigma_y=sigma_y, seed=k) for k in seeds
        ]
        return [(fit_ols(s.y, s.x) if swap else fit_ols(s.x, s.y)).slope for s in samples]

    sigma_x, seeds = round(float(x.std()) / 3, 2), range(100)
    mistakes = {
        "The slopes are all the same. Give each sample its seed.": slopes(sigma_x, 0.5, [0]),
        "The two errors are swapped.": slopes(0.5, sigma_x, seeds),
        "That is x on y. Give fit_ols the x first.": slopes(sigma_x, 0.5, seeds, swap=True),
    }
    return Trial((sigma_x,), slopes(sigma_x, 0.5, seeds), mistakes)


def _distance(x: Array, y: Array) -> Trial:
    y0, b = 0.7, -1.6
    gap = x * b - y + y0
    right = gap / np.sqrt(b**2 + 1)
    mistakes = {
        "The sign is wrong: d is positive for a point below the line.": -right,
        "The sign is lost. Keep it: d is negative for a point above the line.": abs(right),
        "That is the vertical gap. It still has to be divided.": gap,
        "The square root is missing.": gap / (b**2 + 1),
        "The square root is wrong. In Python, b squared is b**2.": gap / np.sqrt(b**2 - 1),
        "Only the last term is divided. Put brackets around the numerator.": (
            x * b - y + y0 / np.sqrt(b**2 + 1)
        ),
    }
    return Trial((x, y, y0, b), right, mistakes)


def three_means(x: Array, y: Array) -> Array:
    """Return xx, xy and yy."""
    m = moments(x, y)
    return np.array([m.xx, m.xy, m.yy])


def _three_means(x: Array, y: Array) -> Trial:
    right = three_means(x, y)
    xx, xy, yy = right
    n = len(x)
    mistakes = {
        "The points are not centered. Subtract each mean first.": np.mean(
            [x * x, x * y, y * y], 1
        ),
        "Those are sums. Divide by the number of points.": n * right,
        "They are divided by N − 1, as np.cov does. A mean divides by N.": right * n / (n - 1),
        "The order is wrong: return xx, xy, yy.": [xx, yy, xy],
        "The mean of a product is not the product of the means. Multiply first.": [xx, 0, yy],
        "Square at each point first, and then take the mean.": [0, xy, 0],
        "Multiply at each point first, and then take the mean.": [0, 0, 0],
    }
    return Trial((x, y), right, mistakes)


def _slope(x: Array, y: Array) -> Trial:
    xx, xy, yy = three_means(x, y).tolist()
    right = best_slope(xx, xy, yy, 1, 1)
    double_angle = np.arctan(2 * xy / (xx - yy))
    first, unhalved = np.tan(double_angle / 2), np.tan(double_angle)
    other = -1 / first
    mistakes = {
        "It takes the wrong root for a tall cloud. Use the sign rule.": first,
        "It takes the wrong root every time: this is the worst line.": -1 / right,
        "The other root is −1/b, and not −b.": np.copysign(first, xy),
        "The other root is −1/b, and not 1/b.": first if first * xy > 0 else 1 / first,
        "The sign rule needs the sign of b as well as that of xy.": other if xy < 0 else first,
        "The sign rule needs the sign of xy as well as that of b.": max(first, other),
        "Equation 5.70 gives twice the angle. Halve it.": unhalved,
        "The angle is not halved.": unhalved if unhalved * xy > 0 else -1 / unhalved,
        "That is the angle. The slope is its tangent.": double_angle / 2,
        "That is ordinary least squares.": xy / xx,
    }
    return Trial((xx, xy, yy), right, mistakes)


TASKS = {
    "score": Task("one number", _score),
    "slopes": Task("a list of 100 slopes", _slopes),
    "distance": Task("an array, with one distance for each point", _distance),
    "three means": Task("three numbers, xx, xy and yy", _three_means),
    "slope": Task("one number", _slope),
}


def check_function(task: str, function: Callable[..., Any]) -> Report:
    """Try a function of notebooks 02 to 05 on several data sets.

    Examples
    --------
    >>> check_function("score", lambda x, y, y0, b: (y - b * x - y0).sum() ** 2)
    Not yet. The residuals are added before they are squared. Square each first.
    """
    if task not in TASKS:
        return not_yet(f"There is no task “{task}”. The tasks are: {', '.join(TASKS)}.")
    if not callable(function):
        return not_yet("Give the check your function's name, with no brackets after it.")
    trials = []
    for seed, slope in enumerate([0.4, 2.5, -0.6, -3]):
        x, y, *_ = simulate(12, slope=slope, sigma_x=0.3, sigma_y=0.3, seed=seed)
        trials.append(TASKS[task].trial((1 + seed) * x + 3, (1 + seed) * y - 2))
    try:
        returned = [called(function, *copy.deepcopy(trial.arguments)) for trial in trials]
        if all(result is None or result is ... for result in returned):
            return Report(False, "To do: write the function's body, and end it with return.")
        results = [_numbers(result, trials[0].right, TASKS[task]) for result in returned]
    except NoAnswer as problem:
        return not_yet(str(problem))

    def gives(expected: list[Any]) -> bool:
        pairs = zip(results, expected, strict=True)
        return all(np.allclose(result, other, rtol=1e-6, atol=1e-9) for result, other in pairs)

    if gives([trial.right for trial in trials]):
        return Report(True, f"Passed. Your function is right on all {len(trials)} data sets.")
    for mistake in trials[0].mistakes:
        if gives([trial.mistakes[mistake] for trial in trials]):
            return not_yet(mistake)
    if gives([results[0]] * len(trials)):
        return not_yet("It always gives the same result. Use the names in its first line.")
    return not_yet("Its result is wrong, and I cannot tell why. Check it line by line.")


def _numbers(result: Any, right: Any, task: Task) -> Array:
    if result is None:
        raise NoAnswer("For some data it returns nothing. Is the return inside an if?")
    numbers = real_numbers(result if np.ndim(right) else [result], np.size(right))
    if numbers is None:
        raise NoAnswer(f"It must return {task.returns}, but it returns {repr(result)[:60]}")
    return numbers
