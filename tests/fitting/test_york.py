import numpy as np
import odrpack
import pytest
from hypothesis import given
from pytest import approx

from linefit_lesson import fit_deming, fit_york
from linefit_lesson.data import arsenate, hogg, pearson

from ..reference import york_chi_square
from .test_fits import cloud, powers, seeds


def york(x, y, sigma_x, sigma_y, correlation=0, **options):
    return fit_york(x, y, sigma_x=sigma_x, sigma_y=sigma_y, correlation=correlation, **options)


def test_published_values():
    fit = york(*pearson())
    assert (fit.intercept, fit.intercept_stderr) == approx((5.4799102, 0.2949707), abs=1e-7)
    assert (fit.slope, fit.slope_stderr) == approx((-0.4805334, 0.0579850), abs=1e-7)
    assert fit.reduced_chi_square == approx(1.483294, abs=1e-6)
    fit = york(*arsenate())
    assert (fit.intercept, fit.slope) == approx((0.10645, 0.97299), abs=1e-5)


@pytest.mark.parametrize(
    ("y", "sigma_x", "sigma_y", "slope", "chi_square"),
    [
        ([7, 1, 8, 7], [0.1, 1, 1, 0.1], [3, 3, 0.1, 0.1], 1.458114, 5.747968),
        ([9, 4, 3, 8], [3, 3, 1, 1], [1, 3, 3, 0.1], 7.540191, 1.115807),
    ],
    ids=["the usual iteration cycles", "it stops in another minimum"],
)
def test_hard_cases(y, sigma_x, sigma_y, slope, chi_square):
    fit = york([1, 2, 3, 4], y, sigma_x, sigma_y)
    assert (fit.slope, 2 * fit.reduced_chi_square) == approx((slope, chi_square), abs=1e-6)


@pytest.mark.parametrize(
    ("case", "slope", "chi_square"),
    [
        (([1, 2, 3], [3, 0, 2], [0, 0.5, 0], [1, 0.5, 0.1]), 0.755185, 10.244914),
        (
            (
                [0.3, -0.1, -0.6, 0.4],
                [0.2, -0.6, 0.7, 1],
                [0.2, 0.5, 0.2, 0.5],
                [0.5, 1, 1, 0.5],
            ),
            0.748720,
            2.100071,
        ),
    ],
)
def test_a_minimum_beyond_every_points_error_ratio(case, slope, chi_square):
    fit = york(*case)
    assert (fit.slope, (fit.n - 2) * fit.reduced_chi_square) == approx(
        (slope, chi_square), abs=1e-6
    )


def small_noisy_case(seed):
    """As typed from a lab book: a few rounded readings, whose errors are alike in size."""
    rng = np.random.default_rng(seed)
    n = rng.integers(3, 7)
    return *rng.normal(size=(2, n)).round(2), *rng.choice([0.2, 0.5, 1], (2, n))


def test_small_noisy_sets_against_brute_force():
    slopes = np.tan(np.linspace(-1.57, 1.57, 2000))
    for seed in range(3000):
        case = small_noisy_case(seed)
        reached = york_chi_square(york(*case).slope, *case)[0]
        assert reached <= york_chi_square(slopes, *case).min() * (1 + 1e-9), seed


@pytest.mark.parametrize("tiny", [1e-12, 1e-20, 1e-200])
@pytest.mark.parametrize("pinned", [0, 4, 9])
def test_a_pinned_point_gives_the_best_line_through_it(pinned, tiny):
    x, y, sigma_x, sigma_y = pearson()
    b = np.linspace(-1, 0, 100_001)[:, None]
    scores = (
        (y - y[pinned] - b * (x - x[pinned])) ** 2 / (sigma_y**2 + b**2 * sigma_x**2)
    ).sum(1)
    sigma_x[pinned] = sigma_y[pinned] = tiny
    fit = york(x, y, sigma_x, sigma_y)
    assert (fit.slope, 8 * fit.reduced_chi_square) == approx(
        (b[scores.argmin(), 0], scores.min()), abs=1e-5
    )
    assert fit.predict(x[pinned]) == approx(y[pinned])


def plain_s(b, x, y, sigma_x, sigma_y, rho):
    """Return S at each of many slopes, from the residuals and the likeliest true x."""
    b = b[:, None]
    w = 1 / (sigma_y**2 + b**2 * sigma_x**2 - 2 * b * rho * sigma_x * sigma_y)
    r = y - b * x
    r -= np.average(r, 1, w, keepdims=True)
    t = x + w * r * (b * sigma_x**2 - rho * sigma_x * sigma_y)
    t -= np.average(t, 1, w, keepdims=True)
    return np.sum(w * r * t, 1) / np.sqrt(np.sum(w * t * t, 1))


@pytest.mark.parametrize("seed", range(60))
def test_the_interval_is_the_unbroken_range_in_which_s_is_believable(seed):
    rng = np.random.default_rng(seed)
    t = rng.normal(size=rng.integers(4, 30))
    sigma_x, sigma_y = 10 ** rng.uniform(-1.5, 0.3, (2, 1)) * rng.uniform(0.3, 1, (2, len(t)))
    x, y = rng.normal(t, sigma_x), rng.normal(rng.normal(0, 2) * t, sigma_y)
    rho = rng.uniform(-0.8, 0.8) * (seed % 2)
    fit = york(x, y, sigma_x, sigma_y, rho)
    ends = []
    for turns in np.linspace(0, -np.pi, 20_001), np.linspace(0, np.pi, 20_001):
        s = plain_s(np.tan(fit.angle + turns), x, y, sigma_x, sigma_y, rho)
        ends += np.tan(fit.angle + turns[abs(s) > 1.959964][:1]).tolist()
    x[:] = 0  # The fit has its own copy.
    expected = np.arctan(ends or [-np.inf, np.inf])
    assert np.arctan(fit.slope_interval()) == approx(expected, abs=2e-4)


@given(seeds)
def test_with_tiny_constant_errors_the_scatter_gives_the_exact_interval(seed):
    rng = np.random.default_rng(seed)
    x, y = rng.normal(rng.normal(size=12), 0.6, (2, 12))
    exact = fit_deming(x, y, sigma_x=1, sigma_y=2).slope_interval()
    ours = york(x, y, 1e-3, 2e-3).slope_interval_or_scatter()
    assert np.arctan(ours) == approx(np.arctan(exact), abs=1e-5)


def test_a_vertical_line_has_no_interval():
    with pytest.raises(ValueError, match="vertical"):
        york([1, 1, 1], [1, 2, 3], 0.1, 0.1).slope_interval()


def awkward_case(seed):
    rng = np.random.default_rng(seed)
    n = rng.integers(3, 12)
    x, y = rng.normal(size=(2, n))
    y = (y + rng.choice([0, 3]) * x) * 10 ** rng.uniform(-1, 1)
    sigmas = 10 ** rng.uniform(-rng.uniform(1, 3), 1, (2, n))
    if seed % 4 == 0:
        sigmas[rng.integers(2, size=2), [0, 1]] = 0
    return x, y, *sigmas


def test_a_thousand_awkward_cases_against_brute_force():
    sizes = np.geomspace(1e-6, 1e6, 6000)
    slopes, several = np.r_[-sizes[::-1], sizes], 0
    for seed in range(1000):
        case = awkward_case(seed)
        fit, curve = york(*case), york_chi_square(slopes, *case)
        reached = york_chi_square(fit.slope, *case)[0]
        assert reached <= curve.min() * (1 + 1e-9), seed
        assert fit.reduced_chi_square * (fit.n - 2) == approx(reached), seed
        several += ((curve[1:-1] < curve[:-2]) & (curve[1:-1] < curve[2:])).sum() > 1
    assert several > 300, "the cases must be awkward"


@given(seeds, powers(-6, 6), powers(-3, 3))
def test_constant_errors_give_the_deming_line(seed, slope, ratio):
    x, y = cloud(seed, slope=-slope)
    for sigma_x, sigma_y in [(1, ratio), (0, ratio), (ratio, 0)]:
        expected = fit_deming(x + 5, y, sigma_x=sigma_x, sigma_y=sigma_y)
        fit = york(x + 5, y, sigma_x, sigma_y)
        assert fit.slope == approx(expected.slope, rel=1e-11, abs=0)
        assert fit.intercept == approx(expected.intercept, rel=1e-10, abs=0)


@pytest.mark.parametrize("n", [30, 20_000])
def test_against_odrpack(n):
    rng = np.random.default_rng(n)
    sigma_x, sigma_y = rng.uniform(0.05, 0.4, (2, n))
    t = rng.normal(3, 1, n)
    x, y = rng.normal(t, sigma_x), rng.normal(1 + 2 * t, sigma_y)
    peer = odrpack.odr_fit(
        lambda x, p: p[0] + p[1] * x,
        x,
        y,
        [1.0, 2.0],
        weight_x=sigma_x**-2,
        weight_y=sigma_y**-2,
    )
    fit = york(x, y, sigma_x, sigma_y)
    assert (fit.intercept, fit.slope) == approx(peer.beta, rel=1e-4)
    stderrs = np.sqrt(np.diag(peer.cov_beta))
    assert (fit.intercept_stderr, fit.slope_stderr) == approx(stderrs, rel=1e-3)


def test_a_missing_sigma_leaves_its_point_out():
    x, y, sigma_x, sigma_y = pearson()
    expected = york(x[1:], y[1:], sigma_x[1:], sigma_y[1:])
    assert york(x, y, np.ma.masked_less([-9, *sigma_x[1:]], 0), sigma_y) == expected
    sigma_y[0] = np.nan
    assert york(x, y, sigma_x, sigma_y, nan_policy="omit") == expected
    with pytest.raises(ValueError, match=r"sigma_y\[0\] is NaN"):
        york(x, y, sigma_x, sigma_y)


@pytest.mark.parametrize(
    ("sigma_x", "message"),
    [([1, -1, 1], r"negative at the point \(2"), ([1, 1, 0], "both zero"), ([1, 1], "unequal")],
)
def test_bad_sigmas(sigma_x, message):
    with pytest.raises(ValueError, match=message):
        york([1, 2, 3], [1, 3, 2], sigma_x, [1, 1, 0])


def test_hoggs_correlated_points():
    fit = york(*hogg(first=5))
    assert (fit.intercept, fit.intercept_stderr) == approx((35.94708, 19.19012), abs=1e-5)
    assert (fit.slope, fit.slope_stderr) == approx((2.200532, 0.118565), abs=1e-6)
    assert fit.reduced_chi_square == approx(0.896024, abs=1e-6)
    assert york(*hogg()).slope == approx(1.326573, abs=1e-6)


def correlations(seed, n):
    rng = np.random.default_rng([seed, 1])
    spread, extreme = rng.uniform(-0.995, 0.995, n), rng.choice([-0.995, 0, 0.9, 0.995], n)
    return [spread, extreme, extreme[0]][seed % 3]


@pytest.mark.parametrize("make", [small_noisy_case, awkward_case])
def test_correlated_sets_against_brute_force(make):
    slopes = np.tan(np.linspace(-1.5705, 1.5705, 5000))
    for seed in range(2000):
        case = (*make(seed), correlations(seed, len(make(seed)[0])))
        reached = york_chi_square(york(*case).slope, *case)[0]
        assert reached <= york_chi_square(slopes, *case).min() * (1 + 1e-9), seed


def test_larger_sets_where_only_an_arc_is_searched():
    slopes = np.tan(np.linspace(-1.5705, 1.5705, 1500))
    for seed in range(120):
        rng = np.random.default_rng(seed)
        sigmas = 10 ** rng.uniform(-2, rng.uniform(-1.5, 0.5), (2, 300))
        x, y = rng.normal(np.outer(rng.normal(size=2), rng.normal(size=300)), sigmas)
        y[: seed % 4] += 10
        case = x, y, *sigmas, correlations(seed, 300) * (seed % 2)
        reached = york_chi_square(york(*case).slope, *case)[0]
        assert reached <= york_chi_square(slopes, *case).min() * (1 + 1e-9), seed


@given(seeds, powers(-1, 1))
def test_a_shear_carries_independent_errors_into_correlated_ones(seed, shear):
    x, y = cloud(seed, slope=0.7)
    sigma_x, sigma_y = np.random.default_rng(seed).uniform(0.1, 0.5, (2, len(x)))
    plain, sheared = york(x, y, sigma_x, sigma_y), np.hypot(sigma_y, shear * sigma_x)
    fit = york(x, y + shear * x, sigma_x, sheared, shear * sigma_x / sheared)
    assert (fit.slope - shear, fit.slope_stderr) == approx((plain.slope, plain.slope_stderr))
    assert fit.intercept_stderr == approx(plain.intercept_stderr)


@pytest.mark.parametrize("correlation", [1, -1.2, np.nan, [0, 0, 1], [0, 0], "0.5"])
def test_bad_correlations(correlation):
    with pytest.raises(ValueError, match="correlation"):
        york([1, 2, 3], [1, 3, 2], 1, 1, correlation)
