"""How often `analyze`'s 95% interval holds the true slope, 2, in seeded experiments."""

import numpy as np

from linefit_lesson import analyze

from .table import verdict


def wide(rng, n, x_percent, y_percent):
    t = 10 ** rng.uniform(0, 2, n)
    return rng.normal(t, x_percent * t / 100), rng.normal(2 * t, y_percent * t / 50)


def narrow(rng, n, sigma_x, sigma_y, scatter=0, correlation=0):
    t, (one, two) = rng.uniform(-1.7, 1.7, n), rng.normal(size=(2, n))
    two = correlation * one + (1 - correlation**2) ** 0.5 * two
    x, y = t + sigma_x * one, rng.normal(2 * t, scatter) + sigma_y * two
    return analyze(x, y, sigma_x=sigma_x, sigma_y=sigma_y, correlation=correlation)


AS_STATED = {
    "constant": lambda rng, n: narrow(rng, n, 0.5, 0.5),
    "per point": lambda rng, n: narrow(rng, n, *rng.uniform(0.1, 0.5, (2, n))),
    "correlated": lambda rng, n: narrow(rng, n, 0.2, 0.4, correlation=-0.7),
    "15%": lambda rng, n: analyze(*wide(rng, n, 15, 15), sigma_x="15%", sigma_y="15%"),
    "2% and 10%": lambda rng, n: analyze(*wide(rng, n, 2, 10), sigma_x="2%", sigma_y="10%"),
    "set, 10%": lambda rng, n: analyze(*wide(rng, n, 0, 10), sigma_y="10%", x_was="set"),
}


MISSTATED = {
    "5% entered as constants": lambda rng, n: analyze(
        *wide(rng, n, 5, 5), sigma_x=1.6, sigma_y=3.2
    ),
    "real scatter left out": lambda rng, n: narrow(rng, n, 0.5, 0.5, scatter=0.8),
}


def coverage(experiment, n, repeats):
    """Return the shares of intervals that hold, and of claims of a funnel, curve or outlier."""
    rng = np.random.default_rng(n)
    results = [experiment(rng, n) for _ in range(repeats)]
    alarms = np.mean([bool(set(result.failed) - {"scatter"}) for result in results])
    return np.mean([2 in result.interval for result in results]), alarms


def main():
    for kinds, sizes, low, high in (
        (AS_STATED, (20, 100), 0.94, 0.97),
        (MISSTATED, (30, 100), 0.86, 1),
    ):
        for kind, experiment in kinds.items():
            for n in sizes:
                held, alarms = coverage(experiment, n, 10_000 if high < 1 else 3000)
                met = verdict(low <= held <= high)
                print(f"{kind:26} N = {n:3}: {held:.1%} {met}; alarms {alarms:.1%}", flush=True)
