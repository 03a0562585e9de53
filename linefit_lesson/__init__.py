"""Fit a straight line when both variables have errors.

To read the package, start with `fitting/fits.py`, with equation 5.65 beside you.
"""

from .analysis import analyze
from .fitting.bces import fit_bces
from .fitting.fits import fit_deming, fit_ols, fit_orthogonal
from .fitting.result import LineFit
from .fitting.york import fit_york
from .folding import folded
from .reading import column_names, read_columns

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
