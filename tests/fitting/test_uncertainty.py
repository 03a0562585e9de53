import math
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from pytest import approx
from scipy import stats

from linefit_lesson import fit_deming, fit_ols, fit_orthogonal
from linefit_lesson.data import pearson

from ..reference import precise_fit
from .test_fits import cloud, powers, seeds


def test_pearson_against_smatr_and_scipy():
    x, y, *_ = pearson()
    expected = (-0.648632804686, -0.450710150652)
    assert fit_orthogonal(x, y).slope_interval(0.95) == approx(expected, abs=1e-11)
    assert fit_ols(x, y).slope_stderr == approx(0.042126548389, abs=1e-12)


def test_nist_norris():
    path = Path(stats.__file__).parent / "tests/data/nist_linregress/Norris.dat"
    y, x = np.loadtxt(path, skiprows=60).T
    fit = fit_ols(x, y)
    assert (fit.slope, fit.slope_stderr, fit.intercept, fit.intercept_stderr) == approx(
        (1.00211681802045, 0.429796848199937e-3, -0.262323073774029, 0.232818234301152),
        rel=1e-11,
        abs=0,
    )


@given(seeds)
def test_ols_gives_the_textbook_formulas(seed):
    x, y = cloud(seed)
    fit, book = fit_ols(x + 3, y), stats.linregress(x + 3, y)
    assert fit.intercept_stderr == approx(book.intercept_stderr)
    assert fit.slope_interval(0.9) == approx(stats.t.interval(0.9, 18, book.slope, book.stderr))


@given(seeds, powers(-1, 1), powers(-10, -0.5), powers(-3, 3))
def test_standard_errors_keep_their_digits_close_to_the_line(seed, ratio, noise, scale):
    x, y = cloud(seed, noise=noise)
    x += 2
    fit = fit_deming(x, y, sigma_x=scale, sigma_y=scale * ratio)
    b, stderr = precise_fit(x, y, 1, ratio)
    digits = 1e-11 + 1e-15 / noise  # the residuals themselves have no more
    assert fit.slope_stderr == approx(stderr, rel=digits, abs=0)
    scatter = np.var(y - b * x, ddof=2)
    expected = math.sqrt(scatter / 20 + (x.mean() * stderr) ** 2)
    assert fit.intercept_stderr == approx(expected, rel=digits, abs=0)


@given(seeds, powers(-1, 1), powers(-1, 2))
def test_at_either_limit_the_residuals_are_just_significantly_correlated(seed, ratio, slope):
    x, y = cloud(seed, slope=slope, noise=0.3)
    for b in fit_deming(x, y, sigma_x=1, sigma_y=ratio).slope_interval(0.95):
        assert stats.pearsonr(y - b * x, x + b * y / ratio**2).pvalue == approx(0.05)


@pytest.mark.parametrize("n", [5, 20, 100])
@pytest.mark.parametrize(
    ("sigma_x", "sigma_y"), [(0.5, 0.5), (0.5, 0.15), (0.1, 0.5), (0, 0.5)]
)
def test_coverage(n, sigma_x, sigma_y):
    t, ex, ey = np.random.default_rng(n).normal(size=(3, 20_000, n))
    caught = [
        2 in fit_deming(x, y, sigma_x=sigma_x, sigma_y=sigma_y).slope_interval(0.95)
        for x, y in zip(t + sigma_x * ex, 2 * t + sigma_y * ey, strict=True)
    ]
    assert 0.94 < np.mean(caught) < 0.96


def test_an_interval_may_exclude_nothing():
    interval = fit_orthogonal([0, 1, 0, 1.1], [0, 0, 1, 1]).slope_interval()
    assert interval == (-math.inf, math.inf)
    assert str(interval) == "any slope"


@pytest.mark.parametrize("last", [0.1, 0.15])
def test_an_interval_may_pass_through_the_vertical(last):
    interval = fit_orthogonal([0.1, 0.3, 0.2, 0.3, last], [1, 2, 3, 4, 5]).slope_interval()
    low, high = interval
    assert high < 0 < low
    assert str(interval) == f"b ≥ {low:.4g} or b ≤ {high:.4g}"
    assert 1e6 in interval and -1e6 in interval and 0 not in interval


def test_points_exactly_on_a_line():
    fit = fit_orthogonal([1, 2, 3], [2, 4, 6])
    assert (fit.slope_stderr, fit.slope_interval()) == (0, (2, 2))


@pytest.mark.parametrize("level", [0, 1, 95, math.nan])
def test_a_bad_level(level):
    with pytest.raises(ValueError, match="between 0 and 1"):
        fit_ols([1, 2, 3], [1, 3, 2]).slope_interval(level)
