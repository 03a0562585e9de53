"""Pictures with sliders. Each function returns an explorer, which shows itself in a cell."""

from typing import TYPE_CHECKING

from .. import lazy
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
    trial_angle,
    york_weights,
)

if TYPE_CHECKING:
    from ..own_data.form import own_data
    from ..own_data.trouble import trouble
else:
    __getattr__, __dir__ = lazy.from_own_data(__name__, own_data="form", trouble="trouble")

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
    "trial_angle",
    "trouble",
    "york_weights",
]
