"""Put a fit of the reader's own data into words, and into code that repeats it."""

import math
from pathlib import Path

import numpy as np

from . import fit_deming, read_columns
from .data import data_file
from .fitting.inputs import one_sigma


class Readings:
    """Two columns of a file, less the pairs in which a value is missing."""

    def __init__(self, path: Path, x_name: str, y_name: str) -> None:
        x, y = read_columns(path, x_name, y_name)
        whole = ~np.isnan(x) & ~np.isnan(y)
        self.path, self.names = path, (x_name, y_name)
        self.x, self.y, self.left_out = x[whole], y[whole], int(np.sum(~whole))
        if len(self.x) < 3:
            raise ValueError(
                f"a report needs three complete pairs, but there are {len(self.x)}"
            )

    def count(self) -> str:
        """Say how many pairs were used."""
        gaps = f", and left out {self.left_out:,} with a missing value" if self.left_out else ""
        return f"Fitted {len(self.x):,} pairs{gaps}."


class Report:
    """The fit that these errors call for. If x was set, they only judge the scatter."""

    def __init__(
        self, readings: Readings, measured: bool, sigma_x: float, sigma_y: float
    ) -> None:
        self.readings, self.measured = readings, measured
        self.sigma_x, self.sigma_y = (
            one_sigma("the error in x", sigma_x),
            one_sigma("the error in y", sigma_y),
        )
        self.assumed = sigma_x, sigma_y = (sigma_x, sigma_y) if measured else (0, 1)
        self.fit = fit_deming(readings.x, readings.y, sigma_x=sigma_x, sigma_y=sigma_y)
        if math.isinf(self.fit.slope):
            raise ValueError(f"the best line is vertical, {self.fit}, so it has no slope")

    def verdict(self) -> str:
        """Say whether the stated errors explain the scatter, by a χ² test at the 5% level."""
        from scipy.special import chdtr

        fit, freedom = self.fit, self.fit.n - 2
        seen = float(np.std(self.readings.y - fit.predict(self.readings.x), ddof=2))
        expected = math.hypot(self.sigma_y, fit.slope * self.sigma_x)
        if not expected:
            return f"They scatter by {seen:.3g} in y. Give the errors to compare."
        chance = chdtr(freedom, freedom * (seen / expected) ** 2)
        if chance > 0.975:
            outcome = "they do not explain the scatter"
        elif chance < 0.025:
            outcome = "they look too large"
        else:
            outcome = "they explain the scatter"
        return (
            f"They scatter by {seen:.3g} in y. Your errors predict {expected:.3g}: {outcome}."
        )

    def sentence(self) -> str:
        """Return a sentence for a lab report."""
        fit, (x_name, y_name) = self.fit, self.readings.names
        method = "ordinary least squares, as x was set"
        if self.measured:
            method = (
                f"Deming regression with σx = {self.sigma_x:.4g} and σy = {self.sigma_y:.4g}"
            )
        interval = format(fit.slope_interval(0.95), _digits(fit.slope, fit.slope_stderr))
        return (
            f"We fitted {y_name} (y) against {x_name} (x) for {fit.n:,} pairs by {method}; "
            f"the slope is b = {_plus_minus(fit.slope, fit.slope_stderr)} "
            f"(95% interval: {interval}) and the intercept is "
            f"{_plus_minus(fit.intercept, fit.intercept_stderr)}, "
            "where ± is one standard error."
        )

    def code(self) -> str:
        """Return three lines of Python that repeat the fit."""
        path, (x_name, y_name) = self.readings.path, self.readings.names
        function, options = "fit_ols", ""
        if self.measured:
            function = "fit_deming"
            options = f", sigma_x={self.sigma_x:.12g}, sigma_y={self.sigma_y:.12g}"
        if self.readings.left_out:
            options += ', nan_policy="omit"'
        imports, file = f"{function}, read_columns", repr(path.as_posix())
        if path == data_file(path.name):
            imports, file = f"data, {imports}", f"data.data_file({path.name!r})"
        return (
            f"from linefit_lesson import {imports}\n"
            f"x, y = read_columns({file}, {x_name!r}, {y_name!r})\n"
            f"fit = {function}(x, y{options})"
        )


def _digits(value: float, error: float) -> str:
    """Return a format that shows the value as far as the second digit of its error."""
    if not error:
        return ".12g"
    last = math.floor(math.log10(error)) - 1
    if -6 <= last <= 0:
        return f"z.{-last}f"
    return f"z.{max(math.floor(math.log10(max(abs(value), error))) - last, 0)}e"


def _plus_minus(value: float, error: float) -> str:
    return f"{value:{_digits(value, error)}} ± {error:{_digits(error, error)}}"
