"""The checks of a student's own algebra, code and arithmetic."""

from .by_hand import check_by_hand, points_for
from .equations import equation
from .functions import check_function
from .report import Report
from .working import check_equation

__all__ = [
    "Report",
    "check_by_hand",
    "check_equation",
    "check_function",
    "equation",
    "points_for",
]
