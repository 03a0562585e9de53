"""The form of notebook 09: from a file to a fit, with no code to write."""

from .form import own_data

__all__ = ["own_data"]
