"""Ordinary least squares: notebook 02."""

import numpy as np

from ..data import Experiment
from ..fitting import fit_ols
from ..fitting.inputs import Array
from . import style
from .handles import Knob, YourLine, shift
from .picture import Picture, Scene
from .pieces import across, bar, key, keyed_number, line, number, readout, shape, strokes


def figure_21_11() -> Picture:
    """Draw points about a model curve, with one vertical difference labeled."""
    picture = Picture("Each residual, ε, is the vertical distance from the curve to a point.")
    ax = picture.panel(("x", (0, 10)), ("y", (0, 7)), left=1.1, width=3.8)

    def model(x: Array) -> Array:
        return 1 + 0.9 * x - 0.042 * x**2

    smooth = np.linspace(0, 10, 100)
    x = np.array([1, 2.2, 3.4, 5, 6.6, 7.8, 9])
    y = model(x) + np.array([0.6, -0.7, -0.5, 1.7, -0.8, 0.5, -0.6])
    ax.plot(smooth, model(smooth), **style.CURVE)
    ax.plot(*strokes((x, y), (x, model(x))), **style.RESIDUALS)
    ax.plot(x, y, **style.POINTS, zorder=3)
    top, foot = y[3], model(x)[3]
    on_the_axes = ([0, 0, 5], [top, foot, 0])
    ax.plot(*strokes(on_the_axes, (5, [top, foot, foot])), **style.GUIDE)
    ax.set_xticks([5], ["$x_i$"])
    ax.set_yticks([foot, top], [r"$y(x_i;\,a)$", "$y_i$"])
    ax.text(4.9, (top + foot) / 2, r"$\epsilon_i$", size=13, ha="right", va="center")
    ax.text(10, 6.6, r"model, $y(x;\,a)$", ha="right")
    return picture


def by_hand(x: Array, y: Array) -> Scene:
    """Show the squares of a line's residuals, and their total area."""
    picture = Picture()
    ax = picture.panel(("x", (-0.5, 10.5)), ("y", (0, 8)), left=0.5)
    squares = shape(ax, style.YOURS["color"], 0.3)
    edges = line(ax, style.RESIDUALS)
    yours = YourLine(ax, arm=10, height="intercept")
    line(ax, style.POINTS).set_data(x, y)

    def score(predicted: Array) -> float:
        return float(np.sum((y - predicted) ** 2))

    through_the_ends = fit_ols(x[[0, -1]], y[[0, -1]])
    to_beat = score(through_the_ends.predict(x))
    best = score(fit_ols(x, y).predict(x))
    bars = picture.panel(("total area, D", (0, 20)), ("", (0, 3)), left=4.7, width=2.7)
    bars.set_yticks([])
    bars.barh([1.3, 0.3], [to_beat, best], height=0.35, color=style.FEW["color"])
    bars.text(0.4, 1.6, f"score to beat: {to_beat:.2f}")
    bars.text(0.4, 0.6, f"best possible: {best:.2f}")
    score_bar = shape(bars, style.YOURS["color"])
    text = readout(bars, (4.75, 2.93), weight="bold")

    def move(intercept: float, slope: float) -> str:
        on_line = intercept + slope * x
        away_from_the_line = -1 if slope < 0 else 1
        far_side = x + (on_line - y) * away_from_the_line
        outline = strokes((x, y), (x, on_line), (far_side, on_line), (far_side, y), (x, y))
        squares.set_xy(np.transpose(outline))
        edges.set_data(outline)
        yours.move(slope, intercept)
        total = score(on_line)
        score_bar.set_xy(bar(total, 20, 2.3, 0.175))
        text.set_text(f"your score: {total:.2f}")
        verdict = "You beat" if total < to_beat else "The score to beat is"
        return f"Your squares add up to D = {total:.2f}. {verdict} {to_beat:.2f}."

    return Scene(picture, move, yours.handles)


def flattening() -> Scene:
    """Show what error in each variable does to the slope of y on x."""
    n, b = 300, 2
    picture = Picture()
    experiment = Experiment(seed=7, most_points=n)
    ax = picture.panel(("x", (-5.5, 5.5)), ("y", (-6.5, 6.5)), left=0.6, width=2.9)
    points = line(ax, style.CROWD)
    line(ax, style.TRUE).set_data(across(ax, (0, 0), b))
    fitted = line(ax, style.Y_ON_X)
    side = picture.panel(
        ("error in x, σx", (0, 1.5)), ("slope", (0, 2.4)), left=4.5, width=2.85, height=1.8
    )
    errors = np.linspace(0, 1.5, 61)
    side.axhline(b, **style.TRUE)
    side.plot(errors, b / (1 + errors**2), **style.THEORY)
    keyed_number(ax, (4.5, 3.1), style.TRUE).set_text(number(b))
    slope = keyed_number(ax, (4.5, 2.82), style.Y_ON_X)
    here = Knob(side, "the error in x", shift("sigma_x"))
    key(ax, (4.5, 2.54), style.THEORY, r"theory, $bV/(V+\sigma_x^2)$")

    def move(sigma_x: float, sigma_y: float) -> str:
        x, y, *_ = experiment.measure(n, b, sigma_x, sigma_y)
        fit = fit_ols(x, y)
        points.set_data(x, y)
        fitted.set_data(across(ax, fit.center, fit.slope))
        slope.set_text(number(fit.slope))
        here.move(sigma_x, fit.slope)
        return (
            f"The true slope is {b}. With σx = {sigma_x:.2f} and σy = {sigma_y:.2f}, "
            f"y on x finds {fit.slope:.2f}; theory says {b / (1 + sigma_x**2):.2f}."
        )

    return Scene(picture, move, [here.handle])
