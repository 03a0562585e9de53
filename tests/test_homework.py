import warnings

import numpy as np
import pytest
from scipy import optimize

from linefit_lesson import fit_deming, fit_orthogonal
from linefit_lesson.homework import check_exercise_5_2, my_data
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


def half_arctan(x, y, sx, sy):
    (xx, xy), (_, yy) = np.cov(x / sx, y / sy)
    return through_means(x, y, np.tan(np.arctan(2 * xy / (xx - yy)) / 2) * sy / sx)


def always_rising(x, y, sx, sy):
    return max(closed_form(x, y, sx, sy, 1), closed_form(x, y, sx, sy, -1), key=lambda r: r[1])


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
        (always_rising, "wrong root is taken for falling"),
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


def test_a_name_seeds_the_data():
    x, y, sigma_x, sigma_y = my_data("Zoë Ng")
    assert (my_data(" zoe\u0308  NG")[1] == y).all()
    assert (my_data("Zoe Ng")[1] != y).all()
    assert 2.8 <= sigma_y / sigma_x <= 3.2 and scaled(x, y, sigma_x, sigma_y)[1] > 3
    with pytest.raises(ValueError, match="empty"):
        my_data(" ")
