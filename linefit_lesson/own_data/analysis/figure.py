"""What `analyze` found: the points, the line with its band, and the residuals."""

import contextlib

import numpy as np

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
from ...fitting import fit_deming
from ...fitting.york import YorkFit
from .findings import Findings

MOST_DRAWN, MOST_WITH_BARS = 1500, 60


def analysis(start: Findings) -> Scene:
    """Show a fit between the two regressions. `move` takes an analysis of the same points."""
    picture, (x, y, errors, *_), names = Picture(), start.readings, start.readings.names
    sizes, drawn = abs(start.checks.residuals), np.arange(len(x))
    if len(x) > MOST_DRAWN:  # a fair sample, and the wildest points, which must not hide
        fair = np.random.default_rng(0).choice(drawn, MOST_DRAWN - 50, replace=False)
        drawn = np.union1d(fair, np.argpartition(sizes, -50)[-50:])
    barred = len(x) <= MOST_WITH_BARS
    wide, tall = map(around, error_marks(x, y, errors) if barred else (x, y))
    ax = picture.own_panel(
        (names[0], wide), (names[1], tall), left=1.05, width=2.75, bottom=0.75, height=2.45
    )
    reach = max(1.3 * sizes.max(), 3 * start.stated) or 1
    side = picture.own_panel(
        (
            "likeliest true x" if start.measured else names[0],
            around([*wide, *around(start.checks.true_x)], 0),
        ),
        ("residual / error" if start.stated else "residual", (-reach, reach)),
        left=4.75,
        width=2.65,
        bottom=0.75,
        height=1.4,
    )
    for guide in (-2, 2) if start.stated else ():
        side.axhline(guide, **style.GUIDE)

    for share, look, height in (0, style.Y_ON_X, 2.66), (1, style.X_ON_Y, 2.42):
        with contextlib.suppress(ValueError):  # a round cloud may have no such line
            limit = fit_deming(x, y, sigma_x=share, sigma_y=1 - share)
            draw_fit(ax, limit, look | {"linewidth": 1.3})
            key(
                ax,
                (4.75, height),
                look | {"linewidth": 1.3},
                f"{look['label']}: {figures(limit.slope, 4)}",
            )
    look = style.KNOWN_RATIO if start.measured else style.Y_ON_X
    look = (style.YORK if isinstance(start.fit, YorkFit) else look) | {"linewidth": 2.2}
    key(ax, (4.75, 3.14), look, "your fit:")
    key(
        ax,
        (4.75, 2.9),
        style.THEORY
        | {"color": look["color"] + "40", "linewidth": 9, "solid_capstyle": "butt"},
        "95% band of the line",
    )
    band, bars = shape(ax, look["color"], 0.25), line(ax, style.BARS)
    line(ax, style.points(len(x))).set_data(x[drawn], y[drawn])
    fitted, slope = line(ax, look), readout(ax, (5.95, 3.14), weight="bold")
    residuals = line(side, style.points(len(x)))
    line(side, look).set_data(side.get_xlim(), (0, 0))
    along, far = np.linspace(*wide, 41), around(tall, 5)

    def move(result: Findings) -> str:
        fit, checks = result.fit, result.checks
        fitted.set_data(across(ax, fit.center, fit.slope))
        slope.set_text(figures(fit.slope, 4))
        low, high = np.clip(result.band(along), *far)
        if "curve" in result.failed:  # a band would promise a line where there is none
            low = high
        band.set_xy(np.c_[np.r_[along, along[::-1]], np.r_[low, high[::-1]]])
        if barred:
            bars.set_data(error_marks(x, y, result.readings.errors))
        residuals.set_data(
            checks.true_x[drawn], checks.residuals[drawn].clip(-0.97 * reach, 0.97 * reach)
        )
        some = f", of which {len(drawn):,} are drawn" if len(drawn) < fit.n else ""
        return (
            f"The line {fit} through {fit.n:,} points{some}. "
            f"Checks that fail: {', '.join(result.failed) or 'none'}."
        )

    return Scene(picture, move)
