"""The fit for real scatter, and the jackknife behind its errors."""

import math

import numpy as np
import pytest
from hypothesis import given
from pytest import approx
from scipy import stats

from linefit_lesson import fit_bces, fit_orthogonal
from linefit_lesson.data import ferritin, hogg
from linefit_lesson.fitting.jackknife import jackknife

from ..reference import BASE_X, BASE_Y, bces_slope, jackknife_stderr
from .test_fits import seeds


def test_reference_values():
    fit = fit_bces(**hogg(first=5)._asdict())
    assert (fit.slope, fit.slope_stderr) == approx((2.272925, 0.244862), abs=1e-6)
    assert fit.slope_interval() == approx(stats.t.interval(0.95, 14, 2.272925, 0.244862), 1e-5)
    x, y = ferritin()
    fit = jackknife(fit_orthogonal(x, y), lambda keep: fit_orthogonal(x[keep], y[keep]))
    assert (fit.slope, fit.slope_stderr) == approx((1.037638, 0.026613), abs=1e-6)
    assert fit.slope_interval() == approx((0.985, 1.090), abs=5e-4)


@given(seeds)
def test_against_the_formula_and_a_plain_jackknife(seed):
    rng = np.random.default_rng(seed)
    t, (sigma_x, sigma_y, rho) = rng.uniform(5, 15, 12), rng.uniform(0.1, 0.5, (3, 12))
    x, y = rng.normal(t, sigma_x), rng.normal(2 * t, t / 5)
    fit = fit_bces(x, y, sigma_x=sigma_x, sigma_y=sigma_y, correlation=rho)
    columns = x, y, sigma_x, rho * sigma_x * sigma_y
    assert fit.slope == approx(bces_slope(*columns))
    assert fit.slope_stderr == approx(jackknife_stderr(bces_slope, *columns))
    for at in 0, 9:

        def height(x, y, *errors, at=at):
            return y.mean() + bces_slope(x, y, *errors) * (at - x.mean())

        assert fit.predict(at) == approx(height(*columns))
        assert fit.predict_stderr(at) == approx(jackknife_stderr(height, *columns))


@pytest.mark.parametrize("n", [8, 100, 1000])
def test_its_interval_holds_in_spite_of_real_scatter(n):
    rng, t = np.random.default_rng(n), np.linspace(-1.7, 1.7, n)
    fits = [
        fit_bces(rng.normal(t, 0.3), rng.normal(2 * t, 1), sigma_x=0.3) for _ in range(2000)
    ]
    assert 0.935 <= np.mean([2 in fit.slope_interval() for fit in fits]) <= 0.975


@pytest.mark.parametrize(("shift", "scale"), [(1.7e9, 1), (0, 1e170), (0, 1e-170)])
def test_any_scale(shift, scale):
    fit = fit_bces(BASE_X * scale + shift, BASE_Y * scale, sigma_x=0.3 * scale)
    stderr = jackknife_stderr(bces_slope, BASE_X, BASE_Y, np.full(5, 0.3))
    assert (fit.slope, fit.slope_stderr) == approx((bces_slope(BASE_X, BASE_Y, 0.3), stderr))


def test_samples_that_coincide_are_left_out():
    x, y = np.array([1.0, 1, 1, 2]), np.array([1.0, 1, 1, 3])
    fit = jackknife(fit_orthogonal(x, y), lambda keep: fit_orthogonal(x[keep], y[keep]))
    assert (fit.slope, fit.slope_stderr) == approx((2, 0))
    assert fit_bces(x, y, sigma_x=0).slope_stderr == approx(0)


def test_a_slope_that_rests_on_one_point_has_no_limits():
    fit = fit_bces([1, 1.1, 1.2, 5], [1, 2, 1, 5], sigma_x=0.5)
    assert fit.slope_interval() == (-math.inf, math.inf)
    assert math.isnan(fit_bces([1, 2], [1, 3], sigma_x=0.1).slope_stderr)


@pytest.mark.parametrize(
    ("x", "options", "message"),
    [
        ([1, 2, 3], {"sigma_x": 1}, "as large as the spread"),
        ([1, 2, 3], {"sigma_x": -1}, "negative"),
        ([1, 2, 3], {"sigma_x": 0.1, "correlation": 0.5}, "needs sigma_y"),
        ([1, 1, 1], {"sigma_x": 0}, "vertical"),
        ([1, np.nan, 3], {"sigma_x": 0}, r"x\[1\] is NaN"),
    ],
)
def test_refusals(x, options, message):
    with pytest.raises(ValueError, match=message):
        fit_bces(x, [1, 3, 4], **options)
