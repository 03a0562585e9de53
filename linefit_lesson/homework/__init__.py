"""Exercise 5.2: the checks that tell a student how each part went."""

from .cases import my_data
from .check import check_exercise_5_2
from .feedback import Feedback
from .later_parts import check_meters, check_my_line, check_simulation

__all__ = [
    "Feedback",
    "check_exercise_5_2",
    "check_meters",
    "check_my_line",
    "check_simulation",
    "my_data",
]
