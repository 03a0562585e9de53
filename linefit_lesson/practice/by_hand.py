"""A fit that is small enough to do by hand, with fresh numbers for each seed."""

import math
import zlib
from typing import Any, NamedTuple

import numpy as np

from ..fitting import fit_orthogonal
from ..student_code import real_numbers
from .functions import three_means
from .report import Report, not_yet

COUNT = 5


class Points(NamedTuple):
    """Points with whole numbers, which show themselves as a small table."""

    x: list[int]
    y: list[int]

    def __repr__(self) -> str:
        return "\n".join(
            name + "".join(f"{number:4}" for number in numbers)
            for name, numbers in (("x:", self.x), ("y:", self.y))
        )


def points_for(seed: Any) -> Points:
    """Return five points whose means are whole, and for which 5.65 has a neat square root."""
    rng = np.random.default_rng(zlib.crc32(str(seed).encode()))
    while True:
        x, y = rng.integers(-4, 5, (2, COUNT))
        x[-1], y[-1] = -x[:-1].sum(), -y[:-1].sum()  # Now these are x′ and y′.
        xx, xy, yy = int(x @ x), int(x @ y), int(y @ y)
        discriminant = (xx - yy) ** 2 + 4 * xy**2
        is_neat = math.isqrt(discriminant) ** 2 == discriminant and xx != yy
        is_a_loose_line = 0.5 * xx * yy < xy**2 < 0.95 * xx * yy
        if is_neat and is_a_loose_line and len(set(x)) == COUNT:
            break
    order = x.argsort()
    x_mean, y_mean = rng.integers(1, 4, 2) - [x.min(), y.min()]
    return Points((x[order] + x_mean).tolist(), (y[order] + y_mean).tolist())


def check_by_hand(seed: Any, **answers: Any) -> Report:
    """Check x_mean, y_mean, xx, yy, xy, b and y0 in turn, up to the first mistake."""
    x, y = np.array(points_for(seed), float)
    xx, xy, yy = three_means(x, y)
    fit = fit_orthogonal(x, y)
    b = fit.slope
    right = {
        "x_mean": x.mean(),
        "y_mean": y.mean(),
        "xx": xx,
        "yy": yy,
        "xy": xy,
        "b": b,
        "y0": fit.intercept,
    }
    mistakes = {
        "xx": _mistakes_in_a_mean(xx, x * x) | {"That is yy.": yy},
        "yy": _mistakes_in_a_mean(yy, y * y),
        "xy": _mistakes_in_a_mean(xy, x * y),
        "b": {
            "That is the wrong root: the worst line. Use the sign rule.": -1 / b,
            "That is ordinary least squares.": xy / xx,
            "Its sign is wrong.": -b,
            "It is upside down. Are xx and yy swapped?": 1 / b,
            "That is the angle. The slope is its tangent.": math.degrees(fit.angle),
            "That is tan 2θ. Find θ, and then its tangent.": 2 * xy / (xx - yy),
        },
        "y0": {
            "A sign is wrong in 5.73.": y.mean() + b * x.mean(),
            "Its sign is wrong.": -fit.intercept,
        },
    }
    unknown = answers.keys() - right.keys()
    if unknown:
        return not_yet(f"I do not know {unknown.pop()}. The names are: {', '.join(right)}.")

    so_far = ""
    for name, value in right.items():
        if answers.get(name) in (None, ...):
            return Report(
                False, f"{so_far}To do: work out {name}, and type it in place of None."
            )
        given = real_numbers([answers[name]], 1)
        if given is None:
            return not_yet(f"{name} must be one number, such as 1.5 or 3 / 2.")
        # A slope that was rounded to two decimals moves the intercept by this much.
        slack = 0.0051 * (1 + x.mean()) if name == "y0" else 0.0051
        if not abs(given[0] - value) <= slack:
            usual = mistakes.get(name, {}).items()
            why = [words for words, wrong in usual if abs(given[0] - wrong) <= slack]
            hint = why[0] if why else "Check each step, and keep two decimals or more."
            return not_yet(f"{so_far}Your {name} is wrong. {hint}")
        so_far = f"All is right as far as {name}. "
    return Report(True, f"Passed. The line is {fit}.")


def _mistakes_in_a_mean(right: float, raw_products: Any) -> dict[str, float]:
    return {
        "That is the sum. Divide it by N.": COUNT * right,
        "It is divided by N − 1. A mean divides by N.": right * COUNT / (COUNT - 1),
        "The points are not centered. Subtract each mean first.": raw_products.mean(),
        "The mean of a product is not the product of the means.": 0,
        "Its sign is wrong.": -right,
    }
