import numpy as np
import pytest
from pytest import approx

from linefit_lesson.data import simulate, split_noise


def test_the_errors_and_the_line_are_as_asked():
    s = simulate(100_000, slope=-2, intercept=3, sigma_x=0.2, sigma_y=0.7)
    assert s.true_y == approx(3 - 2 * s.true_x)
    covariance = np.cov([s.true_x, s.x - s.true_x, s.y - s.true_y])
    assert covariance == approx(np.diag([1, 0.04, 0.49]), rel=0.02, abs=0.006)


def test_points_slide_and_do_not_reshuffle():
    few = simulate(10, slope=1, sigma_x=0.1, sigma_y=0.1, seed=4)
    more = simulate(99, slope=2, sigma_x=0.2, sigma_y=0.3, seed=4)
    assert (more.true_x[:10] == few.true_x).all()
    assert (more.x - more.true_x)[:10] == approx(2 * (few.x - few.true_x))
    assert (more.y - more.true_y)[:10] == approx(3 * (few.y - few.true_y))
    assert (simulate(10, slope=1, sigma_x=0.1, sigma_y=0.1, seed=5).x != few.x).all()


def test_the_ratio_shares_out_the_noise():
    assert split_noise(5, 4 / 3) == approx((3, 4))


@pytest.mark.parametrize(("n", "sigma", "message"), [(0, 1, "1 or more"), (5, -1, "negative")])
def test_bad_settings(n, sigma, message):
    with pytest.raises(ValueError, match=message):
        simulate(n, slope=1, sigma_x=sigma, sigma_y=1)
