"""Simulated experiments, in which we know the true line."""

import math
from typing import NamedTuple

import numpy as np

from ..fitting.inputs import Array, one_sigma


class Sample(NamedTuple):
    """The readings, and the true values behind them."""

    x: Array
    y: Array
    true_x: Array
    true_y: Array


class Experiment:
    """An experiment's random numbers, drawn once, so that they stay while settings change.

    Changing a setting then slides the points, and asking for more of them keeps
    the earlier ones. With `repeats`, every array has a column for each repeat.
    """

    def __init__(self, seed: int, most_points: int, repeats: int | None = None) -> None:
        shape = (most_points,) if repeats is None else (most_points, repeats)
        places, x_noise, y_noise = np.random.default_rng(seed).spawn(3)
        self.true_x = places.uniform(-math.sqrt(3), math.sqrt(3), shape)  # variance 1
        self.x_noise = x_noise.standard_normal(shape)
        self.y_noise = y_noise.standard_normal(shape)

    def measure(
        self, n: int, slope: float, sigma_x: float, sigma_y: float, intercept: float = 0.0
    ) -> Sample:
        """Return the first n points."""
        true_x = self.true_x[:n]
        true_y = intercept + slope * true_x
        x = true_x + sigma_x * self.x_noise[:n]
        y = true_y + sigma_y * self.y_noise[:n]
        return Sample(x, y, true_x, true_y)


def simulate(
    n: int,
    *,
    slope: float,
    sigma_x: float,
    sigma_y: float,
    intercept: float = 0.0,
    seed: int = 0,
) -> Sample:
    """Measure n points of a known line, with normal errors in both variables.

    Parameters
    ----------
    n : int
        The number of points. Their true x is spread evenly, with mean 0 and variance 1.
    slope, intercept : float
        The true line.
    sigma_x, sigma_y : float
        Standard deviations of the errors.
    seed : int
        The same seed gives the same random numbers, whatever the other settings.

    Examples
    --------
    >>> sample = simulate(3, slope=2, sigma_x=0, sigma_y=0)
    >>> sample.y / sample.x
    array([2., 2., 2.])
    """
    if n < 1:
        raise ValueError(f"n must be 1 or more, not {n}")
    sigma_x, sigma_y = one_sigma("sigma_x", sigma_x), one_sigma("sigma_y", sigma_y)
    return Experiment(seed, n).measure(n, slope, sigma_x, sigma_y, intercept)


def split_noise(noise: float, ratio: float) -> tuple[float, float]:
    """Return (σx, σy) such that √(σx² + σy²) is the noise and σy/σx is the ratio."""
    sigma_x = noise / math.hypot(1, ratio)
    return sigma_x, ratio * sigma_x
