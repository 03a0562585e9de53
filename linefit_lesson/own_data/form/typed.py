"""What the form makes of the text that is typed into it."""

import math
import re
from typing import Any

from ...fitting.inputs import Array, typed_number
from ..analysis.readings import stated_error
from ..wording import short


def row_number(box: Any) -> int | None:
    """Return the row that is typed in a box, if one is."""
    text = box.value.strip()
    if text and not text.isdecimal():
        raise ValueError(f"The {box.description} must be a row's number, not “{short(text)}”.")
    return int(text) if text else None


def row_numbers(text: str) -> list[int] | None:
    """Return the rows to skip, or None if the box is empty and so leaves it to the reader."""
    if not text.strip():
        return None
    if text.strip().lower() == "none":
        return []
    if not re.fullmatch(r"[0-9,; ]+", text):
        raise ValueError(f"The rows to skip must be like 2, 9 or none, not “{short(text)}”.")
    return sorted({int(number) for number in re.findall(r"\d+", text)})


def number(name: str, text: str) -> float:
    value = typed_number(text)
    if not math.isfinite(value):
        raise ValueError(
            f"{name} must be one plain number, like 0.25 or 1250, not “{short(text)}”"
        )
    return value


def errors(texts: dict[str, str], columns: dict[str, Array], scale: float) -> dict[str, Any]:
    """Return the errors for `analyze`, with that in x multiplied by a scale."""
    given: dict[str, Any] = {}
    for name, text in texts.items():
        factor = scale if name == "sigma_x" else 1
        if name in columns:
            given[name] = factor * columns[name]
        elif text.strip() and name == "correlation":
            given[name] = number("The correlation", text)
        elif text.strip():
            plain, percent = stated_error(name.removeprefix("sigma_"), text)
            # Rounding keeps a product such as 3 × 0.1 short in the Python that is shown.
            given[name] = (
                f"{factor * percent:.12g}%" if percent else float(f"{factor * plain:.12g}")
            )
    return given
