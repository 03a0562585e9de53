"""Data for the lesson: published sets and simulated experiments."""

from .published import arsenate, data_file, ferritin, hogg, peak_flow, pearson
from .simulation import Experiment, Sample, simulate, split_noise

__all__ = [
    "Experiment",
    "Sample",
    "arsenate",
    "data_file",
    "ferritin",
    "hogg",
    "peak_flow",
    "pearson",
    "simulate",
    "split_noise",
]
