"""What each figure draws, against values worked out by other routes."""

import io

import numpy as np
import pytest
from pytest import approx
from scipy import optimize, stats

from linefit_lesson import analyze, explorers, figures
from linefit_lesson.data import Experiment, arsenate, hogg, peak_flow, pearson
from linefit_lesson.figures.feedback import two_lines
from linefit_lesson.homework.cases import designed_cases

from ..artists import keyed, moving, slope_of, still, words
from ..reference import precise_fit, york_chi_square

X, Y, SIGMA_X, SIGMA_Y = pearson()
CENTERED = np.c_[X - X.mean(), Y - Y.mean()]
BEST = -0.545561197521


def chi_square(slope, height=0):
    """By the normal form of the line, in place of 5.60."""
    angle = np.arctan(slope)
    return np.sum(((CENTERED - [0, height]) @ [-np.sin(angle), np.cos(angle)] / 0.3) ** 2)


def strokes_of(line):
    return line.reshape(-1, 3, 2)[:, :2]


def assert_perpendiculars(strokes, ends):
    """Each stroke must end on the line, at a right angle."""
    along = ends[1] - ends[0]
    assert (strokes[:, 1] - strokes[:, 0]) @ along == approx(0, abs=1e-9)
    assert (strokes[:, 1] - ends[0]) @ [along[1], -along[0]] == approx(0, abs=1e-9)


@pytest.mark.parametrize(
    ("sigma_x", "sigma_y", "theory"), [(0, 1, 2), (1, 0, 1), (0.5, 0.5, 1.6)]
)
def test_flattening(sigma_x, sigma_y, theory):
    explorer = explorers.flattening()
    explorer.set(sigma_x=0, sigma_y=0)
    true = moving(explorer, "points").copy()
    assert true[:, 1] == approx(2 * true[:, 0])
    explorer.set(sigma_x=sigma_x, sigma_y=sigma_y)
    points = moving(explorer, "points")
    assert (points - true).std(axis=0) == approx([sigma_x, sigma_y], rel=0.1)
    slope = stats.linregress(*points.T).slope
    assert slope_of(moving(explorer, "y on x")) == approx(slope)
    assert slope_of(moving(explorer, "true line")) == approx(2)
    assert moving(explorer, "here", 1)[0] == approx([sigma_x, slope])
    assert np.interp(sigma_x, *still(explorer.picture, "theory", 1).T) == approx(theory)
    assert keyed(explorer.picture) == {"true line": "2.00", "y on x": f"{slope:.2f}"}
    assert f"finds {slope:.2f}; theory says {theory:.2f}" in str(explorer)


def test_the_map_of_chi_square():
    explorer = explorers.chi_square_surface(X, Y, 0.3)
    explorer.set(slope=-1.25, height=0.8)
    ends = moving(explorer, "your line")
    assert np.polyfit(*ends.T, 1) == approx([-1.25, 0.8])
    strokes = strokes_of(moving(explorer, "residuals"))
    assert strokes[:, 0] == approx(CENTERED)
    assert_perpendiculars(strokes, ends)
    assert moving(explorer, "here", 1)[0] == approx([-1.25, 0.8])
    assert f"χ² = {chi_square(-1.25, 0.8):.1f}" in words(explorer.picture)
    side = explorer.picture.axes[1]
    contours = side.collections[1]
    for level, path in zip(contours.levels, contours.get_paths(), strict=True):
        assert [chi_square(*place) for place in path.vertices] == approx(
            [level] * len(path.vertices), rel=0.03
        )
    marks = {text.get_text(): text.xy for text in side.texts if hasattr(text, "xy")}
    assert marks == {"minimum": approx((BEST, 0)), "saddle point": approx((-1 / BEST, 0))}


def test_the_curve_of_chi_square():
    explorer = explorers.chi_square_curve(X, Y, 0.3)
    explorer.set(slope=2.5)
    assert np.polyfit(*moving(explorer, "your line").T, 1) == approx([2.5, 0])
    assert moving(explorer, "here", 1)[0] == approx([2.5, chi_square(2.5)])
    slopes, scores = still(explorer.picture, "curve", 1).T
    assert scores == approx([chi_square(b) for b in slopes])
    marks = [t.xy for t in explorer.picture.axes[1].texts if hasattr(t, "xy")]
    assert marks == [approx((b, chi_square(b))) for b in (BEST, -1 / BEST)]
    assert "are −0.55 and 1.83" in str(explorer)


def test_no_picture_gives_away_which_root_is_best():
    for explorer in explorers.chi_square_curve(X, Y, 0.3), explorers.rotation(X, Y, 0.3):
        shown = f"{words(explorer.picture)} {explorer}"
        assert "best" not in shown and "worst" not in shown


def test_yorks_weights():
    explorer = explorers.york_weights()
    assert strokes_of(moving(explorer, "shares", 1))[:, 1, 1] == approx(np.full(10, 10))
    assert slope_of(moving(explorer, "York")) == approx(BEST)
    explorer.set(unevenness=1)
    assert np.polyfit(*moving(explorer, "York").T, 1) == approx([-0.4805334, 5.4799102])
    assert slope_of(moving(explorer, "orthogonal")) == approx(BEST)
    lengths = np.ptp(strokes_of(moving(explorer, "residuals")), axis=1)
    assert (lengths[:10, 0], lengths[10:, 1]) == (approx(2 * SIGMA_X), approx(2 * SIGMA_Y))
    weights = 1 / (SIGMA_Y**2 + 0.4805334**2 * SIGMA_X**2)
    tops = strokes_of(moving(explorer, "shares", 1))[:, 1]
    assert tops == approx(np.c_[X, 100 * weights / weights.sum()], rel=1e-5)
    assert keyed(explorer.picture) == {"orthogonal": "−0.546", "York": "−0.481"}


def test_each_trouble_is_what_its_slider_says():
    explorer = explorers.trouble()
    x, y = moving(explorer, "few points").T.copy()

    def change(**trouble):
        explorer.set(**{"outlier": 0, "bend": 0, "scatter": 0, "correlation": 0} | trouble)
        new_x, new_y = moving(explorer, "few points").T
        slope = precise_fit(new_x, new_y)[0]
        misses = new_y - new_y.mean() - slope * (new_x - new_x.mean())
        assert slope_of(moving(explorer, "York")) == approx(slope)
        assert moving(explorer, "few points", 1) == approx(np.c_[x, misses], abs=1e-6)
        score = york_chi_square(slope, new_x, new_y, np.full(100, 0.4), 0.4)[0] / 98
        assert f"χ²/(N − 2) = {score:.2f}" in words(explorer.picture)
        return new_y - y, score

    assert change(outlier=3)[0] == approx(3 * (x == x.max()))
    assert np.polyfit(x, change(bend=-1)[0], 2)[0] < -0.4
    assert change(scatter=0.8)[0].std() == approx(0.8, rel=0.15)
    assert change(correlation=0.9)[1] < 0.5 < 1.3 < change(correlation=-0.9)[1]


@pytest.mark.parametrize("button", range(3))
def test_three_fits_follow_the_points(button):
    explorer = explorers.drag_the_points()
    explorer.buttons[button].click()
    x, y = np.vstack([handle.artist.get_xydata() for handle in explorer.scene.handles]).T
    slopes = {
        "y on x": stats.linregress(x, y).slope,
        "x on y": 1 / stats.linregress(y, x).slope,
        "orthogonal": precise_fit(x, y)[0],
    }
    for label, slope in slopes.items():
        line = np.polyfit(*moving(explorer, label).T, 1)
        assert line == approx([slope, y.mean() - slope * x.mean()], abs=1e-9)
    assert keyed(explorer.picture) == {label: f"{b:.2f}" for label, b in slopes.items()}
    (xx, xy), (_, yy) = np.cov(x, y, bias=True)
    assert [float(w) for w in words(explorer.picture)[-5::2]] == approx(
        [xx, yy, xy], abs=0.0051
    )


def test_a_round_cloud_has_no_orthogonal_fit_until_a_point_is_pulled_out():
    explorer = explorers.drag_the_points()
    explorer.buttons[3].click()
    assert keyed(explorer.picture) == {
        "y on x": "0.00",
        "x on y": "vertical",
        "orthogonal": "none",
    }
    assert len(moving(explorer, "orthogonal")) == 0 and "The cloud is round" in str(explorer)
    explorer.set(x2=1.5 * 1.05, y2=3.6 * 1.05)
    assert slope_of(moving(explorer, "orthogonal")) == approx(3.6 / 1.5)


def test_lost_slopes_are_counted_on_the_side_where_they_left():
    explorer = explorers.repeated_experiments()
    explorer.buttons[-1].click()
    xs, ys, *_ = Experiment(0, 400, 400).measure(5, 2, 1.5 / 1.25**0.5, 0.75 / 1.25**0.5)
    ax, fits = explorer.picture.axes[0], list(zip(xs.T, ys.T, strict=True))
    off = {
        0: np.array([np.polyfit(x, y, 1)[0] for x, y in fits]) - 2,
        1: np.array([1 / np.polyfit(y, x, 1)[0] for x, y in fits]) - 2,
    }
    for row, misses in off.items():
        found = {}
        for text in (text for text in ax.texts if set(text.get_text()) & set("←→")):
            x, y = (text.get_transform() - ax.transData).transform(text.get_position())
            if int(y) == row:
                found[np.sign(x)] = int(text.get_text().strip("←→"))
        counts = {-1: np.sum(misses < -1.5), 1: np.sum(misses > 1.5)}
        assert found == {side: count for side, count in counts.items() if count}


def test_the_meters_and_their_differences():
    x, _, y, _ = peak_flow()
    picture = figures.meters()
    assert still(picture, "points") == approx(np.c_[x, y])
    assert (x[0], y[0], picture.axes[0].get_xlabel()[:6]) == (494, 512, "Wright")
    assert picture.axes[0].lines[1].get_slope() == 1
    picture = figures.difference_plot()
    assert still(picture, "points")[0] == approx([503, 18])
    heights = [line.get_ydata()[0] for line in picture.axes[0].lines[1:4]]
    assert heights == approx([78, -74, 2], abs=0.2)
    assert words(picture) == ["upper limit, 78", "lower limit, −74", "mean difference, 2"]


def test_the_figures_of_the_two_texts():
    picture = figures.figure_21_11()
    strokes = strokes_of(still(picture, "residuals"))
    assert strokes[:, 0] == approx(still(picture, "points"))
    assert strokes[:, 1, 0] == approx(strokes[:, 0, 0])
    on_curve = np.interp(strokes[:, 1, 0], *still(picture, "curve").T)
    assert strokes[:, 1, 1] == approx(on_curve, abs=1e-3)

    picture = figures.figure_5_1()
    ends = still(picture, "orthogonal")
    assert slope_of(ends) == approx(precise_fit(*still(picture, "points").T)[0])
    assert_perpendiculars(strokes_of(still(picture, "residuals")), ends)

    picture = figures.figure_5_2()
    assert still(picture, "A")[:2] == approx(np.array([[0, 1], [3.5, -0.5]]))
    assert np.diff(still(picture, "B")[:2], axis=0)[0] == approx(np.array([1, -2]) / 5**0.5)
    assert still(picture, "d") == approx(np.array([[3.5, -0.5], [2.2, 2.1]]))


def test_error_bars_and_the_valleys_of_chi_square():
    points = arsenate()
    picture, ols = figures.error_bars(points, "x", "y"), stats.linregress(points.x, points.y)
    for panel in 0, 1:
        assert np.polyfit(*still(picture, "York", panel).T, 1) == approx(
            [0.97299, 0.10645], 1e-4
        )
        assert slope_of(still(picture, "y on x", panel)) == approx(ols.slope)
        lengths = np.ptp(strokes_of(still(picture, "error bars", panel)), axis=1)
        assert lengths[:30, 0] == approx(2 * points.sigma_x)
        assert lengths[30:, 1] == approx(2 * points.sigma_y)
    assert keyed(picture) == {"York": "0.973", "y on x": f"{ols.slope:.3f}"}

    def score(b):
        return (b**2 - 1) ** 2 + 0.3 * b + 1

    slopes = np.arange(-2, 2, 0.001)
    picture = figures.chi_square_by_slope(slopes, score(slopes))
    valleys = [optimize.minimize(score, start).x[0] for start in (-1, 1)]
    assert [text.xy[0] for text in picture.axes[0].texts] == approx(valleys, abs=1e-3)


@pytest.mark.parametrize("scale", [1, 1e-9, 1e12])
def test_plots_of_ones_own_data_keep_everything_in_view(scale):
    x, y = (X + 100) * scale, (X + 100 + Y / 10) * scale
    picture = figures.difference_plot([*x, np.nan], [*y, 1], "$a", "b$", "mol")
    heights = [line.get_ydata()[0] for line in picture.axes[0].lines[1:4]]
    expected = np.mean(y - x) + np.array([1.96, -1.96, 0]) * stats.tstd(y - x)
    assert heights == approx(expected, rel=1e-9, abs=0)
    assert picture.axes[0].get_ylabel() == "b$ − $a (mol)"
    bars = figures.error_bars((x, -Y / scale, SIGMA_X * scale, SIGMA_Y / scale), "$a", "$_^$")
    assert slope_of(still(bars, "York")) * scale**2 == approx(0.4805334)
    for plot in picture, bars, analyze(x, y, x_was="set", names=("$_^$", "y")).figure():
        plot.savefig(io.BytesIO())  # a label that was taken for LaTeX would fail here
        assert all(plot.axes[0].viewLim.contains(*point) for point in still(plot, "points"))


def test_correlated_errors_are_drawn_as_their_ellipses():
    points = hogg(first=5)
    rings = still(figures.error_bars(points), "error bars").reshape(16, -1, 2)[:, :-2]
    for ring, x, y, sigma_x, sigma_y, rho in zip(rings, *points, strict=True):
        assert ring.mean(axis=0) == approx([x, y])
        assert 2**0.5 * ring.std(axis=0) == approx([sigma_x, sigma_y])
        assert np.corrcoef(ring.T)[0, 1] == approx(rho)


def test_the_band_and_the_residuals_of_an_analysis():
    picture = analyze(X, Y, sigma_y=0.3, x_was="set").figure()
    line, covariance = np.polyfit(X, Y, 1, cov=True)
    along, edges = picture.axes[0].patches[0].get_xy()[:82].T
    rows = np.vander(along, 2)
    reach = stats.t.ppf(0.975, 8) * np.diag(rows @ covariance @ rows.T) ** 0.5
    assert edges - rows @ line == approx(np.repeat([-1, 1], 41) * reach)
    assert still(picture, "points", 1) == approx(np.c_[X, (Y - np.polyval(line, X)) / 0.3])
    along, residuals = still(analyze(X, Y, sigma_x=1, sigma_y=0.3).figure(), "points", 1).T
    assert np.corrcoef(along, residuals)[0, 1] == approx(0, abs=1e-9), "a good fit has no tilt"


def test_the_homeworks_picture():
    case = designed_cases()[0]
    picture = two_lines(case.x, case.y, case.right, 1, 0.25)
    assert np.polyfit(*still(picture, "your line").T, 1) == approx([0.25, 1])
    right = precise_fit(case.x, case.y, case.sigma_x, case.sigma_y)[0]
    assert slope_of(still(picture, "known ratio")) == approx(right)


@pytest.mark.parametrize("angle", [-8, -4.2, 0, 4.2, 4.4])
def test_a_trial_angle_is_allowed_when_its_regression_is_not_significant(angle):
    explorer = explorers.trial_angle(X, Y)
    explorer.set(angle=angle)
    turn = np.arctan(BEST) + np.radians(angle)
    turned = CENTERED @ [[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]]
    assert moving(explorer, "points") == approx(turned)
    regression = stats.linregress(*turned.T)
    assert slope_of(moving(explorer, "y on x")) == approx(regression.slope, abs=1e-9)
    assert ("is allowed" in str(explorer)) == (regression.pvalue > 0.05) == (abs(angle) < 4.3)
    assert f"{np.linalg.det(np.cov(X, Y, bias=True)):.3f}" in str(explorer)
