"""The reader's own data, with its lines and residuals: notebook 09."""

import math
import textwrap

import numpy as np

from .. import fit_deming
from ..fitting.inputs import Array
from ..report import Report
from . import style
from .picture import Picture, Scene
from .pieces import across, around, draw_fit, feet, key, line, readout

MOST_DRAWN = 1500


def _true_x(x: Array, y: Array, report: Report) -> Array:
    sigma_x, sigma_y = report.assumed
    blame_x = (sigma_x / math.hypot(sigma_x, sigma_y)) ** 2
    return feet(x, y, report.fit.center, report.fit.slope, blame_x)[0]


def analysis(start: Report) -> Scene:
    """Show a report's fit between the two regressions. `move` takes a later report."""
    readings, first = start.readings, start.fit
    picture, x, y = Picture(), readings.x, readings.y
    limits = [fit_deming(x, y, sigma_x=s, sigma_y=1 - s) for s in (0, 1)]
    residuals = y - first.predict(x)
    drawn = np.arange(len(x))
    if len(x) > MOST_DRAWN:  # a fair sample, and the wildest points, which must not hide
        fair = np.random.default_rng(0).choice(drawn, MOST_DRAWN - 50, replace=False)
        drawn = np.union1d(fair, np.argpartition(abs(residuals), -50)[-50:])
    x_name, y_name = (textwrap.fill(name, 34, max_lines=2) for name in readings.names)
    reach = 1.5 * abs(residuals).max() or 1
    ax = picture.panel((x_name, around(x)), (y_name, around(y)), 1.05, 2.7, 0.7, 2.5)
    # A residual holds the error of its x, so against the measured x a good fit would tilt.
    along = "likeliest true x" if start.measured else x_name
    span = around(np.r_[x, _true_x(x, y, start)], 0.12)
    side = picture.panel((along, span), ("residual", (-reach, reach)), 4.75, 2.65, 0.7, 1.55)
    for panel in ax, side:
        panel.xaxis.label.set_parse_math(False)
        panel.yaxis.label.set_parse_math(False)
        panel.ticklabel_format(scilimits=(-3, 4))
        panel.locator_params(nbins=4)

    x, y = x[drawn], y[drawn]
    dots = style.POINTS if len(x) <= 100 else style.CROWD
    ax.plot(x, y, **dots)
    for fit, look, height in zip(
        limits, (style.Y_ON_X, style.X_ON_Y), (3.15, 2.9), strict=True
    ):
        draw_fit(ax, fit, look)
        key(ax, (4.75, height), look, f"{look['label']}: {fit.slope:#.4g}".replace("-", "−"))
    look = style.KNOWN_RATIO if start.measured else style.Y_ON_X
    key(ax, (4.75, 2.65), look, "your fit:")
    fitted, slope = line(ax, look), readout(ax, (5.95, 2.65), weight="bold")
    scatter = line(side, dots)
    line(side, look).set_data(side.get_xlim(), (0, 0))

    def move(report: Report) -> str:
        fit = report.fit
        fitted.set_data(across(ax, fit.center, fit.slope))
        scatter.set_data(_true_x(x, y, report), y - fit.predict(x))
        slope.set_text(f"{fit.slope:#.4g}".replace("-", "−"))
        some = f" The picture shows {len(x):,} of them." if len(x) < fit.n else ""
        return f"{readings.count()}{some} {report.verdict()}"

    return Scene(picture, move)
