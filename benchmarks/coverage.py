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


def noisy(rng, n, size, correlation=0, vary=0):
    """σx is `size` times the spread of the true x, and σy is in proportion."""
    sigma_x, sigma_y = size * np.array([[1], [2]]) * rng.uniform(1 - vary, 1, (2, n))
    return narrow(rng, n, sigma_x, sigma_y, correlation=correlation)


def huddled(rng, n, percent):
    t = rng.uniform(9.5, 10.5, n)
    x, y = rng.normal(t, percent * t / 100), rng.normal(2 * t, percent * t / 50)
    return analyze(x, y, sigma_x=f"{percent}%", sigma_y=f"{percent}%")


def standards(rng, n, shared):
    """Each standard is made once, with a relative error, and read several times."""
    nominal = np.array([0, 1, 2, 5, 10, 20])
    made = np.repeat(nominal * rng.normal(1, shared, 6), n // 6)
    y = rng.normal(2 * made, 2 * 0.001 / 0.0452)
    return analyze(np.repeat(nominal, n // 6), y, x_was="set")


LARGE = {
    "constant, twice the spread": lambda rng, n: noisy(rng, n, 2),
    "per point, up to twice the spread": lambda rng, n: noisy(rng, n, 2, vary=0.7),
    "the spread, correlated": lambda rng, n: noisy(rng, n, 1, -0.6, vary=0.5),
    "5% of x from 9.5 to 10.5": lambda rng, n: huddled(rng, n, 5),
}
UNDERSTATED = {
    "10% entered as 5%": lambda rng, n: analyze(
        *wide(rng, n, 10, 10), sigma_x="5%", sigma_y="5%"
    ),
}
REPEATS = {
    "repeats that share an error": lambda rng, n: standards(rng, n, 0.015),
    "repeats that share none": lambda rng, n: standards(rng, n, 0),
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
    alarms = np.mean([bool(set(result.failed) - {"scatter", "leverage"}) for result in results])
    return np.mean([2 in result.interval for result in results]), alarms


# Each kind of experiment has its sizes, and the least that its intervals should hold.
TARGETS = [
    (AS_STATED | LARGE, (4, 8, 20, 100), 0.93),
    (UNDERSTATED, (4, 8), 0.93),
    (REPEATS, (18,), 0.80),
    (MISSTATED, (30, 100), 0.869),
]


def main():
    for kinds, sizes, least in TARGETS:
        for kind, experiment in kinds.items():
            for n in sizes:
                held, alarms = coverage(experiment, n, 3000 if kind in MISSTATED else 10_000)
                most = 0.98 if n >= 20 and kind in AS_STATED | LARGE else 1
                met = verdict(least <= held <= most)
                print(f"{kind:34} N = {n:3}: {held:.1%} {met}; alarms {alarms:.1%}", flush=True)
