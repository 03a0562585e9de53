"""The numbers behind the words, for a referee to repeat."""

import math
from html import escape
from typing import Any

from ...fitting.errors import residuals
from .checks import LIMITS
from .findings import Findings


class Table(dict[str, float | None]):
    """Numbers by name, which display themselves. None stands for one that does not apply."""

    def _rows(self) -> list[tuple[str, str]]:
        return [(name, _written(name, value)) for name, value in self.items()]

    def __repr__(self) -> str:
        width = max(map(len, self))
        return "\n".join(f"{name:{width}}  {text}" for name, text in self._rows())

    def _repr_pretty_(self, printer: Any, _: bool) -> None:
        printer.text(repr(self))

    def _repr_html_(self) -> str:
        rows = [
            f"<tr><td>{escape(name)}</td><td>{text}</td></tr>" for name, text in self._rows()
        ]
        return f'<table class="linefit-numbers">{"".join(rows)}</table>'


def table(result: Findings) -> Table:
    """Gather the numbers. A plain error is the textbook's, before any scaling or widening."""
    fit, checks = result.fit, result.checks
    slope, intercept = result.slope_errors, result.intercept_errors
    freedom = fit.n - 2
    center, _ = fit.center
    # The slope and the height at the center are independent, and y₀ = height − b·center.
    correlation = -center * slope.plain / intercept.plain if intercept.plain else 0.0
    reduced_chi_square = checks.scatter * checks.scatter if result.stated else None
    vertical = residuals(result.readings.x, result.readings.y, fit.center, fit.slope)

    numbers = Table()
    numbers["slope"] = fit.slope
    numbers["slope error, plain"] = slope.plain
    numbers["slope error, reported"] = slope.reported
    numbers["95% interval, low"], numbers["95% interval, high"] = result.interval
    numbers["intercept"] = fit.intercept
    numbers["intercept error, plain"] = intercept.plain
    numbers["intercept error, reported"] = intercept.reported
    numbers["covariance, plain"] = correlation * slope.plain * intercept.plain
    numbers["covariance, reported"] = correlation * slope.reported * intercept.reported
    numbers["points"] = fit.n
    numbers["degrees of freedom"] = freedom
    numbers["χ²"] = None if reduced_chi_square is None else freedom * reduced_chi_square
    numbers["reduced χ² (MSWD)"] = reduced_chi_square
    numbers["residual standard deviation"] = math.hypot(*vertical) / math.sqrt(freedom)
    for name in LIMITS:
        numbers[f"p-value, {name}"] = checks.p_values.get(name)
    numbers["largest leverage"] = checks.leverage
    return numbers


def _written(name: str, value: float | None) -> str:
    if value is None:
        return "not tested" if name.startswith("p-value") else "needs stated errors"
    if not math.isfinite(value):
        return "no limit"
    if name.startswith("p-value"):
        return f"{value:.2g}"
    return str(value) if isinstance(value, int) else f"{value:z.7g}"
