"""The lesson's pictures, in matplotlib alone. These are the ones that stand still."""

from .distance import figure_5_1, figure_5_2
from .instruments import meters
from .least_squares import figure_21_11
from .own_data import difference_plot, error_bars
from .varying_errors import chi_square_by_slope

__all__ = [
    "chi_square_by_slope",
    "difference_plot",
    "error_bars",
    "figure_5_1",
    "figure_5_2",
    "figure_21_11",
    "meters",
]
