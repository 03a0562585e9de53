"""Turn what the caller gave into float arrays, or say what is wrong with it."""

import math
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
NanPolicy = Literal["raise", "omit"]


def paired(nan_policy: NanPolicy, **given: ArrayLike) -> list[Array]:
    """Return equally long arrays, less any point that is masked or omitted.

    Plain input is not searched for NaN here. That would cost as much as the fit,
    and a NaN shows up in the fit's sums anyway.
    """
    if nan_policy not in ("raise", "omit"):
        raise ValueError(f'nan_policy must be "raise" or "omit", not {nan_policy!r}')
    arrays = [as_floats(name, values) for name, values in given.items()]
    for name, array in zip(given, arrays, strict=True):
        if array.ndim != 1:
            raise ValueError(f"{name} must be one-dimensional, but has shape {array.shape}")
        if len(array) != len(arrays[0]):
            raise ValueError(
                f"x and {name} have unequal lengths, {len(arrays[0])} and {len(array)}"
            )

    gaps = [np.ma.getmaskarray(v) for v in given.values() if isinstance(v, np.ma.MaskedArray)]
    if nan_policy == "omit":
        gaps += [np.isnan(array) for array in arrays]
    if gaps:
        keep = ~np.logical_or.reduce(gaps)
        for name, array in zip(given, arrays, strict=True):
            require_finite(name, np.where(keep, array, 0))  # while positions are the caller's
        arrays = [array[keep] for array in arrays]
    if len(arrays[0]) < 2:
        raise ValueError(f"a line needs at least two points, but got {len(arrays[0])}")
    return arrays


def as_floats(name: str, values: ArrayLike) -> Array:
    """Return real numbers as float64, with no copy if they are that already."""
    try:
        array = np.asarray(values)
        if array.dtype.kind == "O" and any(isinstance(v, str | bytes) for v in array.flat):
            raise TypeError("it holds text")  # which NumPy would read if it looks like numbers
        if array.dtype.kind in "fiubO":
            return array.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must hold real numbers: {error}") from None
    kinds = {"c": "complex numbers", "U": "text", "M": "dates", "m": "time spans"}
    found = kinds.get(array.dtype.kind, array.dtype)
    raise ValueError(f"{name} must hold real numbers, not {found}")


def require_finite(name: str, values: Array) -> None:
    """Raise an error that points to the first NaN or infinity, if there is one."""
    finite = np.isfinite(values)
    if not finite.all():
        i = int(finite.argmin())
        if np.isnan(values[i]):
            raise ValueError(
                f'{name}[{i}] is NaN; pass nan_policy="omit" to leave such points out'
            )
        raise ValueError(f"{name}[{i}] is infinite")


def one_sigma(name: str, value: float) -> float:
    """Return an error that all the points share, as a float."""
    if not isinstance(value, (float, int)):
        array = as_floats(name, value)
        if array.ndim:
            raise ValueError(f"{name} must be one number; fit_york takes one for each point")
    if value is None or not math.isfinite(value):
        raise ValueError(f"{name} must be a finite number, not {value}")
    if value < 0:
        raise ValueError(f"{name} is negative ({value}); an error is zero or more")
    return float(value)
