"""The data sets that a student's function is tried on."""

import unicodedata
import zlib
from typing import NamedTuple

import numpy as np

from ..data import simulate
from ..fitting import LineFit, fit_deming
from ..fitting.inputs import Array

# This is loose enough for a minimizer, and far tighter than any mistake's effect.
TOLERANCE = 1e-3
Answer = tuple[float, float]  # y₀ and b

# Mistakes differ only on data designed for it: large errors, no sigma equal to 1, ratios
# far from both 1 and |b|, and lines on either side of |b| = σy/σx.
DESIGNS = {  # slope, mean x, intercept, σx, σy
    "a shallow rising line, with the larger error in y": (0.6, 2, 1.5, 0.35, 0.85),
    "a steep rising line, with the larger error in x": (2.5, 3, -2, 0.7, 0.3),
    "a shallow falling line, with the larger error in x": (-0.2, -4, 3, 0.6, 0.27),
    "a steep falling line, with the larger error in y": (-6, 2, 5, 0.55, 1.5),
    "a rising line far from the origin": (1.6, 25, 40, 0.45, 1.7),
    "a falling line far from the origin": (-0.8, -18, -30, 0.65, 0.2),
}


class Case(NamedTuple):
    """One set of arguments for the student's function."""

    name: str
    x: Array
    y: Array
    sigma_x: float
    sigma_y: float

    def fit(self, sigma_x: float, sigma_y: float) -> LineFit:
        """Return the line that these errors would give."""
        return fit_deming(self.x, self.y, sigma_x=sigma_x, sigma_y=sigma_y)

    @property
    def right(self) -> LineFit:
        """The right answer."""
        return self.fit(self.sigma_x, self.sigma_y)

    def accepts(self, y0: float, b: float, tolerance: float = TOLERANCE) -> bool:
        """Tell whether this is the right line."""
        right = self.right
        return self.same_line((y0, b), (right.intercept, right.slope), tolerance)

    def same_line(self, one: Answer, other: Answer, tolerance: float = TOLERANCE) -> bool:
        """Compare the slopes, and the heights at x̄, where an error in slope does not show."""
        (y0, b), (other_y0, other_b) = one, other
        slope_gap = b - other_b
        height_gap = y0 - other_y0 + slope_gap * float(self.x.mean())
        same_height = abs(height_gap) <= tolerance * float(self.y.std())
        same_slope = abs(slope_gap) <= tolerance * abs(other_b)
        return same_height and same_slope


def designed_cases() -> list[Case]:
    """Return the same cases every time, so that feedback is repeatable."""
    cases = []
    for seed, (name, (b, x_mean, y0, sigma_x, sigma_y)) in enumerate(DESIGNS.items()):
        x, y, *_ = simulate(60, slope=b, sigma_x=sigma_x, sigma_y=sigma_y, seed=seed)
        cases.append(Case(name, x + x_mean, y + y0 + b * x_mean, sigma_x, sigma_y))
    return cases


def unseen(case: Case) -> Case:
    """Return a case stretched at random: no harder, but with an answer nobody has seen."""
    stretch = np.random.default_rng().uniform(1.02, 1.1)
    return case._replace(y=stretch * case.y, sigma_y=stretch * case.sigma_y)


def my_data(name: str) -> tuple[Array, Array, float, float]:
    """Return x, y, sigma_x and sigma_y for 40 points near a steep line, seeded by a name.

    Examples
    --------
    >>> x, y, sigma_x, sigma_y = my_data("Zoë")
    >>> round(sigma_y / sigma_x)
    3
    """
    if not name.strip():
        raise ValueError("the name is empty; type yours between the quotes")
    plain = " ".join(unicodedata.normalize("NFC", name).casefold().split())
    seed = zlib.crc32(plain.encode())
    rng = np.random.default_rng(seed)
    b, y0, ratio = rng.uniform([4, 2, 2.8], [6, 9, 3.2]).tolist()
    sigma_x, sigma_y = 0.5, round(0.5 * ratio, 2)
    x, y, *_ = simulate(40, slope=b, sigma_x=sigma_x, sigma_y=sigma_y, seed=seed)
    return x + 4, y + y0 + 4 * b, sigma_x, sigma_y
