"""Every equation of the derivation, written once.

The notebooks check each of these against the one before it, and `check_equation` checks
a student's work against them.
"""

from functools import cache

from ..algebra import Expression
from .notation import Side, read

EQUATIONS = {
    "21.52": "D = sum((y - b x - y0)^2)",
    "dD/dy0": "-2 sum(y - b x - y0)",
    "dD/db": "-2 sum(x (y - b x - y0))",
    "least-squares intercept": "y0 = mean(y) - b mean(x)",
    "least-squares slope": "b = xy / xx",
    "5.58": "d = (x b - y + y0) / sqrt(b^2 + 1)",
    "5.59": "chi2 = sum((x b - y + y0)^2 / (b^2 + 1)) / sigma^2",
    "5.60": "chi2 = sum((x' b - y' + y0')^2 / (b^2 + 1)) / sigma^2",
    "5.61": "2 / sigma^2 sum((x' b - y' + y0') / (b^2 + 1))",
    "5.62": "y0' - mean(y') + b mean(x') = 0",
    "5.63": "2 / sigma^2 sum((x' b - y') x' / (b^2 + 1) - (x' b - y')^2 b / (b^2 + 1)^2)",
    "5.64": "(b^2 + 1) (xx b - xy) - b (xx b^2 - 2 xy b + yy) = 0",
    "5.65": "b (xx - yy) + (b^2 - 1) xy = 0",
    "best root": "b = (yy - xx + sqrt((yy - xx)^2 + 4 xy^2)) / (2 xy)",
    "5.66": "x'' = x' cos theta + y' sin theta",
    "5.67": "y'' = -x' sin theta + y' cos theta",
    "5.68": (
        "x'' y'' = -x'^2 sin theta cos theta + x' y' (cos^2 theta - sin^2 theta)"
        " + y'^2 sin theta cos theta"
    ),
    "5.69": "(yy - xx) / 2 sin 2 theta + xy cos 2 theta = 0",
    "5.70": "tan 2 theta = 2 xy / (xx - yy)",
    "5.71": "b = tan theta or b = -1 / tan theta",
    "5.72": (
        "tan 2 theta = 2 (mean(x y) - mean(x) mean(y))"
        " / ((mean(x^2) - mean(x)^2) - (mean(y^2) - mean(y)^2))"
    ),
    "5.73": "y0 = mean(y) - b mean(x)",
}


@cache
def sides(name: str, alternative: int = 0) -> list[Side]:
    """Return an equation's sides. A derivative has only its right side."""
    return read(EQUATIONS[name].split(" or ")[alternative])


def equation(name: str, alternative: int = 0) -> Expression:
    """Return the side of an equation that has the formula: the right, unless that is 0.

    Examples
    --------
    >>> equation("5.71"), equation("5.71", alternative=1)
    (tan(theta), -1/tan(theta))
    """
    found = sides(name, alternative)
    return found[0].value if found[-1].value == 0 else found[-1].value
