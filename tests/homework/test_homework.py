import warnings

import numpy as np
import pytest
from scipy import optimize

from linefit_lesson import fit_deming, fit_orthogonal
from linefit_lesson.data import peak_flow, simulate
from linefit_lesson.homework import (
    check_exercise_5_2,
    check_meters,
    check_my_line,
    check_simulation,
    my_data,
)
from linefit_lesson.homework.cases import designed_cases


def through_means(x, y, b):
    return y.mean() - b * x.mean(), b


def scaled(x, y, sx, sy):
    fit = fit_orthogonal(x / sx, y / sy)
    return fit.intercept * sy, fit.slope * sy / sx


def one_variable(x, y, sx, sy):
    x *= sy / sx  # changes its argument, too
    fit = fit_orthogonal(x, y)
    return [fit.intercept, fit.slope * sy / sx]


def closed_form(x, y, sx, sy, root=1, ddof=1):
    xx, yy, xy, k = x.var(ddof=ddof), y.var(ddof=ddof), np.cov(x, y)[0, 1], (sy / sx) ** 2
    b = (yy - k * xx + root * np.sqrt((yy - k * xx) ** 2 + 4 * k * xy**2)) / (2 * xy)
    return through_means(x, y, b)


def eigenvector(x, y, sx, sy):
    u, v = np.linalg.eigh(np.cov(x / sx, y / sy))[1][:, -1]
    return np.array(through_means(x, y, v / u * sy / sx))


def minimizer(x, y, sx, sy, start=None, **options):
    def chi2(p):
        return np.sum((y - p[0] - p[1] * x) ** 2) / (sy**2 + p[1] ** 2 * sx**2)

    return optimize.minimize(chi2, start or np.polyfit(x, y, 1)[::-1], **options).x


def half_arctan(x, y, sx, sy, choose=lambda c, xy: c):
    (xx, xy), (_, yy) = np.cov(x / sx, y / sy)
    c = np.tan(np.arctan(2 * xy / (xx - yy)) / 2)
    return through_means(x, y, choose(c, xy) * sy / sx)


def always(pick):
    return lambda *a: pick(closed_form(*a, 1), closed_form(*a, -1), key=lambda line: line[1])


def noisy(*arguments):
    warnings.warn("harmless", stacklevel=1)
    np.log(-1.0)
    return scaled(*arguments)


@pytest.mark.parametrize(
    "my_fit",
    [
        scaled,
        one_variable,
        closed_form,
        eigenvector,
        minimizer,
        lambda *a: minimizer(*a, method="Nelder-Mead"),
        noisy,
    ],
)
def test_correct_methods_pass_in_silence(my_fit, capsys, recwarn):
    report = check_exercise_5_2(my_fit)
    assert report.passed and not report.borrowed, report
    assert ("changes the arrays" in str(report)) == (my_fit is one_variable)
    assert (capsys.readouterr().err, len(recwarn)) == ("", 0)


@pytest.mark.parametrize(
    ("my_fit", "words"),
    [
        (lambda x, y, sx, sy: scaled(x, y, 1, 1), "errors are ignored"),
        (lambda x, y, sx, sy: half_arctan(x, y, 1, 1), "errors are ignored"),
        (lambda x, y, sx, sy: np.polyfit(x, y, 1)[::-1], "ordinary least squares"),
        (lambda x, y, sx, sy: scaled(x, y, sy, sx), "upside down"),
        (lambda x, y, sx, sy: scaled(x, y, sx**2, sy**2), "Variances stand"),
        (lambda x, y, sx, sy: scaled(x, y, sx**0.5, sy**0.5), "Standard deviations stand"),
        (lambda x, y, sx, sy: scaled(x / sx, y / sy, 1, 1), "slope is not scaled back"),
        (lambda x, y, sx, sy: scaled(x * sy / sx, y, 1, 1), "slope is not scaled back"),
        (
            lambda x, y, sx, sy: (0, scaled(x / sx, y / sy, 1, 1)[1] * sx / sy),
            "wrong way round",
        ),
        (lambda *a: (scaled(*a)[0] / a[3], scaled(*a)[1]), "intercept is not scaled back"),
        (lambda *a: (a[1].mean(), scaled(*a)[1]), "Which point must"),
        (half_arctan, "wrong root is taken for steep"),
        (always(max), "wrong root is taken for falling"),
        (always(min), "wrong root is taken for rising"),
        (lambda *a: half_arctan(*a, lambda c, xy: -1 / c), "wrong root is taken for shallow"),
        (lambda *a: half_arctan(*a, lambda c, xy: c if c * xy > 0 else -c), "is −1/c"),
        (
            lambda x, y, sx, sy: (0, scaled(x / sy, y / sx, 1, 1)[1] * sy / sx),
            "errors are the wrong way",
        ),
        (
            lambda x, y, sx, sy: (0, scaled(x * sx, y * sy, 1, 1)[1] * sy / sx),
            "errors are the wrong way",
        ),
        (
            lambda x, y, sx, sy: (0, scaled(x * sx, y * sy, 1, 1)[1] * sx / sy),
            "errors are the wrong way",
        ),
        (
            lambda x, y, sx, sy: closed_form(x, y, sy**0.5, sx**0.5),
            "ratio of the errors is wrong",
        ),
        (
            lambda x, y, *_: np.polyfit(x, y, 1),
            "y on x, which takes x as exact, and in the other order",
        ),
        (lambda *a: closed_form(*a, root=-1), "wrong root is taken every time"),
        (lambda *a: closed_form(*a, ddof=0), "N − 1"),
        (lambda x, y, sx, sy: scaled(x, y, x.std(), y.std()), "by their spread"),
        (lambda *a: scaled(*a)[::-1], "swapped"),
        (lambda *a: minimizer(*a, start=[0, 50]), "run away"),
        (lambda *a: minimizer(*a, options={"maxiter": 1}), "stopped early"),
        (lambda *a: np.round(scaled(*a), 2), "was rounded"),
        (lambda *a: (1.5, 0.6), "same numbers"),
        (lambda *a: None, "returns nothing"),
        (lambda *a: (np.nan, 1), "NaN"),
        (lambda *a: 2.0, "wrong shape"),
        (lambda *a: (1, 2, 3), "wrong shape"),
        (lambda x, y, *_: (y - x, 1), "wrong shape"),
        (lambda x, y, *_: fit_orthogonal(x, y), "wrong shape"),
        (lambda x, y: (0, 1), "TypeError"),
    ],
)
def test_each_mistake_is_named(my_fit, words):
    report = check_exercise_5_2(my_fit)
    assert not report.passed
    assert words in str(report).splitlines()[0]


def test_anything_else_gets_its_first_failing_case_and_a_picture():
    report = check_exercise_5_2(lambda x, y, *_: (x[0], y[0]))
    case = designed_cases()[0]
    assert str(report).startswith("Not yet.\n")
    assert f"Your line: y0 = {case.x[0]:.5g}, b = {case.y[0]:.5g}" in str(report)
    assert f"b = {closed_form(*case[1:])[1]:.5g}" in str(report)
    assert "<img" in report._repr_mimebundle_()["text/html"]


def test_memorized_answers_fail():
    answers = {case.x[0]: scaled(*case[1:]) for case in designed_cases()}
    assert not check_exercise_5_2(lambda x, *_: answers[x[0]]).passed


def test_an_error_shows_the_students_own_line_as_text():
    def my_fit(x, y, sigma_x, sigma_y):
        return fit_orthogonal(x, y, nan_policy="<b>")

    report = check_exercise_5_2(my_fit)
    assert "ValueError: nan_policy must be" in str(report)
    assert 'return fit_orthogonal(x, y, nan_policy="<b>")' in str(report)
    assert "<b>" not in report._repr_mimebundle_()["text/html"]


def test_calling_fit_deming_is_noticed_under_any_name():
    def my_fit(x, y, sx, sy, disguised=fit_deming):
        fit = disguised(x, y, sigma_x=sx, sigma_y=sy)
        return fit.intercept, fit.slope

    report = check_exercise_5_2(my_fit)
    assert report.borrowed and "no marks" in str(report)


def unscaled_intercept(x, y, sx, sy):
    y0, b = closed_form(x, y, sx, sy)
    return y0 / sy, b


def ordinary(x, y, *_):
    return np.polyfit(x, y, 1)[::-1]


def slopes_by(fit, errors=(0.5, 1.5), seeds=range(200)):
    def slopes(n):
        samples = (simulate(n, slope=5, sigma_x=0.5, sigma_y=1.5, seed=k) for k in seeds)
        return [fit(s.x, s.y, *errors)[1] for s in samples]

    return slopes


X1, X2, Y1, Y2 = peak_flow()
METERS = (X1 + X2) / 2, (Y1 + Y2) / 2, (234.294 / 2) ** 0.5, (396.441 / 2) ** 0.5


@pytest.mark.parametrize("my_fit", [closed_form, unscaled_intercept, ordinary])
def test_a_slip_in_the_function_is_not_counted_again(my_fit):
    x, y, sx, sy = METERS
    y0, b = my_fit(*METERS)
    reports = [
        check_my_line("Ann", my_fit(*my_data("Ann")), my_fit),
        check_simulation(slopes_by(my_fit), my_fit),
        check_meters(b, np.hypot(sy, b * sx), np.std(y - y0 - b * x, ddof=2), my_fit),
    ]
    assert all(report.passed and str(report).startswith("Passed") for report in reports)
    assert ("part 3" in str(reports[0])) == (my_fit is not closed_form)


def test_a_line_copied_to_two_decimals_passes():
    assert check_my_line("Ann", np.round(closed_form(*my_data("Ann")), 2), closed_form).passed


def test_the_published_numbers_pass_whatever_the_function():
    assert check_meters(0.935146, 17.3, 32.6, lambda *_: None).passed


ANN = my_data("Ann")
TURNED = closed_form(*METERS[:2], *METERS[:1:-1])[1]


@pytest.mark.parametrize(
    ("check", "answers", "words"),
    [
        (check_my_line, ("Ann", closed_form(*ANN[:2], ANN[3], ANN[2])), "wrong way round"),
        (check_my_line, ("Ann", closed_form(*ANN)[::-1]), "swapped"),
        (check_my_line, ("Bob", closed_form(*ANN)), "that your name gives"),
        (check_my_line, (" ", closed_form(*ANN)), "Type your name"),
        (check_my_line, ("Ann", None), "Set my_line"),
        (check_simulation, (slopes_by(closed_form, (1.5, 0.5)),), "wrong way round"),
        (check_simulation, (slopes_by(closed_form, seeds=[1] * 200),), "its seed"),
        (check_simulation, (lambda n: slopes_by(closed_form)(50),), "Use the n"),
        (check_simulation, (lambda n: None,), "list of 200"),
        (check_simulation, (lambda n: 1 / 0,), "ZeroDivisionError"),
        (check_meters, (TURNED, 17.3, 32.6), "wrong way round"),
        (check_meters, (ordinary(*METERS)[1], 17.3, 32.6), "y on x"),
        (check_meters, (0.935, 17.05, 32.6), "In expected, the errors"),
        (check_meters, (0.935, 300.7, 32.6), "is a variance"),
        (check_meters, (0.935, 17.3, 30.6), "ddof=2"),
        (check_meters, (0.935, np.nan, 32.6), "expected"),
        (check_meters, (0.935, 17.3, None), "each to one number"),
    ],
)
def test_parts_5_and_6_name_the_slip_and_keep_the_answer(check, answers, words):
    report = check(*answers, closed_form)
    assert not report.passed and str(report).startswith("Not yet") and words in str(report)
    assert not any(secret in str(report) for secret in ("0.93", "17.3", "32.6"))


def test_a_name_seeds_the_data():
    x, y, sigma_x, sigma_y = my_data("Zoë Ng")
    assert (my_data(" zoe\u0308  NG")[1] == y).all()
    assert (my_data("Zoe Ng")[1] != y).all()
    assert 2.8 <= sigma_y / sigma_x <= 3.2 and scaled(x, y, sigma_x, sigma_y)[1] > 3
    with pytest.raises(ValueError, match="empty"):
        my_data(" ")
