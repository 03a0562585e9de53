"""Write numbers as a lab report has them: as far as the second digit of the error."""

import math
from decimal import Decimal

from ...fitting.uncertainty import Interval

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


def rounded_interval(interval: Interval, error: float) -> str:
    """Write an interval, with digits enough to tell its ends from each other and from zero.

    Examples
    --------
    >>> rounded_interval(Interval(14.12, -12.57), 900)
    'b ≥ 14.1 or b ≤ -12.6'
    """
    precision = min(error, abs(interval.high - interval.low) / 3)
    return interval.written(lambda end: rounded(end, min(precision, abs(end) or precision)))


def _written(values: list[float], error: float) -> tuple[list[str], str]:
    """Return the values' digits, and the power of ten that they share, if they need one."""
    if error == 0:
        return [f"{values[0]:z.12g}"], ""
    if not (math.isfinite(error) and math.isfinite(values[0])):
        return [f"{values[0]:z.3g}"], ""
    # Find the place of the error's second digit. Round first, because 0.0996 becomes 0.10.
    last_place = Decimal(f"{error:.1e}").adjusted() - 1
    whole_numbers = [round(Decimal(value).scaleb(-last_place)) for value in values]
    first_place = last_place + max(len(str(abs(number))) for number in whole_numbers) - 1
    needs_a_power = not -6 <= last_place <= 3 and abs(first_place) > 3
    power = first_place if needs_a_power else 0
    digits = [f"{Decimal(number).scaleb(last_place - power):f}" for number in whole_numbers]
    return digits, f" × 10{str(power).translate(RAISED)}" if power else ""
