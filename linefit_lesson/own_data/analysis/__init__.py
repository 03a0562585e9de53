"""`analyze`: choose the fit, check it, and say the result in words."""

from .choice import analyze
from .result import Analysis

__all__ = ["Analysis", "analyze"]
