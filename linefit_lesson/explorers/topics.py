"""The sliders and buttons of each explorer, in the order of the notebooks."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..figures import chi_square, instruments, least_squares, three_fits, varying_errors
from ..figures import distance as distance_figures
from ..figures import intervals as interval_figures
from ..figures import laboratory as lab
from ..figures import trial_angle as trial_figures
from ..figures.rotation import turning_axes
from ..fitting import fit_orthogonal
from ..fitting.inputs import Array
from .controls import ratio_slider, slider
from .explorer import Explorer


def first_slider() -> Explorer:
    """Add noise to points on a line."""
    return Explorer(
        lab.one_sample(lab.METHODS[:1], reach=(3, 4.8)),
        noise=slider("noise", 0.5, 0, 1.5, 0.01),
    )


def blame() -> Explorer:
    """Share the blame for each residual between the two meters."""
    return Explorer(
        instruments.blame(),
        {"Blame y": {"share": 0}, "Blame both": {"share": 0.5}, "Blame x": {"share": 1}},
        share=slider("blame on x", 0, 0, 1, 0.02),
    )


def both_miss() -> Explorer:
    """Watch both regressions miss a known slope."""
    return Explorer(
        lab.one_sample(lab.METHODS[:2], reach=(3.2, 5)),
        {"Few points": {"noise": 0.71, "n": 20}, "Many points": {"noise": 0.71, "n": 2000}},
        seed=lab.TYPICAL_SEED,
        noise=slider("noise", 0.71, 0, 1.5, 0.01),
        n=slider("points", 60, 10, lab.MOST_POINTS, 10),
    )


def fit_by_hand(x: ArrayLike, y: ArrayLike) -> Explorer:
    """Shrink the squares by hand."""
    return Explorer(
        least_squares.by_hand(*_arrays(x, y)),
        intercept=slider("intercept y₀", 3.5, 0.5, 6.5, 0.02),
        slope=slider("slope b", 0.1, -0.6, 1.4, 0.01),
    )


def flattening() -> Explorer:
    """Add error to x, or to y, and watch the slope of y on x."""
    return Explorer(
        least_squares.flattening(),
        {
            "Error in y only": {"sigma_x": 0, "sigma_y": 1},
            "Error in x only": {"sigma_x": 1, "sigma_y": 0},
        },
        sigma_x=slider("error in x", 0.5, 0, 1.5, 0.02),
        sigma_y=slider("error in y", 0.5, 0, 1.5, 0.02),
    )


def distance() -> Explorer:
    """Move a point and a line, and follow A, B and d."""
    start = {"x": 3, "y": -1, "intercept": 1}
    return Explorer(
        distance_figures.vectors(),
        {
            "Horizontal line": start | {"slope": 0},
            "Steep line": start | {"slope": 3},
            "Point above": start | {"x": -2, "y": 2.5, "slope": 0.5},
        },
        x=slider("point x", 3, -4, 4, 0.1),
        y=slider("point y", -1, -2.5, 2.5, 0.1),
        intercept=slider("intercept y₀", 1, -2, 2, 0.1),
        slope=slider("slope b", 0.5, -3, 3, 0.05),
    )


def chi_square_surface(x: ArrayLike, y: ArrayLike, sigma: float) -> Explorer:
    """Slide and tilt a line, and follow it on a map of χ²."""
    return Explorer(
        chi_square.surface(*_arrays(x, y), sigma),
        slope=slider("slope b", 0.3, -3, 3, 0.05),
        height=slider("height y₀′", 1.5, -3, 3, 0.05),
    )


def chi_square_curve(x: ArrayLike, y: ArrayLike, sigma: float) -> Explorer:
    """Tilt a line about the centroid, and follow it on the curve of χ²."""
    best = fit_orthogonal(x, y).slope
    return Explorer(
        chi_square.curve(*_arrays(x, y), sigma),
        {
            "One root": {"slope": round(best, 2)},
            "The other root": {"slope": round(-1 / best, 2)},
        },
        slope=slider("slope b", 0.3, -4, 4, 0.01),
    )


def drag_the_points() -> Explorer:
    """Drag eight points, and watch three fits follow."""
    seven = [
        (-6, -2.2),
        (-4.4, -2.8),
        (-2.6, -0.2),
        (-1, -1.4),
        (0.8, 1.4),
        (2.6, 0.2),
        (4.2, 2.8),
    ]
    start = three_fits.cloud(*seven, (6, 2.2))
    tall = [
        (-1, -4.2),
        (0.8, -3),
        (-1.6, -1.8),
        (0.6, -0.6),
        (-1, 0.6),
        (1.6, 1.8),
        (-0.4, 3),
        (1, 4.2),
    ]
    half = [(3.6, 1.5), (1.5, 3.6), (-1.5, 3.6), (-3.6, 1.5)]
    return Explorer(
        three_fits.chase(),
        {
            "Start": start,
            "An outlier": three_fits.cloud(*seven, (6, -4.4)),
            "A tall cloud": three_fits.cloud(*tall),
            "A round cloud": three_fits.cloud(*half, *((-x, -y) for x, y in half)),
        },
        seed=None,
        **start,
    )


def rotation(x: ArrayLike, y: ArrayLike, sigma: float) -> Explorer:
    """Turn the axes, and follow the cloud, the mean of x″y″ and χ²."""
    tan_2_theta = math.tan(2 * fit_orthogonal(x, y).angle)
    first = math.degrees(math.atan(tan_2_theta) / 2)
    second = first - math.copysign(90, first)
    return Explorer(
        turning_axes(*_arrays(x, y), sigma),
        {"½ arctan": {"angle": round(first, 1)}, "90° away": {"angle": round(second, 1)}},
        angle=slider("angle θ", 15, -90, 90, 0.2),
    )


def _three_sliders(noise: float, slope: float, ratio: float) -> dict[str, Any]:
    return {
        "noise": slider("noise", noise, 0, 1.5, 0.01),
        "slope": slider("slope", slope, -3, 3, 0.05),
        "ratio": ratio_slider("error ratio", ratio),
    }


def laboratory() -> Explorer:
    """Compare four fits on one simulated sample."""
    start = {"noise": 1.3, "slope": 1, "ratio": 2**0.5}  # Here the lines lie well apart.
    many = {"slope": 2, "n": lab.MOST_POINTS}
    return Explorer(
        lab.one_sample(),
        {
            "Start": start | {"n": 60},
            "Equal errors": many | {"noise": 0.71, "ratio": 1},
            "Noisier y": many | {"noise": 1.12, "ratio": 2},
            "Nearly exact x": many | {"noise": 1, "ratio": 8},
            "Nearly exact y": many | {"noise": 1, "ratio": 0.125},
        },
        seed=lab.TYPICAL_SEED,
        **_three_sliders(**start),
        n=slider("points", 60, 10, lab.MOST_POINTS, 10),
    )


def repeated_experiments() -> Explorer:
    """Compare four fits over hundreds of simulated samples."""
    noisier_y = {"noise": 1.12, "slope": 2, "ratio": 2}
    return Explorer(
        lab.many_samples(),
        {
            "Few points": noisier_y | {"n": 10},
            "Many points": noisier_y | {"n": lab.MOST_REPEATED_POINTS},
            "Tiny and noisy": {"noise": 1.5, "slope": 2, "ratio": 0.5, "n": 5},
        },
        seed=0,
        **_three_sliders(noise=1, slope=2, ratio=0.5),
        n=slider("points", 60, 5, lab.MOST_REPEATED_POINTS, 5),
    )


def other_units() -> Explorer:
    """Change the errors and the units, and watch the orthogonal fit."""
    return Explorer(
        lab.other_units(),
        ratio=ratio_slider("error ratio", 1),
        k=ratio_slider("multiply y by", 1),
    )


def trial_angle(x: ArrayLike, y: ArrayLike) -> Explorer:
    """Turn a trial line away from the best one, until the data rule it out."""
    return Explorer(
        trial_figures.trial_angle(*_arrays(x, y)),
        angle=slider("trial angle φ", 0, -trial_figures.REACH, trial_figures.REACH, 0.1),
    )


def intervals() -> Explorer:
    """Count how often two kinds of interval catch the true slope."""
    return Explorer(
        interval_figures.coverage(),
        {
            "Five points": {"noise": 0.5, "n": 5, "ratio": 1, "assumed": 1},
            "Right ratio": {"noise": 1.12, "n": 100, "ratio": 2, "assumed": 2},
            "Wrong ratio": {"noise": 1.12, "n": 100, "ratio": 2, "assumed": 1},
        },
        seed=0,
        noise=slider("noise", 0.5, 0.05, 1.5, 0.01),
        n=slider("points", 20, 5, interval_figures.MOST_POINTS, 5),
        ratio=ratio_slider("true ratio", 1),
        assumed=ratio_slider("assumed ratio", 1),
    )


def york_weights() -> Explorer:
    """Go from equal error bars to York's."""
    return Explorer(
        varying_errors.weights(),
        {"Equal errors": {"unevenness": 0}, "York's errors": {"unevenness": 1}},
        unevenness=slider("unevenness", 0, 0, 1, 0.02),
    )


def _arrays(x: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    return np.asarray(x, dtype=np.float64), np.asarray(y, dtype=np.float64)
