"""Pictures with sliders. Each function returns an explorer, which shows itself in a cell."""

from .own_data import own_data
from .topics import (
    blame,
    both_miss,
    chi_square_curve,
    chi_square_surface,
    distance,
    drag_the_points,
    first_slider,
    fit_by_hand,
    flattening,
    intervals,
    laboratory,
    other_units,
    repeated_experiments,
    rotation,
    trouble,
    york_weights,
)

__all__ = [
    "blame",
    "both_miss",
    "chi_square_curve",
    "chi_square_surface",
    "distance",
    "drag_the_points",
    "first_slider",
    "fit_by_hand",
    "flattening",
    "intervals",
    "laboratory",
    "other_units",
    "own_data",
    "repeated_experiments",
    "rotation",
    "trouble",
    "york_weights",
]
