"""Four ways in which the model fails: notebook 11."""

import math

from ..data import Experiment
from ..explorers.controls import slider
from ..explorers.explorer import Explorer
from ..figures import style
from ..figures.picture import Picture, Scene
from ..figures.pieces import across, keyed_number, line, number, readout
from ..fitting import fit_deming
from ..fitting.errors import Errors
from .analysis.checks import check


def trouble() -> Explorer:
    """Break the model's assumptions, one at a time."""
    none: dict[str, float] = {"outlier": 0, "bend": 0, "scatter": 0, "correlation": 0}
    return Explorer(
        _scene(),
        {
            "All is well": none,
            "An outlier": none | {"outlier": 4.5},
            "A curve": none | {"bend": 0.8},
            "Real scatter": none | {"scatter": 0.8},
            "Shared errors": none | {"correlation": 0.9},
        },
        outlier=slider("outlier", 0, -4.5, 4.5, 0.1),
        bend=slider("curvature", 0, -1, 1, 0.05),
        scatter=slider("real scatter", 0, 0, 1, 0.05),
        correlation=slider("correlation", 0, -0.9, 0.9, 0.05),
    )


def _scene() -> Scene:
    """Show a fit, its residuals and its failed checks as the model's assumptions are broken."""
    picture, n, b, sigma = Picture(), 100, 0.5, 0.4
    draws, unmodeled = Experiment(3, n), Experiment(4, n).y_noise
    ax = picture.panel(("x", (-3.2, 3.2)), ("y", (-4, 6)), left=0.6, width=2.9)
    fitted, points, truth = line(ax, style.YORK), line(ax, style.FEW), line(ax, style.TRUE)
    truth.set_data(across(ax, (0, 0), b))
    side = picture.panel(
        ("x", (-3.2, 3.2)), ("residual", (-6, 6)), left=4.4, width=3, height=1.8
    )
    side.axhline(0, **style.YORK)
    residuals = line(side, style.FEW)
    keyed_number(ax, (4.4, 3.1), style.TRUE).set_text(number(b))
    slope, score = keyed_number(ax, (4.4, 2.82), style.YORK), readout(ax, (4.4, 2.54))

    def move(outlier: float, bend: float, scatter: float, correlation: float) -> str:
        y_noise = correlation * draws.x_noise + math.sqrt(1 - correlation**2) * draws.y_noise
        x = draws.true_x + sigma * draws.x_noise
        y = (
            b * draws.true_x
            + bend * (draws.true_x**2 - 1)
            + scatter * unmodeled
            + sigma * y_noise
        )
        y[x.argmax()] += outlier
        fit = fit_deming(x, y, sigma_x=sigma, sigma_y=sigma)  # York's line, for constant errors
        checks = check(x, y, fit, Errors(sigma, sigma))
        points.set_data(x, y)
        fitted.set_data(across(ax, fit.center, fit.slope))
        residuals.set_data(x, y - fit.predict(x))
        slope.set_text(number(fit.slope))
        score.set_text(f"χ²/(N − 2) = {checks.scatter**2:.2f}")
        return (
            f"The true slope is {b}. The fit gives {number(fit.slope)}, with "
            f"{score.get_text()}. Checks that fail: {', '.join(checks.failed) or 'none'}."
        )

    return Scene(picture, move)
