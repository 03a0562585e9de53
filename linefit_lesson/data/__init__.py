"""Data for the lesson: three published sets, simulated experiments and your own files."""

from .published import arsenate, data_file, peak_flow, pearson
from .simulation import Experiment, Sample, simulate, split_noise

__all__ = [
    "Experiment",
    "Sample",
    "arsenate",
    "data_file",
    "peak_flow",
    "pearson",
    "simulate",
    "split_noise",
]
