"""Exercise 5.2: feedback for the student, and grading for the lecturer."""

from .cases import my_data
from .check import Feedback, check_exercise_5_2

__all__ = ["Feedback", "check_exercise_5_2", "my_data"]
