from functools import partial

import numpy as np
import pytest
from pytest import approx

from linefit_lesson import analyze, fit_bces, fit_deming, fit_ols, fit_york
from linefit_lesson.data import simulate

ERRORS = {"sigma_x": 0.1, "sigma_y": 0.3}


def test_the_calibration_of_din_32645():
    y = [3060, 3522, 3707, 4280, 5058, 5510, 5703, 6205, 7156, 7178]
    x, expected = np.arange(1, 11) / 20, approx((0.105479, 0.022156), abs=1e-6)
    assert fit_ols(x, y).invert(3500, sigma_y=192.294) == expected
    assert fit_ols(x, np.negative(y)).invert(-3500, sigma_y=192.294) == expected
    assert analyze(x, y, x_was="set").invert(3500, sigma_y=192.294) == expected


def test_the_heights_error_against_numpys_covariance():
    x, y, *_ = simulate(20, slope=2, **ERRORS)
    x, at, sigma = x + 50, np.array([0, 50, 53]), np.linspace(0.1, 0.5, 20)
    rows = np.c_[at, np.ones(3)]
    for fit, options in [
        (fit_ols(x, y), {"cov": True}),
        (fit_york(x, y, sigma_x=0, sigma_y=sigma), {"w": 1 / sigma, "cov": "unscaled"}),
    ]:
        covariance = np.polyfit(x, y, 1, **options)[1]
        assert fit.predict_stderr(at) == approx(np.diag(rows @ covariance @ rows.T) ** 0.5)


@pytest.mark.parametrize("method", [fit_deming, fit_york, fit_bces])
def test_stated_errors_match_the_spread_over_many_experiments(method):
    fit, rng = partial(method, **ERRORS), np.random.default_rng(0)
    fits = [fit(*simulate(40, slope=2, seed=seed, **ERRORS)[:2]) for seed in range(1500)]
    heights = np.array([(f.predict(3), f.predict_stderr(3)) for f in fits])
    xs = np.array([f.invert(rng.normal(6, 0.1), sigma_y=0.1) for f in fits])
    for (values, stderrs), truth in (heights.T, 6), (xs.T, 3):
        assert np.mean((values - truth) ** 2) == approx(np.mean(stderrs**2), rel=0.15)


def test_readings_that_cannot_be_inverted():
    for y in [1, 3, 1, 2], [2, 2, 2, 2]:
        with pytest.raises(ValueError, match="may be zero"):
            fit_ols([1, 2, 3, 4], y).invert(2)
    with pytest.raises(ValueError, match="sigma_y"):
        fit_ols([1, 2, 3], [2, 4, 6]).invert(2, sigma_y=-1)
    assert fit_ols([1, 2], [2, 4]).invert(6) == approx((3, np.nan), nan_ok=True)
