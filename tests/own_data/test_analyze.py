import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

from benchmarks.coverage import AS_STATED, LARGE, MISSTATED, REPEATS, UNDERSTATED, coverage
from linefit_lesson import analyze, fit_orthogonal
from linefit_lesson.data import ferritin, hogg, pearson, simulate
from linefit_lesson.fitting.uncertainty import Interval
from linefit_lesson.own_data.analysis.rounding import plus_minus

from ..fitting.test_fits import seeds
from ..reference import BASE_X, BASE_Y, bces_slope, jackknife_stderr, precise_fit

SAME = {"sigma_x": 0.2, "sigma_y": 0.2}


def test_every_word_and_number_of_a_plain_report():
    line = stats.linregress(BASE_X, BASE_Y)
    sigma = np.hypot(0.2, 0.05 * line.slope)
    scatter = np.std(BASE_Y - line.slope * BASE_X, ddof=2) / sigma
    low, high = stats.t.interval(0.95, 3, line.slope, line.stderr)  # This is the wider here.
    result = analyze(
        [*BASE_X, 6],
        [*BASE_Y, np.nan],
        sigma_x=0.05,
        sigma_y="0,2",
        x_was="set",
        names=("F", "s"),
    )
    assert str(result) == (
        "We fitted s (y) against F (x) for 5 pairs (leaving out 1 with a missing value) by "
        "ordinary least squares, taking x as recorded, with σx = 0.05 and σy = 0.2. The "
        f"slope is b = {line.slope:.3f} ± {sigma / 10**0.5:.3f} "
        f"(95% interval: {low:.3f} ≤ b ≤ {high:.3f}) "
        f"and the intercept is {line.intercept:.2f} ± {sigma * 1.1**0.5:.2f}, where ± is "
        "one standard error. Both come from the stated errors. The interval holds the slopes "
        f"that either the errors or the scatter allow. The scatter is {scatter:.3f} times "
        "what the errors predict, which chance allows. There are too few points "
        "to judge the residuals' shape."
    )


def test_the_numbers_of_yorks_and_demings_reports():
    words = str(analyze(**hogg(first=5)._asdict()))
    assert "16 pairs by York's method, with each point's own σx, σy and correlation ρ" in words
    assert re.search(r"2.20 ± 0.12 \(95% interval: .*\) and the intercept is 36 ± 19", words)
    assert f"is {0.896024**0.5:.3f} times" in words
    words = str(analyze(*pearson()[:2], sigma_x=np.full(10, 0.3), sigma_y=0.3))
    assert "Deming regression, with σx = 0.3 and σy = 0.3" in words
    assert "(95% interval: -0.649 ≤ b ≤ -0.451)" in words  # R's smatr gives these.


def test_ferritin_with_constant_errors_is_caught_and_widened():
    result = analyze(*ferritin(), sigma_x=11.8, sigma_y=11.8)
    assert result.failed == ("funnel", "outlier")
    assert result.interval.low <= 0.985 and result.interval.high == approx(1.090, abs=5e-4)
    for words in "widen like a funnel", "percentages", "(1131, 1274)", "is widened":
        assert words in str(result)


def test_a_funnel_is_said_to_narrow_if_it_does():
    words = str(analyze(*np.negative(ferritin()), sigma_x=11.8, sigma_y=11.8))
    assert "narrow like a funnel as x rises" in words


def test_ferritin_with_percentages():
    result = analyze(*ferritin(), sigma_x="5%", sigma_y=" 5 % ")
    assert (result.fit.slope, result.fit.slope_stderr) == approx((0.970219, 0.005949), abs=1e-6)
    assert "σx = 5% and σy = 5% of each reading" in str(result) and "0.9702" in str(result)
    mirrored = analyze(*np.negative(ferritin()), sigma_x="5%", sigma_y="5%")
    assert mirrored.fit.slope == approx(0.970219, abs=1e-6)


def test_real_scatter_widens_the_interval_to_hold_two_others():
    x, y, *_ = simulate(60, slope=1, sigma_x=0.5, sigma_y=1.2)
    result = analyze(x, y, sigma_x=0.5, sigma_y=0.5)
    b, t, half = precise_fit(x, y)[0], stats.t.ppf(0.975, 58), np.full(60, 0.5)
    shallow, stderr = bces_slope(x, y, half), jackknife_stderr(bces_slope, x, y, half)
    steep = b + t * jackknife_stderr(lambda x, y: precise_fit(x, y)[0], x, y)
    assert result.failed == ("scatter",)
    high = max(steep, fit_orthogonal(x, y).slope_interval().high)
    assert result.interval == approx((shallow - t * stderr, high))
    assert f"b = {b:.2f} ± {np.hypot(stderr, b - shallow):.2f}" in str(result)
    assert "real scatter" in str(result) and "fit_bces" in str(result)
    assert result.predict(2)[1] > 2 * result.fit.predict_stderr(2)
    assert result.invert(2)[1] > 1.5 * result.fit.invert(2)[1]


def test_a_point_within_its_error_is_no_outlier():
    assert "outlier" not in analyze(BASE_X, [2, 4, 6, 8, 10.1], x_was="set", sigma_y=0.1).failed


def test_a_slope_that_rests_on_one_point_says_so():
    result = analyze([0, 0, 0, 0, 10], [0.01, -0.01, 0.005, 0, 20], sigma_x=0.1, sigma_y=0.1)
    assert "b = 2, but it has no safe limits: it rests on one point" in str(result)


def test_errors_that_look_too_large():
    result = analyze(*simulate(40, slope=2, seed=1, **SAME)[:2], sigma_x=0.6, sigma_y=0.6)
    assert result.failed == ("scatter",) and "is only 0.3" in str(result)


def test_a_curve_gets_no_slope_and_no_interval():
    x, y, t, _ = simulate(50, slope=2, **SAME)
    result = analyze(x, y + t * t, **SAME)
    assert "curve" in result.failed and "no one slope" in str(result)
    assert not re.search("slope is|interval|±", str(result))


@pytest.mark.parametrize("size", [4, 40, 4000])
@pytest.mark.parametrize("where", [0, 14, 29])
def test_an_outlier_is_named_however_wild(size, where):
    x, y, *_ = simulate(30, slope=2, **SAME)
    y[i := x.argsort()[where]] += size
    result = analyze(x, y, **SAME)
    assert f"({x[i]:.12g}, {y[i]:.12g}) is an outlier" in str(result)
    assert "curve" not in result.failed and 2 in result.interval


@given(seeds)
def test_the_checks_against_textbook_tests(seed):
    rng = np.random.default_rng(seed)
    x = rng.integers(1, 9, 25).astype(float)  # with ties
    y = x + rng.uniform(0, 0.25) * x * x + rng.standard_t(4, 25) * x ** rng.uniform(0, 1)
    result = analyze(x, y, x_was="set")
    residuals = y - np.polyval(np.polyfit(x, y, 1), x)

    def p_value(column):
        design = np.c_[np.ones(25), x, column]
        (*_, size), (rest,), *_ = np.linalg.lstsq(design, y)
        stderr = np.sqrt(rest / 22 * np.linalg.inv(design.T @ design)[2, 2])
        return 2 * stats.t.sf(abs(size / stderr), 22)

    p_values = result.checks.p_values
    assert p_values["outlier"] <= 3 * 25 * min(map(p_value, np.eye(25))) * 1.0001
    if "outlier" not in result.failed:
        funnel = stats.spearmanr(abs(residuals), x)
        assert result.checks.trend == approx(funnel.statistic)
        assert ("funnel" in result.failed) == (funnel.pvalue < 0.01)
        means = {value: y[x == value].mean() for value in x}
        within = np.sum((y - [means[value] for value in x]) ** 2)
        k = len(means)
        f = (residuals @ residuals - within) / (k - 2) / (within / (25 - k))
        assert p_values["repeats"] == approx(stats.f.sf(f, k - 2, 25 - k))
    if set(result.failed) <= {"curve"} and p_values["repeats"] >= 0.25:
        assert ("curve" in result.failed) == (p_value(x * x) < 0.01)


@pytest.mark.parametrize("kind", AS_STATED)
def test_coverage_with_errors_as_stated(kind):
    held, false_alarms = coverage(AS_STATED[kind], 20, 1000)
    assert 0.93 <= held <= 0.985  # A thousand experiments fix it only to half a point.
    assert 0.01 < false_alarms < 0.055


@pytest.mark.parametrize(
    ("kind", "n", "least"),
    [
        *((kind, 20, 0.92) for kind in LARGE),
        ("10% entered as 5%", 4, 0.92),
        ("repeats that share an error", 18, 0.8),
    ],
)
def test_coverage_in_hard_experiments(kind, n, least):
    assert coverage((LARGE | UNDERSTATED | REPEATS)[kind], n, 400)[0] >= least


@pytest.mark.parametrize(
    ("kind", "n"),
    [
        ("5% entered as constants", 30),
        ("5% entered as constants", 100),
        ("real scatter left out", 100),
    ],
)
def test_coverage_with_errors_misstated(kind, n):
    assert coverage(MISSTATED[kind], n, 200)[0] >= 0.85


def test_no_scatter_and_no_errors():
    words = str(analyze(BASE_X, 0.1 * BASE_X, x_was="set"))
    assert "b = 0.1 and the intercept is 0." in words and "no scatter" in words


@pytest.mark.parametrize(("shift", "scale"), [(1.7e9, 1), (0, 1e170), (0, 1e-170)])
def test_any_scale(shift, scale):
    x, y, *_ = simulate(30, slope=2, sigma_x=0.2, sigma_y=0.9)
    plain = analyze(x, y, **SAME)
    result = analyze(x * scale + shift, y * scale, sigma_x=0.2 * scale, sigma_y=0.2 * scale)
    assert (result.failed, result.interval) == (("scatter",), approx(plain.interval, 1e-5))


@given(seeds, st.integers(3, 7), st.sampled_from([0, 0.01, 1, "5%", "50%"]), st.booleans())
def test_small_rounded_samples_give_words_or_a_clear_error(seed, n, sigma_x, measured):
    x, y = np.random.default_rng(seed).integers(1, 5, (2, n))
    try:
        result = analyze(
            x, y, sigma_x=sigma_x, sigma_y=0.3, x_was=["set", "measured"][measured]
        )
    except ValueError as error:
        assert re.search("vertical|round|coincide", str(error))
    else:
        assert not re.search(r"\b(nan|inf)\b|\de[-+]", str(result))
        assert result.interval == (-np.inf, np.inf) or result.fit.slope in result.interval


@pytest.mark.parametrize(
    ("value", "error", "written"),
    [
        (37, 200, "40 ± 200"),
        (1.23456, 0.0996, "1.23 ± 0.10"),
        (-0.0001, 0.5, "0.00 ± 0.50"),
        (1700000000.1234, 0.012, "1700000000.123 ± 0.012"),
        (1.99e9, 5.97e7, "(1.990 ± 0.060) × 10⁹"),
        (-1.99e-9, 5.97e-11, "(-1.990 ± 0.060) × 10⁻⁹"),
        (2, 3e-9, "2.0000000000 ± 0.0000000030"),
    ],
)
def test_rounding(value, error, written):
    assert plus_minus(value, error) == written


ends = st.integers(-9, 9).map(float)


@given(ends, ends, ends, ends, ends)
def test_a_widened_interval_holds_both(a, b, c, d, slope):
    one, other = Interval(a, b), Interval(c, d)
    assert slope in one.holding(other) or not (slope in one or slope in other)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"sigma_x": None}, "give the errors in both"),
        ({"sigma_x": 0, "sigma_y": 0}, "both zero"),
        ({"sigma_x": "5%", "sigma_y": "5%"}, r"\(0, 0\), a percentage of a reading of 0"),
        ({"sigma_x": "-5%"}, "zero or more"),
        ({"sigma_y": "five"}, "like 0.2 or 5%, not 'five'"),
        ({"sigma_y": [1, 1]}, "unequal lengths"),
        ({"sigma_y": [1, -1, 1]}, "negative"),
        ({"sigma_y": [1, np.nan, 1]}, "three complete pairs"),
        ({"correlation": 2}, "between -1 and 1"),
        ({"correlation": 0.5, "x_was": "set"}, "must be measured"),
        ({"x_was": "guessed"}, "x_was must be"),
        ({"x": [1, 1, 1]}, "vertical"),
        ({"x": [1, np.inf, 1]}, "infinite"),
        ({"names": "xy"}, "a pair"),
    ],
)
def test_impossible_input(options, message):
    with pytest.raises(ValueError, match=message):
        analyze(**{"x": [0, 1, 2], "y": [0, 2, 5]} | SAME | options)
