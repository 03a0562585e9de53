"""Stated errors count, doubts are named and allowed for, and the report says how."""

import numpy as np
import pandas as pd
import pint
import pytest
from astropy import units
from astropy.table import MaskedColumn
from astropy.utils.masked import Masked
from matplotlib.text import Text
from pytest import approx
from scipy import stats

from linefit_lesson import analyze, fit_deming, fit_ols, fit_york
from linefit_lesson.data import pearson

from ..reference import BASE_X, BASE_Y

ISO_X, ISO_Y = np.arange(1, 7), [3.3, 5.6, 7.1, 9.3, 10.7, 12.1]  # ISO/TS 28037, 6.3


@pytest.mark.parametrize("sigma", [0.5, [0.5] * 5 + [0.5001]], ids=["one", "each"])
def test_the_iso_example_and_its_table(sigma):
    result = analyze(ISO_X, ISO_Y, sigma_y=sigma, x_was="set")
    (b, y0), (squares,), *_ = np.polyfit(ISO_X, ISO_Y, 1, full=True)
    expected = {
        "slope": 1.757,
        "slope error, plain": 0.120,
        "slope error, reported": 0.120,
        "intercept": 1.867,
        "intercept error, reported": 0.465,
        "covariance, plain": -3.5 * 0.25 / 17.5,
        "95% interval, high": b + 1.96 * 0.5 / 17.5**0.5,
        "χ²": squares / 0.25,
        "degrees of freedom": 4,
        "reduced χ² (MSWD)": squares,
        "residual standard deviation": (squares / 4) ** 0.5,
        "p-value, scatter": 2 * stats.chi2.cdf(squares / 0.25, 4),
    }
    table = result.table()
    assert {name: table[name] for name in expected} == approx(expected, abs=6e-4)
    assert "p-value, repeats" in table._repr_html_() and "not tested" in repr(table)
    assert result.predict(0) == approx((y0, 0.465), abs=6e-4)


def test_points_on_a_line_still_have_the_errors_that_were_stated():
    result = analyze(BASE_X, 2 * BASE_X, sigma_x=0.3, sigma_y=0.3)
    assert result.slope_stderr == approx(0.3 * (5 / 10) ** 0.5)
    assert result.predict(3)[1] == approx(0.3)
    # With no scatter, S is √(Σd²) / σ, where the points lie at these distances along the line.
    turn = np.arcsin(stats.norm.ppf(0.975) * 0.3 / 50**0.5)
    assert result.interval == approx(np.tan(np.arctan(2) + np.array([-turn, turn])), rel=1e-6)


def test_a_scaled_error_is_given_beside_the_textbooks():
    result = analyze(**pearson()._asdict())
    assert result.slope_stderr == approx(0.0579850 * 1.483294**0.5, abs=1e-6)
    assert (
        "The textbook values, from the stated errors, are ± 0.058 and ± 0.29. "
        "Both were multiplied by √(χ²/(N − 2)) = 1.22."
    ) in str(result)


def test_percentages_allow_any_slope_if_constant_errors_of_their_size_do():
    x = [9.1, 10.8, 8.4, 11.9, 10.2, 9.5, 11.1, 8.9]
    y = [21, 18.5, 17.2, 24.1, 22.9, 19.1, 20.4, 19.9]
    assert "the data allow any slope" in str(analyze(x, y, sigma_x="10%", sigma_y="10%"))


def test_an_interval_through_the_vertical_keeps_its_digits():
    result = analyze([1, 1.2, 0.9, 1.1, 1.05, 1.02], range(1, 7), sigma_x=0.1, sigma_y=0.1)
    assert "b ≥ 14.1 or b ≤ -12.6" in str(result)


def test_a_blank_that_alone_fixes_the_intercept():
    x, y = [0, 1, 2, 4, 6, 8, 10], [0.02, 2.05, 3.9, 8.2, 11.7, 16.3, 19.6]
    result = analyze(x, y, sigma_y="5%", x_was="set")
    assert "The point (0, 0.02) alone fixes the intercept" in str(result)
    assert result.failed == ("leverage",) and result.predict(0)[1] > 20 * 0.001


@pytest.mark.parametrize("count", [2, 3])
@pytest.mark.parametrize("errors", [{"x_was": "set"}, {"sigma_x": 0.05, "sigma_y": 0.1}])
def test_outliers_that_hide_one_another_are_all_named(count, errors):
    named = 0
    for seed in range(20):
        rng = np.random.default_rng(seed)
        x = np.arange(12.0)
        y = rng.normal(2 * x, 0.1)
        wild = rng.choice(12, count, replace=False)
        y[wild] += 5 * rng.choice([-1, 1], count)
        result = analyze(x, y, **errors)
        named += all(f"({x[i]:.12g}, {y[i]:.12g})" in str(result) for i in wild)
        assert 2 in result.interval
    assert named >= 19


def test_repeats_that_share_an_error_are_left_out_together():
    rng = np.random.default_rng(1)
    x = np.repeat([0.0, 1, 2, 5, 10, 20], 3)
    y = rng.normal(0.0452 * x * np.repeat(rng.normal(1, 0.03, 6), 3), 0.001)
    result = analyze(x, y, x_was="set")
    slopes = [np.polyfit(x[x != value], y[x != value], 1)[0] for value in set(x)]
    reach = stats.t.ppf(0.975, 4) * np.sqrt(5 * np.var(slopes))
    assert "repeats" in result.failed and "all the readings at one x" in str(result)
    assert result.interval == approx(np.polyfit(x, y, 1)[0] + np.array([-reach, reach]))


def test_the_words_claim_only_what_was_tested_or_used():
    words = str(analyze([1] * 4 + [2] * 4, [1, 2, 3, 2, 5, 4, 6, 5], sigma_x=0.1, x_was="set"))
    assert "show no funnel or outlier" in words and "The error in x was not used" in words


ABSENT = [False] * 5 + [True]


@pytest.mark.parametrize(
    "y",
    [
        np.ma.masked_array([*BASE_Y, 99], ABSENT),
        MaskedColumn([*BASE_Y, 99], mask=ABSENT),
        Masked(np.array([*BASE_Y, 99]), ABSENT),
        Masked([*BASE_Y, 99] * units.m, ABSENT),
        pd.Series([*BASE_Y, None], dtype="Float64"),
    ],
    ids=["NumPy", "astropy table", "astropy array", "astropy quantity", "pandas"],
)
def test_a_masked_entry_is_left_out(y):
    assert fit_ols([*BASE_X, 6], y).slope == approx(1.99)
    assert "5 pairs (leaving out 1" in str(analyze([*BASE_X, 6], y, x_was="set"))


PINT = pint.UnitRegistry()


@pytest.mark.filterwarnings("ignore::pint.UnitStrippedWarning")
@pytest.mark.parametrize("fit", [analyze, fit_york, fit_deming])
@pytest.mark.parametrize(("m", "cm"), [(units.m, units.cm), (PINT.m, PINT.cm)])
def test_an_error_in_another_unit_is_refused(fit, m, cm):
    with pytest.raises(ValueError, match=r"sigma_y is in c\w+, but y is in m"):
        fit(BASE_X, BASE_Y * m, sigma_x=0, sigma_y=20 * cm)
    with pytest.raises(ValueError, match="but y has no unit"):
        fit(BASE_X, BASE_Y, sigma_x=0, sigma_y=20 * cm)
    assert "1.99" in str(fit(BASE_X, BASE_Y * m, sigma_x=0, sigma_y=0.2 * m))


@pytest.mark.parametrize("bend", [0, 1])
def test_the_figures_key_lists_what_is_drawn_and_no_more(bend):
    x = np.arange(12.0)
    figure = analyze(x, np.sin(5 * x) + x + bend * x * x, x_was="set").figure()
    texts = [text.get_text() for text in figure.axes[0].texts if isinstance(text, Text)]
    assert "ordinary least squares" in texts and len(list(filter(None, texts))) == 3 - bend
    assert ("95% band of the line" in texts) == (len(figure.axes[0].patches[0].xy) > 1) != bend
