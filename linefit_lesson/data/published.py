"""Published data sets, with their credits."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..fitting.inputs import Array


class Points(NamedTuple):
    """Points with a standard deviation for each coordinate."""

    x: Array
    y: Array
    sigma_x: Array
    sigma_y: Array


class CorrelatedPoints(NamedTuple):
    """Points with a standard deviation for each coordinate, and the correlation of the two."""

    x: Array
    y: Array
    sigma_x: Array
    sigma_y: Array
    correlation: Array


class Ferritin(NamedTuple):
    """Each sample's reading with two lots of reagent."""

    old_lot: Array
    new_lot: Array


class PeakFlow(NamedTuple):
    """First and second readings on each meter, in l/min."""

    wright_1: Array
    wright_2: Array
    mini_1: Array
    mini_2: Array


def data_file(name: str) -> Path:
    """Return the path of a published set, such as peak_flow.csv or ferritin.csv."""
    return Path(__file__).with_name(name)


def peak_flow() -> PeakFlow:
    """Return the peak expiratory flow of 17 people, on a Wright and a mini Wright meter.

    From J. M. Bland and D. G. Altman (1986); values as in the R package BlandAltmanLeh.

    Examples
    --------
    >>> peak_flow().wright_1[:3]
    array([494., 395., 516.])
    """
    return PeakFlow(*_columns("peak_flow.csv"))


def pearson() -> Points:
    """Return the ten points of K. Pearson (1901), with errors from D. York (1966).

    York gave each coordinate a weight, which is 1/σ².
    """
    x, y, weight_x, weight_y = _columns("pearson_york.csv")
    return Points(x, y, weight_x**-0.5, weight_y**-0.5)


def arsenate() -> Points:
    """Return arsenate in 30 samples of river water, in µg/l: x by absorption, y by emission.

    From B. D. Ripley and M. Thompson, Analyst 112:377–383 (1987); values as in the
    R package deming.
    """
    x, sigma_x, y, sigma_y = _columns("arsenate.csv")
    return Points(x, y, sigma_x, sigma_y)


def ferritin() -> Ferritin:
    """Return 162 ferritin assays, each made with an old and a new lot of reagent.

    Blinded data from a clinical laboratory, as in T. Therneau's R package deming.
    """
    return Ferritin(*_columns("ferritin.csv"))


def hogg(first: int = 1) -> CorrelatedPoints:
    """Return points `first` to 20 of table 1 in D. W. Hogg, J. Bovy and D. Lang (2010).

    They are teaching data, not measurements. The paper sets points 1 to 4 aside.
    """
    return CorrelatedPoints(*_columns("hogg.csv")[:, first - 1 :])


def _columns(name: str) -> Array:
    return np.loadtxt(data_file(name), delimiter=",", skiprows=1).T.copy()
