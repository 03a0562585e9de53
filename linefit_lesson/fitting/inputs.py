"""Turn what the caller gave into float arrays, or say what is wrong with it."""

import math
import re
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
NanPolicy = Literal["raise", "omit"]
# An error is at least the first number and below the second. The words are for one that is not.
ALLOWED = {
    "sigma_x": (0.0, math.inf, "negative"),
    "sigma_y": (0.0, math.inf, "negative"),
    "correlation": (math.nextafter(-1, 0), 1.0, "not strictly between -1 and 1"),
}


class BadErrors(ValueError):
    """The errors that are called `name` cannot be used, because of this `fault`."""

    def __init__(self, name: str, fault: str) -> None:
        super().__init__(name, fault)
        self.name = name
        self.fault = fault

    def __str__(self) -> str:
        return f"{self.name} {self.fault}"


def paired(nan_policy: NanPolicy, fewest: int = 2, /, **given: ArrayLike) -> list[Array]:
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

    masks = [_mask(values) for values in given.values()]
    gaps = [np.broadcast_to(mask, len(arrays[0])) for mask in masks if mask is not None]
    if nan_policy == "omit":
        gaps += [np.isnan(array) for array in arrays]
    if gaps:
        keep = ~np.logical_or.reduce(gaps)
        # Look for bad values first, so that a message gives the caller's own position.
        for name, array in zip(given, arrays, strict=True):
            require_finite(name, np.where(keep, array, 0))
        arrays = [array[keep] for array in arrays]

    n = len(arrays[0])
    if n >= fewest:
        return arrays
    if fewest == 2:
        raise ValueError(f"a line needs at least two points, but got {n}")
    raise ValueError(f"an interval needs three complete pairs, but got {n}")


def _mask(values: Any) -> Any:
    """Return which entries the array's own library marks as absent, or None."""
    mask = getattr(values, "mask", None)  # NumPy and astropy have this.
    if mask is not None and not callable(mask):
        return mask
    if hasattr(getattr(values, "dtype", None), "na_value"):  # This is a nullable pandas column.
        return np.asarray(values.isna())
    if hasattr(values, "is_null"):  # Polars and Arrow have this.
        return np.asarray(values.is_null())
    return None


def require_same_unit(axis: str, readings: Any, error: Any) -> None:
    """Refuse an error that carries a unit, as in astropy or pint, other than its readings'."""
    if isinstance(error, float | int):
        return
    unit, error_unit = _unit(readings), _unit(error)
    if error_unit is not None and (unit is None or unit != error_unit):
        has = "has no unit" if unit is None else f"is in {unit}"
        fault = f"is in {error_unit}, but {axis} {has}; convert them to one unit"
        raise BadErrors(f"sigma_{axis}", fault)


def _unit(values: Any) -> Any:
    unit = getattr(values, "unit", getattr(values, "units", None))
    return None if str(unit) in ("", "dimensionless") else unit


def with_errors(
    x: ArrayLike,
    y: ArrayLike,
    sigma_x: ArrayLike,
    sigma_y: ArrayLike,
    correlation: ArrayLike,
    nan_policy: NanPolicy,
    fewest: int = 2,
) -> list[Any]:
    """Return these five, checked. An error that all the points share stays one number."""
    require_same_unit("x", x, sigma_x)
    require_same_unit("y", y, sigma_y)
    errors: dict[str, Any] = {
        "sigma_x": sigma_x,
        "sigma_y": sigma_y,
        "correlation": correlation,
    }
    per_point = {name: error for name, error in errors.items() if as_floats(name, error).ndim}
    x, y, *kept = paired(nan_policy, fewest, x=x, y=y, **per_point)
    errors.update(zip(per_point, kept, strict=True))

    for name, error in errors.items():
        low, high, fault = ALLOWED[name]
        if name in per_point:
            allowed = (low <= error) & (error < high)
            if not allowed.all():
                require_finite(name, error)
                first = allowed.argmin()
                raise BadErrors(name, f"is {fault} at the point ({x[first]}, {y[first]})")
        else:
            errors[name] = one_number(name, error)
            if not low <= errors[name] < high:
                raise BadErrors(name, f"is {fault} ({error})")
    return [x, y, *errors.values()]


def as_floats(name: str, values: ArrayLike) -> Array:
    """Return real numbers as float64, with no copy if they are that already."""
    try:
        array = np.asarray(values)
        if array.dtype.kind == "O" and any(isinstance(v, str | bytes) for v in array.flat):
            raise TypeError("it holds text")  # NumPy would read text that looks like a number.
        if array.dtype.kind in "fiubO":
            return array.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must hold real numbers: {error}") from None
    if isinstance(values, str) and "%" in values:
        raise ValueError(
            f"only analyze takes a percentage; make {name} like 0.05 * abs(readings)"
        )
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


def typed_number(text: str) -> float:
    """Return a number as a person types it, or nan if it is not plainly one.

    Examples
    --------
    >>> [typed_number(text) for text in ("0,2", " −3e2", "0,125", "1,250", "two")]
    [0.2, -300.0, 0.125, nan, nan]
    """
    plain = re.sub("[−–]", "-", text.strip())
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", plain):
        return math.nan  # This comma could mark decimals or thousands.
    number = re.fullmatch(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?", plain)
    return float(plain.replace(",", ".")) if number else math.nan


def one_number(name: str, value: Any) -> float:
    """Return a finite number that all the points share, as a float."""
    number = value
    if not isinstance(value, float | int):
        number = as_floats(name, value)
        if number.ndim:
            raise ValueError(f"{name} must be one number; fit_york takes one for each point")
    if not math.isfinite(number):
        raise ValueError(f"{name} must be a finite number, not {value}")
    return float(number)


def one_sigma(name: str, value: float) -> float:
    """Return an error that all the points share, as a float."""
    sigma = one_number(name, value)
    if sigma < 0:
        raise ValueError(f"{name} is negative ({value}); an error is zero or more")
    return sigma
