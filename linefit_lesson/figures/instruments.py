"""Two peak-flow meters: notebook 01."""

import numpy as np
from matplotlib.axes import Axes

from ..data import peak_flow
from ..fitting import LineFit, fit_deming
from ..fitting.errors import Errors
from . import style
from .handles import Knob, shift
from .picture import Picture, Scene
from .pieces import across, key, keyed_number, line, number, to_the_line


def _readings(picture: Picture) -> Axes:
    ax = picture.panel(("Wright meter (l/min)", (140, 700)), ("mini meter (l/min)", (140, 700)))
    flow = peak_flow()
    ax.plot(flow.wright_1, flow.mini_1, **style.POINTS, zorder=3)
    return ax


def meters() -> Picture:
    """Draw each person's first reading on one meter against the other."""
    picture = Picture("17 people's readings lie near the line of perfect agreement.")
    ax = _readings(picture)
    ax.axline((400, 400), slope=1, **style.GUIDE)
    key(ax, (4.0, 2.0), style.GUIDE, "perfect agreement, y = x")
    return picture


def blame() -> Scene:
    """Show the line that results when x takes a share of the blame for each residual."""
    x, _, y, _ = peak_flow()
    picture = Picture()
    ax = _readings(picture)

    def errors(share: float) -> Errors:
        return Errors(share**0.5, (1 - share) ** 0.5)

    def fit(share: float) -> LineFit:
        sigma_x, sigma_y, _ = errors(share)
        return fit_deming(x, y, sigma_x=sigma_x, sigma_y=sigma_y)

    side = picture.panel(
        ("share of the blame on x", (0, 1)),
        ("slope", (0.9, 1.05)),
        left=4.5,
        width=2.85,
        height=1.8,
    )
    shares = np.linspace(0, 1, 41)
    side.plot(shares, [fit(share).slope for share in shares], **style.CURVE)
    yours = line(ax, style.YOURS)
    for share, look, height in (0, style.Y_ON_X, 3.1), (1, style.X_ON_Y, 2.82):
        extreme = fit(share)
        line(ax, look).set_data(across(ax, extreme.center, extreme.slope))
        side.axhline(extreme.slope, **look)
        keyed_number(ax, (4.5, height), look).set_text(number(extreme.slope, 3))
    residuals = line(ax, style.RESIDUALS)
    here = Knob(side, "the blame", shift("share"))
    slope = keyed_number(ax, (4.5, 2.54), style.YOURS)

    def move(share: float) -> str:
        best = fit(share)
        yours.set_data(across(ax, best.center, best.slope))
        residuals.set_data(to_the_line(x, y, best.center, best.slope, errors(share)))
        here.move(share, best.slope)
        slope.set_text(number(best.slope, 3))
        return f"With {share:.0%} of the blame on x, the best line has slope {best.slope:.3f}."

    return Scene(picture, move, [here.handle])
