"""Write numbers as a lab report has them: as far as the second digit of the error."""

import math
from decimal import Decimal

RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def rounded(value: float, error: float) -> str:
    """Write a value to the digits that its error allows.

    Examples
    --------
    >>> rounded(1.99429, 0.0598), rounded(0.1, 0), rounded(-3.2149e-12, 1e-13)
    ('1.994', '0.1', '-3.21 × 10⁻¹²')
    """
    (number,), power = _written([value], error)
    return number + power


def plus_minus(value: float, error: float) -> str:
    """Write a value with its error.

    Examples
    --------
    >>> plus_minus(37, 200), plus_minus(1.99e9, 5.98e7)
    ('40 ± 200', '(1.990 ± 0.060) × 10⁹')
    """
    if not 0 < error < math.inf:
        return rounded(value, error)
    (number, spread), power = _written([value, error], error)
    return f"({number} ± {spread}){power}" if power else f"{number} ± {spread}"


def _written(values: list[float], error: float) -> tuple[list[str], str]:
    """Return the values' digits, and the power of ten that they share, if they need one."""
    if not 0 < error < math.inf or not math.isfinite(values[0]):
        return [f"{values[0]:z.{12 if error == 0 else 3}g}"], ""
    last = Decimal(f"{error:.1e}").adjusted() - 1  # 0.0996 is 0.10, so round it first
    units = [round(Decimal(value).scaleb(-last)) for value in values]
    power = 0 if -6 <= last <= 3 else last + max(len(str(abs(u))) for u in units) - 1
    power = power if abs(power) > 3 else 0
    digits = [f"{Decimal(unit).scaleb(last - power):f}" for unit in units]
    return digits, f" × 10{str(power).translate(RAISED)}" if power else ""
