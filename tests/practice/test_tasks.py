"""The notebooks' own tasks: blank, with the folded answers filled in, and with mistakes."""

import re

import nbformat
import numpy as np
import pytest

from linefit_lesson import data, fit_ols
from linefit_lesson.practice import check_by_hand, check_function, points_for
from tools.lesson import has_tag

from ..lesson import cells, notebook
from ..reference import precise_fit

COUNTS = {"02": 3, "03": 2, "04": 3, "05": 3, "05b": 17}


@pytest.mark.parametrize("number", COUNTS)
def test_each_task_waits_while_blank_and_passes_with_its_folded_answer(number):
    every = nbformat.read(notebook(number), 4).cells
    imports = cells(notebook(number), "code")[0].source
    tasks = [i for i, cell in enumerate(every) if has_tag(cell, "your-turn")]
    tasks = [i for i in tasks if "check_by_hand" not in every[i].source]
    assert len(tasks) == COUNTS[number]
    for i in tasks:
        blank, _, check = every[i].source.rpartition("\n")
        folds = every[i + 1].source
        assert re.findall("<summary>(.*?)<", folds) == ["Hint", "Answer"]
        kind, answer = re.search(r"(?s)```(text|python)\n(.*?)```", folds).groups()
        filled = answer if kind == "python" else blank.replace("\n\n", f"\n{answer}")
        for source, words in (blank, "To do"), (filled, "Passed"):
            names = {}
            exec(f"{imports}\n{source}", names)
            assert str(eval(check, names)).startswith(words), source


def slopes(sigma_x, sigma_y=0.5, seeds=range(100)):
    errors = {"sigma_x": sigma_x, "sigma_y": sigma_y}
    samples = [data.simulate(50, slope=2, **errors, seed=k) for k in seeds]
    return [fit_ols(sample.x, sample.y).slope for sample in samples]


def means(x, y, average=np.mean):
    x, y = x - x.mean(), y - y.mean()
    return average(x * x), average(x * y), average(y * y)


def first_root(xx, xy, yy):
    return np.tan(np.arctan(2 * xy / (xx - yy)) / 2)


def formula(xx, xy, yy, sign):
    return (yy - xx + sign * np.hypot(yy - xx, 2 * xy)) / (2 * xy)


@pytest.mark.parametrize(
    ("task", "function", "words"),
    [
        ("score", lambda x, y, y0, b: sum((y0 + b * x - y) ** 2), "Passed"),
        ("score", lambda x, y, y0, b: sum(y - b * x - y0), "not squared"),
        ("score", lambda x, y, y0, b: np.mean((y - b * x - y0) ** 2), "mean of the squares"),
        ("score", lambda x, y, y0, b: sum((y - b * x + y0) ** 2), "intercept has the wrong"),
        ("score", lambda x, y, y0, b: (y - b * x - y0) ** 2, "must return one number"),
        ("score", lambda x, y, y0, b: sum((y - b * x - y0) ^ 2), "a power is **"),
        ("score", lambda x, y, y0, b: print(0), "end it with return"),
        ("score", lambda x, y, y0, b: x[0], "cannot tell why"),
        ("score", 4.49, "your function's name"),
        ("slopes", lambda sigma_x: slopes(sigma_x, seeds=[0] * 100), "its seed"),
        ("slopes", lambda sigma_x: slopes(1), "always gives the same"),
        ("slopes", lambda sigma_x: slopes(0.5, sigma_x), "swapped"),
        ("slopes", lambda sigma_x: slopes(sigma_x, seeds=[0]), "100 slopes"),
        ("distance", lambda x, y, y0, b: (y - y0 - b * x) / np.hypot(b, 1), "sign is wrong"),
        ("distance", lambda x, y, y0, b: abs(y - y0 - b * x) / np.hypot(b, 1), "sign is lost"),
        ("distance", lambda x, y, y0, b: (b * x + y0 - y) / (b * b + 1), "root is missing"),
        ("three means", lambda x, y: means(x, y, np.sum), "sums"),
        ("three means", lambda x, y: np.cov(x, y).flat[[0, 1, 3]], "N − 1"),
        ("three means", lambda x, y: (x @ x / 12, x @ y / 12, y @ y / 12), "not centered"),
        ("three means", lambda x, y: (x.var(), 0, y.var()), "product of the means"),
        ("slope", lambda xx, xy, yy: formula(xx, xy, yy, 1), "Passed"),
        ("slope", lambda xx, xy, yy: formula(xx, xy, yy, -1), "worst line"),
        ("slope", lambda xx, xy, yy: 1 if xy < 0 else None, "inside an if"),
        ("slope", first_root, "tall cloud"),
        ("slope", lambda xx, xy, yy: xy / xx, "ordinary least squares"),
    ],
)
def test_a_mistake_in_a_function_is_named(task, function, words):
    assert words in str(check_function(task, function))


def worked(seed):
    x, y = np.array(points_for(seed), float)
    b = precise_fit(x, y)[0]
    xx, xy, yy = means(x, y)
    answers = {"x_mean": x.mean(), "y_mean": y.mean(), "xx": xx, "yy": yy, "xy": xy}
    return answers | {"b": round(b, 2), "y0": round(y.mean() - round(b, 2) * x.mean(), 2)}


def test_each_seed_gives_its_own_points_and_a_calculators_answers_pass():
    seeds = [*range(20), "Ada"]
    assert len({str(points_for(seed)) for seed in seeds}) == len(seeds)
    for seed in seeds:
        assert check_by_hand(seed, **worked(seed)).passed


def test_a_hand_calculation_stops_at_its_first_mistake():
    right = worked(1)
    for change, words in [
        (
            {"xx": 5 * right["xx"], "b": 0},
            "as far as y_mean. Your xx is wrong. That is the sum",
        ),
        ({"b": -1 / right["b"]}, "wrong root"),
        ({"yy": None}, "To do: work out yy"),
        ({"b": (1, 5)}, "must be one number"),
        ({"slope": 1}, "I do not know slope"),
    ]:
        report = check_by_hand(1, **right | change)
        assert not report.passed and words in str(report)
