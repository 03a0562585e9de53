"""What `analyze` found: the points, the line with its band, and the residuals."""

import math
from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from ...figures import style
from ...figures.picture import Picture, Scene
from ...figures.pieces import (
    across,
    around,
    draw_fit,
    error_marks,
    figures,
    key,
    line,
    readout,
    shape,
)
from ...figures.style import Style
from ...fitting import fit_deming
from .findings import Findings
from .rounding import plus_minus
from .sentence import method

MOST_DRAWN, MOST_WITH_BARS = 1500, 60
LOOKS = {"York's method": style.YORK, "Deming regression": style.KNOWN_RATIO}
KEY = 4.75  # The key is this many inches from the left.

Indexes = NDArray[np.int64]


def analysis(start: Findings, compare: bool = False) -> Scene:
    """Show a fit, and with `compare`, the two regressions beside it.

    `move` takes an analysis of the same points.
    """
    x, y, errors = start.readings.x, start.readings.y, start.readings.errors
    x_name, y_name = start.readings.names
    has_bars = start.stated and len(x) <= MOST_WITH_BARS
    x_limits, y_limits = map(around, error_marks(x, y, errors) if has_bars else (x, y))
    drawn = _points_to_draw(start)
    look = LOOKS.get(method(start), style.Y_ON_X) | {"linewidth": 2.2}

    picture = Picture()
    ax = picture.own_panel(
        (x_name, x_limits), (y_name, y_limits), left=1.05, width=2.75, bottom=0.75, height=2.45
    )
    key(ax, (KEY, 3.18), look, method(start))
    if compare:
        _draw_regressions(ax, start)
    show_band = _band(ax, look)
    bars = line(ax, style.BARS)
    line(ax, style.points(len(x))).set_data(x[drawn], y[drawn])
    fitted = line(ax, look)
    slope = readout(ax, (KEY + 0.58, 2.97), weight="bold")
    show_residuals = _residuals(picture, start, x_limits, look, drawn)

    def move(result: Findings) -> str:
        fit = result.fit
        fitted.set_data(across(ax, fit.center, fit.slope))
        slope.set_text(f"slope {_slope(result)}")
        show_band(result)
        show_residuals(result)
        if has_bars:
            bars.set_data(error_marks(x, y, result.readings.errors))
        caption = f"The line {fit} through {fit.n:,} points"
        if len(drawn) < fit.n:
            caption += f", of which {len(drawn):,} are drawn"
        return f"{caption}. Checks that fail: {', '.join(result.failed) or 'none'}."

    return Scene(picture, move)


def _has_limits(result: Findings) -> bool:
    """Tell whether the report gives errors. For a curve, they would promise too much."""
    return "curve" not in result.failed and math.isfinite(result.interval.low)


def _slope(result: Findings) -> str:
    with_error = plus_minus(result.fit.slope, result.slope_stderr).replace("-", "−")
    if _has_limits(result) and len(with_error) <= 18:
        return with_error
    return figures(result.fit.slope, 4)


def _points_to_draw(result: Findings) -> Indexes:
    """Of very many points, pick a fair sample, and the wildest, which must not hide."""
    everyone = np.arange(result.fit.n)
    if len(everyone) <= MOST_DRAWN:
        return everyone
    sample = np.random.default_rng(0).choice(everyone, MOST_DRAWN - 50, replace=False)
    wildest = np.argpartition(abs(result.checks.residuals), -50)[-50:]
    return np.union1d(sample, wildest)


def _draw_regressions(ax: Axes, result: Findings) -> None:
    regressions = [(style.X_ON_Y, 1, 0)]
    if result.measured:  # Otherwise the fit itself is y on x.
        regressions.insert(0, (style.Y_ON_X, 0, 1))
    for row, (look, sigma_x, sigma_y) in enumerate(regressions):
        try:
            fit = fit_deming(
                result.readings.x, result.readings.y, sigma_x=sigma_x, sigma_y=sigma_y
            )
        except ValueError:  # A round cloud may have no such line.
            continue
        thin = look | {"linewidth": 1.3}
        draw_fit(ax, fit, thin)
        key(ax, (KEY, 2.53 - 0.21 * row), thin, f"{look['label']}: {figures(fit.slope, 4)}")


def _band(ax: Axes, look: Style) -> Callable[[Findings], None]:
    """Return a function that draws the band and its key, or neither."""
    band = shape(ax, look["color"], 0.25)
    inches = {"transform": ax.figure.dpi_scale_trans, "clip_on": False}
    sample = line(ax, style.THEORY | inches | {"color": look["color"] + "40", "linewidth": 9})
    name = readout(ax, (KEY + 0.58, 2.75))
    x = np.linspace(*ax.get_xlim(), 41)
    there_and_back = np.concatenate([x, x[::-1]])
    far_out = around(ax.get_ylim(), 5)

    def show(result: Findings) -> None:
        if _has_limits(result) and result.slope_stderr > 0:
            low, high = np.clip(result.band(x), *far_out)
            band.set_xy(np.column_stack([there_and_back, np.concatenate([low, high[::-1]])]))
            sample.set_data([KEY, KEY + 0.5], [2.8, 2.8])
            name.set_text("95% band of the line")
        else:
            band.set_xy([(x[0], far_out[0])])
            sample.set_data([], [])
            name.set_text("")

    return show


def _residuals(
    picture: Picture,
    start: Findings,
    x_limits: tuple[float, float],
    look: Style,
    drawn: Indexes,
) -> Callable[[Findings], None]:
    """Add the panel of residuals, and return a function that draws them."""
    reach = 1.3 * abs(start.checks.residuals).max()
    if start.stated:
        reach = max(reach, 3)
    reach = reach or 1
    x_name = "likeliest true x" if start.measured else start.readings.names[0]
    y_name = "residual / error" if start.stated else "residual"
    ax = picture.own_panel(
        (x_name, around([*x_limits, *around(start.checks.true_x)], 0)),
        (y_name, (-reach, reach)),
        left=KEY,
        width=2.65,
        bottom=0.75,
        height=1.35,
    )
    if start.stated:
        ax.axhline(-2, **style.GUIDE)
        ax.axhline(2, **style.GUIDE)
    dots = line(ax, style.points(start.fit.n))
    line(ax, look).set_data(ax.get_xlim(), (0, 0))

    def show(result: Findings) -> None:
        in_view = result.checks.residuals[drawn].clip(-0.97 * reach, 0.97 * reach)
        dots.set_data(result.checks.true_x[drawn], in_view)

    return show
