"""Time each public function, in turns with its peer."""

import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np
import odrpack
import pandas as pd

from linefit_lesson import (
    analyze,
    fit_bces,
    fit_deming,
    fit_ols,
    fit_orthogonal,
    fit_york,
    read_columns,
)
from linefit_lesson.data import simulate
from linefit_lesson.homework import check_exercise_5_2

from .table import compare, duration, verdict


def race(*functions, rounds=11):
    """Return each function's median time. They take turns, of at least 30 ms each."""
    times = [[] for _ in functions]
    for _ in range(rounds + 1):
        for function, record in zip(functions, times, strict=True):
            start, calls = time.perf_counter(), 0
            while (spent := time.perf_counter() - start) < 0.03:
                function()
                calls += 1
            record.append(spent / calls)
    return [statistics.median(record[1:]) for record in times]


def points(n, constant=False):
    """Return fresh data each run, so that nothing can be tuned to them."""
    rng = np.random.default_rng()
    t, (sigma_x, sigma_y) = (
        rng.normal(5, 1, n),
        rng.uniform(0.1, 0.5, 2 if constant else (2, n)),
    )
    return rng.normal(t, sigma_x), rng.normal(1 + 2 * t, sigma_y), sigma_x, sigma_y


def recipe(x, y):
    u, v = np.linalg.eigh(np.cov(x, y))[1][:, 1]
    return v / u


def odr(x, y, **weights):
    """Fit with odrpack, which is given the true line as its starting point."""
    return odrpack.odr_fit(lambda x, p: p[0] + p[1] * x, x, y, np.array([1.0, 2.0]), **weights)


def fits():
    deming = partial(fit_deming, sigma_x=0.2, sigma_y=0.5)
    named = {"fit_orthogonal": fit_orthogonal, "fit_deming": deming, "fit_ols": fit_ols}
    for n in (50, 10**4, 10**5, 10**6, 10**7):
        x, y, *_ = points(n)
        for name, fit in named.items():
            ours, theirs = race(partial(fit, x, y), partial(recipe, x, y))
            compare(f"{name}, {n:,}", ours, "cov + eigh", theirs, 1 if n == 50 else 2)
            if n == 50:
                ours, theirs = race(partial(fit, x, y), partial(odr, x, y))
                compare(f"{name}, {n:,}", ours, "odrpack", theirs, 10)
    for name, fit in named.items():
        tracemalloc.start()
        fit(x, y)
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        print(f"{name}, {n:,}: {peak:.2f} MB extra  target 5 MB: {verdict(peak < 5)}")


def york():
    for n in (50, 1000, 10**4, 10**5):
        x, y, sigma_x, sigma_y = points(n)
        ours, theirs = race(
            partial(fit_york, x, y, sigma_x=sigma_x, sigma_y=sigma_y),
            partial(odr, x, y, weight_x=sigma_x**-2, weight_y=sigma_y**-2),
        )
        compare(f"fit_york, {n:,}", ours, "odrpack", theirs, 1 if n == 50 else 3)
        rho = np.random.default_rng().uniform(-0.9, 0.9, n)  # which odrpack is spared
        ours, theirs = race(
            partial(fit_york, x, y, sigma_x=sigma_x, sigma_y=sigma_y, correlation=rho),
            partial(odr, x, y, weight_x=sigma_x**-2, weight_y=sigma_y**-2),
        )
        compare(f"fit_york, correlated, {n:,}", ours, "odrpack", theirs, 1 if n == 50 else 3)


def passing(n, constant):
    """Return data on which every check passes, as nine in ten do."""
    while True:
        x, y, *sigmas = points(n, constant)
        if not analyze(x, y, sigma_x=sigmas[0], sigma_y=sigmas[1]).failed:
            return x, y, *sigmas


def analyses():
    for n in (20, 100, 1000, 10**4, 10**5):
        for kind in "constant", "per point":
            x, y, sigma_x, sigma_y = passing(n, kind == "constant")
            ours, widened, theirs = race(
                lambda: str(analyze(x, y, sigma_x=sigma_x, sigma_y=sigma_y)),  # noqa: B023
                lambda: str(analyze(x, y, sigma_x=sigma_x / 3, sigma_y=sigma_y / 3)),  # noqa: B023
                partial(odr, x, y, weight_x=sigma_x**-2, weight_y=sigma_y**-2),
                rounds=5,
            )
            target = 2 if n >= 10**4 else None
            compare(f"analyze, {kind}, {n:,}", ours, "odrpack", theirs, target)
            print(f"{'  when it widens':46}{duration(widened):>9}")


def files():
    with tempfile.TemporaryDirectory() as folder:
        for n, digits in (50, 3), (10**6, 3), (10**6, 15):
            table = pd.DataFrame(dict(zip("xyuv", points(n), strict=True))).round(digits)
            table[["x", "y"]].to_csv(path := Path(folder) / "data.csv", index=False)
            ours, theirs = race(
                partial(read_columns, path, "x", "y"), partial(pd.read_csv, path)
            )
            compare(
                f"read_columns, {n:,} rows, {digits} decimals", ours, "read_csv", theirs, None
            )
            print(f"   limit 0.5 s: {verdict(ours < 0.5)}")
        table.iloc[::1000] = np.nan
        table[["x", "y"]].to_csv(path, index=False, na_rep="NA", float_format="%.3f")
        ours, theirs = race(partial(read_columns, path, "x", "y"), partial(pd.read_csv, path))
        compare("read_columns, 1,000,000 rows, some of NAs", ours, "read_csv", theirs, None)
        table[:10_000].to_excel(path := Path(folder) / "data.xlsx", index=False)
        both = partial(read_columns, path, "x", "y"), partial(pd.read_excel, path)
        ours, theirs = race(*both, rounds=3)
        compare("read_columns, 10,000 rows of .xlsx", ours, "read_excel", theirs, None)


def importing():
    def seconds(module):
        code = f"from time import perf_counter as t; s = t(); import {module}; print(t() - s)"
        command = [sys.executable, "-E", "-X", f"pycache_prefix={cache}", "-c", code]
        return float(subprocess.check_output(command))

    with tempfile.TemporaryDirectory() as cache:  # of compiled code, as an installed copy has
        runs = [(seconds("linefit_lesson"), seconds("numpy")) for _ in range(21)]
    ours, theirs = np.median(runs, axis=0)
    compare("import linefit_lesson", ours, "import numpy", theirs, 1 / 1.3)


def without_a_peer():
    def my_fit(x, y, sigma_x, sigma_y):
        fit = fit_deming(x, y, sigma_x=sigma_x, sigma_y=sigma_y)
        return fit.intercept, fit.slope

    fit = fit_orthogonal(*points(50)[:2])
    calls = {"slope_interval": fit.slope_interval}
    calls["check_exercise_5_2"] = partial(check_exercise_5_2, my_fit)
    for n in (50, 10**6):
        calls[f"predict, {n:,}"] = partial(fit.predict, points(n)[0])
        calls[f"predict_stderr, {n:,}"] = partial(fit.predict_stderr, points(n)[0])
        calls[f"invert, {n:,}"] = partial(fit.invert, points(n)[1], sigma_y=0.3)
        calls[f"fit_bces, {n:,}"] = partial(fit_bces, *points(n)[:2], sigma_x=0.3)
        calls[f"simulate, {n:,}"] = partial(simulate, n, slope=2, sigma_x=1, sigma_y=1)
    for name, seconds in zip(calls, race(*calls.values()), strict=True):
        print(f"{name:46}{duration(seconds):>9}")


def main():
    for part in fits, york, analyses, files, importing, without_a_peer:
        part()
