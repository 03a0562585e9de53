"""Fit a straight line when both variables have errors.

To read the package, start with `fitting/fits.py`, with equation 5.65 beside you.
"""

from typing import TYPE_CHECKING

from . import in_browser, lazy
from .fitting import LineFit, fit_bces, fit_deming, fit_ols, fit_orthogonal, fit_york
from .folding import folded

if TYPE_CHECKING:
    from .own_data.analysis import analyze
    from .own_data.reading import column_names, read_columns
else:
    __getattr__, __dir__ = lazy.from_own_data(
        __name__, analyze="analysis", column_names="reading", read_columns="reading"
    )

in_browser.explain_missing_libraries()

__all__ = [
    "LineFit",
    "analyze",
    "column_names",
    "fit_bces",
    "fit_deming",
    "fit_ols",
    "fit_orthogonal",
    "fit_york",
    "folded",
    "read_columns",
]
