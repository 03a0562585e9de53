"""The fits and their uncertainties. Nothing here knows about pictures.

Start with `best_slope` in `fits.py`, with equation 5.65 beside you.
"""

from .bces import fit_bces
from .fits import fit_deming, fit_ols, fit_orthogonal
from .result import LineFit
from .york import fit_york

__all__ = ["LineFit", "fit_bces", "fit_deming", "fit_ols", "fit_orthogonal", "fit_york"]
