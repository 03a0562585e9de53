"""Expected values by other routes than the package takes."""

import mpmath as mp
import numpy as np

BASE_X = np.array([1.0, 2, 3, 4, 5])
BASE_Y = np.array([2.1, 3.9, 6.2, 7.8, 10.1])
BASE_SLOPE = 1.9942947216185


@mp.workdps(80)
def precise_fit(x, y, sigma_x=1, sigma_y=1):
    """Slope and its standard error from 80-digit eigenvectors of the scaled cloud."""
    n = len(x)
    rows = [[mp.mpf(float(v)) / s for v in vs] for vs, s in ((x, sigma_x), (y, sigma_y))]
    means = [mp.fsum(row) / n for row in rows]
    cloud = mp.matrix([[v - mean for v in row] for row, mean in zip(rows, means, strict=True)])
    (small, large), vectors = mp.eigsy(cloud * cloud.T)
    b, back = vectors[1, 1] / vectors[0, 1], mp.mpf(sigma_y) / sigma_x
    stderr = (1 + b * b) * mp.sqrt(abs(small * large) / (n - 2)) / (large - small)
    return float(b * back), float(stderr * back)


def york_chi_square(slopes, x, y, sigma_x, sigma_y, correlation=0):
    """Straight from the definition, with the best intercept for each slope."""
    b = np.atleast_1d(slopes)[:, None]
    weights = 1 / (sigma_y**2 + b**2 * sigma_x**2 - 2 * b * correlation * sigma_x * sigma_y)
    misses = y - b * x
    misses -= (weights * misses).sum(1, keepdims=True) / weights.sum(1, keepdims=True)
    return (weights * misses**2).sum(1)


def bces_slope(x, y, sigma_x, shared=0):
    """With NumPy's unbiased covariance, the factor (N − 1)/N drops out."""
    (xx, xy), _ = np.cov(x, y)
    return (xy - np.mean(shared)) / (xx - np.mean(np.square(sigma_x)))


def jackknife_stderr(statistic, *columns):
    """From Tukey's pseudovalues."""
    n, whole = len(columns[0]), statistic(*columns)
    without = [statistic(*(np.delete(column, i) for column in columns)) for i in range(n)]
    return np.std(n * whole - (n - 1) * np.array(without), ddof=1) / n**0.5
