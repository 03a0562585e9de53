import dataclasses
import math
import subprocess
import sys
import tracemalloc
import weakref
from functools import partial

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

from linefit_lesson import fit_deming, fit_ols, fit_orthogonal, fit_york
from linefit_lesson.data import peak_flow, pearson

from ..reference import BASE_SLOPE, precise_fit
from ..reference import BASE_X as X
from ..reference import BASE_Y as Y

EQUAL_ERRORS = [
    fit_orthogonal,
    partial(fit_deming, sigma_x=0.3, sigma_y=0.3),
    partial(fit_york, sigma_x=0.3, sigma_y=0.3),
]
equal_errors = pytest.mark.parametrize(
    "fit", EQUAL_ERRORS, ids=["orthogonal", "deming", "york"]
)
every_fit = pytest.mark.parametrize("fit", [fit_ols, *EQUAL_ERRORS])
seeds = st.integers(0, 2**32)


def powers(low, high):
    return st.floats(low, high).map(lambda exponent: 10**exponent)


def cloud(seed, n=20, slope=1.5, noise=0.2):
    t, ex, ey = np.random.default_rng(seed).normal(size=(3, n))
    return t + noise * ex, slope * (t + noise * ey)


def test_pearson():
    x, y, *_ = pearson()
    for fit, intercept, slope in [
        (fit_orthogonal(x, y), 5.784043774530, -0.545561197521),
        (fit_orthogonal(y, x), 10.602007255671, -1.832974933965),
        (fit_deming(x, 10 - y, sigma_x=1, sigma_y=2), 4.231974325461, 0.541367977628),
    ]:
        assert (fit.intercept, fit.slope) == approx((intercept, slope), abs=1e-12)
    assert fit_ols(x, y).slope == approx(-0.539577274984, abs=1e-12)
    assert fit_deming(x, y, sigma_x=1, sigma_y=0).slope == approx(-0.565888925403, abs=1e-12)


def test_peak_flow():
    x, x2, y, y2 = peak_flow()
    slopes = fit_ols(x, y).slope, 1 / fit_ols(y, x).slope, fit_orthogonal(x, y).slope
    assert slopes == approx((0.917348, 1.030987, 0.970881), abs=1e-6)
    fit = fit_deming((x + x2) / 2, (y + y2) / 2, sigma_x=234.294**0.5, sigma_y=396.441**0.5)
    assert (fit.intercept, fit.slope) == approx((35.07645, 0.935146), rel=1e-6)


@given(seeds, powers(-8, 8), st.sampled_from([-1, 1]), powers(-4, 4), powers(0, 12))
def test_twelve_digits(seed, size, sign, ratio, offset):
    x, y = cloud(seed, slope=sign * size)
    x, y = x + offset, y - offset * size / 7
    fit = fit_deming(x, y, sigma_x=1, sigma_y=ratio)
    assert fit.slope == approx(precise_fit(x, y, 1, ratio)[0], rel=1e-13, abs=0)


def test_many_blocks_with_an_outlier_in_the_middle():
    x, y = cloud(1, n=25_001)
    x[12_500], y[12_500] = 1e6, 3e5
    assert fit_orthogonal(x, y).slope == approx(precise_fit(x, y)[0], rel=1e-13, abs=0)


@given(seeds, powers(-2, 2), powers(-60, 60))
def test_symmetries(seed, ratio, k):
    x, y = cloud(seed)
    b = fit_deming(x, y, sigma_x=1, sigma_y=ratio).slope
    order = np.random.default_rng(seed).permutation(len(x))
    assert fit_deming(y, x, sigma_x=ratio, sigma_y=1).slope == approx(1 / b, rel=1e-12)
    assert fit_deming(x[order], -y[order], sigma_x=1, sigma_y=ratio).slope == approx(-b)
    assert fit_deming(x, k * y, sigma_x=1, sigma_y=k * ratio).slope / k == approx(b, rel=1e-12)
    assert stats.linregress(x, y).slope < b < 1 / stats.linregress(y, x).slope


@equal_errors
@pytest.mark.parametrize(
    ("x", "y", "slope"),
    [
        (X.tolist(), Y.tolist(), BASE_SLOPE),
        ([1, 1.1, 1.2, 1.3, 1.4], [50, 41, 29, 21, 9], -102.3529073731),
        (X + 1.7e9, Y, BASE_SLOPE),
        (X * 1e170, Y * 1e170, BASE_SLOPE),
        (X * 1e-170, Y * 1e-170, BASE_SLOPE),
        (np.arange(20100, 20501, 100, dtype="int16"), np.arange(2, 11, 2, dtype="int16"), 0.02),
        (np.ma.masked_equal([*X, -999], -999), [*Y, 3], BASE_SLOPE),
        ([*X, 3], np.ma.masked_invalid([*Y, np.inf]), BASE_SLOPE),
        (pd.Series(X), pd.Series(Y, index=[4, 3, 2, 1, 0]), BASE_SLOPE),
        ([1, 2, 3], [0.1, 0.1, 0.1], 0),
    ],
)
def test_hard_cases(fit, x, y, slope):
    assert fit(x, y).slope == approx(slope, rel=1e-12, abs=0)


def test_variables_of_very_different_size():
    expected = stats.linregress(X, Y)
    fit = fit_ols(X * 1e-170, Y * 1e20)
    assert fit.slope == approx(expected.slope * 1e190)
    assert fit.slope_stderr == approx(expected.stderr * 1e190)
    with pytest.raises(ValueError, match="no float can hold"):
        fit_ols(X * 1e-170, Y * 1e170)


@equal_errors
@pytest.mark.parametrize("x", [[0.1, 0.1, 0.1], [0.1, 0.3, 0.1], [0.3, 0.3, 0.1 + 0.2]])
def test_vertical(fit, x):
    line = fit(x, [1.1, 2.2, 3.3])
    assert (line.slope, line.angle) == (math.inf, math.pi / 2)
    assert np.isnan([line.intercept, line.slope_stderr, line.intercept_stderr]).all()
    assert str(line) == f"x = {np.mean(x):.12g}"
    with pytest.raises(ValueError, match="vertical"):
        line.predict(1)


def test_ols_refuses_a_vertical_line_and_fits_a_round_cloud():
    with pytest.raises(ValueError, match=r"vertical line x = 0\.1,"):
        fit_ols([0.1] * 3, [1, 2, 3])
    assert fit_ols([0, 1, 0, 1], [0, 0, 1, 1]).slope == 0


@equal_errors
@given(st.floats(0, 7), st.sampled_from([0, 3, 1e6]), st.sampled_from([3, 4, 1000]))
def test_a_regular_polygon_has_no_line(fit, turn, center, corners):
    angles = turn + np.arange(corners) * 2 * np.pi / corners
    with pytest.raises(ValueError, match="every direction fits alike"):
        fit(center + np.cos(angles), center + np.sin(angles))


@equal_errors
def test_a_nearly_round_cloud_has_a_line(fit):
    a = 1 + 1e-12
    assert fit([a, -a, 1, -1], [a, -a, -1, 1]).slope == approx(1, rel=1e-2)


@every_fit
@pytest.mark.parametrize(
    ("x", "y", "message"),
    [
        ([0.1] * 3, [0.1] * 3, "coincide"),
        ([1, 2, np.nan], [1, 2, 3], r"x\[2\] is NaN"),
        ([1, 2, 3], [1, None, 3], r"y\[1\] is NaN"),
        ([1, 2, 3], [-np.inf, 2, 3], r"y\[0\] is infinite"),
        (np.ma.masked_equal([0, 2, 3, 4], 0), [1, 2, 3, np.nan], r"y\[3\] is NaN"),
        ([1, 2, 3], [1, 2], "unequal lengths, 3 and 2"),
        ([1], [1], "at least two"),
        ([], [], "at least two"),
        ([[1, 2], [3, 4]], [1, 2], "one-dimensional"),
        (1, 2, "one-dimensional"),
        ([1, 2j], [1, 2], "complex"),
        ([1, 2], ["1", "2"], "y must hold real numbers, not text"),
        (np.array(["2020", "2021"], dtype="datetime64"), [1, 2], "dates"),
    ],
)
def test_bad_input(fit, x, y, message):
    with pytest.raises(ValueError, match=message):
        fit(x, y)


@pytest.mark.parametrize("fit", [fit_deming, fit_york])
@pytest.mark.parametrize(
    ("sigma_x", "message"), [(-1, "negative"), (0, "both zero"), (np.nan, "finite")]
)
def test_bad_sigma(fit, sigma_x, message):
    with pytest.raises(ValueError, match=message):
        fit(X, Y, sigma_x=sigma_x, sigma_y=0)


def test_deming_points_to_york_for_a_sigma_for_each_point():
    with pytest.raises(ValueError, match="fit_york"):
        fit_deming(X, Y, sigma_x=X, sigma_y=1)


@equal_errors
def test_omitting_nan(fit):
    line = fit([*X, np.nan, 7], [*Y, 1, np.nan], nan_policy="omit")
    assert (line.n, line.slope) == (5, approx(BASE_SLOPE))
    with pytest.raises(ValueError, match=r"x\[6\] is infinite"):
        fit([np.nan, *X, np.inf], [1, *Y, 1], nan_policy="omit")
    with pytest.raises(ValueError, match="nan_policy"):
        fit(X, Y, nan_policy="drop")


@every_fit
def test_two_points(fit):
    line = fit([1, 3], [5, 1])
    assert (line.intercept, line.slope, line.angle) == approx((7, -2, math.atan(-2)))
    assert line.predict([0, 2]) == approx([7, 3])
    assert np.isnan([line.slope_stderr, line.intercept_stderr]).all()
    assert (repr(line), line._repr_html_()) == ("y = 7 - 2 x", "<i>y</i> = 7 − 2 <i>x</i>")
    with pytest.raises(ValueError, match="three or more"):
        line.slope_interval()


@every_fit
def test_the_result_is_frozen_and_leaves_the_data_alone(fit):
    x = X.copy()
    line, held = fit(x, Y), weakref.ref(x)
    assert (x == X).all()
    del x
    assert held() is None
    assert not isinstance(line, tuple)
    with pytest.raises(dataclasses.FrozenInstanceError):
        line.slope = 1


def test_a_large_fit_makes_no_copy():
    x, y = cloud(0, n=10**6)
    tracemalloc.start()
    fit_orthogonal(x, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < x.nbytes / 10


def test_importing_loads_no_library_but_numpy():
    code = "import sys, linefit_lesson; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"scipy", "pandas", "sympy", "matplotlib", "ipywidgets"} & set(loaded)


@pytest.mark.parametrize("dtype", [object, "string"])
def test_a_column_of_digits_held_as_text_is_refused(dtype):
    with pytest.raises(ValueError, match=r"x must hold real numbers.*text"):
        fit_orthogonal(pd.Series(["1", "2", "3"], dtype=dtype), [1, 3, 2])
