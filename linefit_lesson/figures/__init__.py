"""The lesson's pictures, in matplotlib alone. These are the ones that stand still."""

from typing import TYPE_CHECKING

from .. import lazy
from .distance import figure_5_1, figure_5_2
from .instruments import meters
from .least_squares import figure_21_11
from .varying_errors import chi_square_by_slope

if TYPE_CHECKING:
    from ..own_data.plots import difference_plot, error_bars
else:
    __getattr__, __dir__ = lazy.from_own_data(
        __name__, difference_plot="plots", error_bars="plots"
    )

__all__ = [
    "chi_square_by_slope",
    "difference_plot",
    "error_bars",
    "figure_5_1",
    "figure_5_2",
    "figure_21_11",
    "meters",
]
