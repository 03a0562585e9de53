"""Two plots that take anyone's data, at any scale."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..data import peak_flow
from ..figures import style
from ..figures.picture import Picture
from ..figures.pieces import around, draw_fit, error_marks, figures, key, keyed_number
from ..fitting import fit_ols, fit_york
from ..fitting.errors import Errors
from ..fitting.inputs import paired, with_errors
from ..fitting.uncertainty import limits_of_agreement
from .analysis.rounding import rounded


def difference_plot(
    x: ArrayLike | None = None,
    y: ArrayLike | None = None,
    x_label: str = "x",
    y_label: str = "y",
    unit: str = "",
) -> Picture:
    """Draw Bland and Altman's plot: each pair's difference against its mean.

    With no readings it draws theirs, of peak flow. A pair with a NaN is left out.

    Examples
    --------
    >>> difference_plot([1.0, 2.0, 3.0, 4.0], [1.1, 1.9, 3.3, 4.1], "old", "new", "mg")
    The differences average 0.10 mg, with limits of agreement at −0.22 and 0.42.
    """
    if x is None and y is None:
        (x, _, y, _), x_label, y_label, unit = peak_flow(), "Wright", "mini", "l/min"
    if x is None or y is None:
        raise ValueError("a difference plot needs both x and y")
    x, y = paired("omit", x=x, y=y)
    heights = limits_of_agreement(y - x)
    reach = heights[2] - heights[1]
    reach *= reach > 1e-13 * abs(x).max()  # or else it is only rounding
    low, mean, high = (rounded(h, reach).replace("-", "−") for h in heights)
    picture = Picture(
        f"The differences average {f'{mean} {unit}'.strip()}, "
        f"with limits of agreement at {low} and {high}."
    )
    unit = f" ({unit})" if unit else ""
    ax = picture.own_panel(
        (f"mean of {x_label} and {y_label}{unit}", around((x + y) / 2)),
        (f"{y_label} − {x_label}{unit}", around([*heights, *around(y - x, 0)], 0.18)),
        left=1.05,
        width=3.9,
        bottom=0.75,
        height=2.3,
    )
    ax.plot((x + y) / 2, y - x, **style.points(len(x)))
    for height, words, look, side in (
        (heights[2], f"upper limit, {high}", style.DASHED, "bottom"),
        (heights[0], f"lower limit, {low}", style.DASHED, "top"),
        (heights[1], f"mean difference, {mean}", style.CURVE, "center"),
    ):
        ax.axhline(height, **look)
        if side == "center":  # a label there would lie among the points
            key(ax, (1.9, 3.18), look, words)
        else:
            shift = 0, 3 if side == "bottom" else -3
            ax.annotate(
                words,
                (1, height),
                shift,
                ax.get_yaxis_transform(),
                "offset points",
                ha="right",
                va=side,
            )
    return picture


def error_bars(points: Sequence[ArrayLike], x_label: str = "x", y_label: str = "y") -> Picture:
    """Draw points with their error bars, York's line and y on x.

    `points` is (x, y, sigma_x, sigma_y), and may go on with the correlation, which turns the
    bars into ellipses. If most of the points huddle in a corner, that gets a close-up.

    Examples
    --------
    >>> error_bars(([1, 2, 3, 4], [7, 1, 8, 7], [0.1, 1, 1, 0.1], [3, 3, 0.1, 0.1]), "t", "h")
    York: y = 1.209 + 1.458 x. y on x: y = 4 + 0.7 x.
    """
    if len(points) not in (4, 5):
        raise ValueError(
            "give the points as (x, y, sigma_x, sigma_y), and any correlation last"
        )
    x, y, *given = with_errors(
        points[0], points[1], points[2], points[3], (*points, 0)[4], "omit"
    )
    errors, ols = Errors(*given), fit_ols(x, y)
    york = fit_york(x, y, sigma_x=errors.x, sigma_y=errors.y, correlation=errors.correlation)
    picture, marks = Picture(f"York: {york}. y on x: {ols}."), error_marks(x, y, errors)
    views = [
        ([around(part, 0.03) for part in marks], {"left": 1.05, "width": 3.0, "height": 2.45})
    ]
    if (near := x < x.min() + np.ptp(x) / 7).mean() >= 0.5:
        close = [
            around(part, 0.03) for part in error_marks(x[near], y[near], errors.pick(near))
        ]
        views.append((close, {"left": 5.1, "width": 2.3, "height": 1.75}))
    for (x_limits, y_limits), inches in views:
        ax = picture.own_panel((x_label, x_limits), (y_label, y_limits), bottom=0.75, **inches)
        ax.plot(*marks, **style.BARS)
        ax.plot(x, y, **style.points(len(x)))
        draw_fit(ax, york, style.YORK)
        draw_fit(ax, ols, style.Y_ON_X)
    keyed_number(ax, (5.1, 3.1), style.YORK, 2.3).set_text(figures(york.slope))
    keyed_number(ax, (5.1, 2.82), style.Y_ON_X, 2.3).set_text(figures(ols.slope))
    return picture
