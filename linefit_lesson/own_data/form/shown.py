"""The text that the form shows: its messages, its menus, its answers and its Python."""

import math
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

from ...data import data_file
from ...fitting.inputs import BadErrors
from ..analysis import Analysis
from ..analysis.readings import stated_error
from ..analysis.rounding import plus_minus
from ..reading.refusal import Cure, Refusal
from ..wording import short
from . import typed

ERRORS = {"sigma_x": "error in x", "sigma_y": "error in y", "correlation": "correlation"}


def message(error: Exception) -> str:
    """Return what is wrong, with any cure in terms of the form's own controls."""
    if isinstance(error, BadErrors):
        return f"The {ERRORS[error.name]} {error.fault}."
    if not isinstance(error, Refusal):
        return (str(error) or type(error).__name__).removesuffix(".") + "."
    words = f"{error.file}: {error.cause}."
    if error.cures:
        words += f" You can {', or '.join(map(_cure, error.cures))}."
    return words


def _cure(cure: Cure) -> str:
    if cure.option == "sheet":
        return "choose one in the sheet menu"
    if cure.option == "skip_rows":
        return "press Leave out beside it"
    return f"set the {cure.option.replace('_', ' ')} to {cure.value} {cure.purpose}"


def menu_labels(names: list[str], most: int = 36) -> list[str]:
    """Shorten long names to the parts that tell them apart."""
    labels = [short(_without_shared_words(name, names, most), most) for name in names]
    return [
        f"{i}: {label}" if labels.count(label) > 1 else label
        for i, label in enumerate(labels, 1)
    ]


def _without_shared_words(name: str, names: list[str], most: int) -> str:
    if len(name) <= most:
        return name
    words = name.split()
    others = [other.split() for other in names if other != name]
    for count in range(len(words) - 1, 1, -1):
        if any(other[:count] == words[:count] for other in others):
            return f"{words[0]} … {' '.join(words[count:])}"
    return name


def scaling(scale: float) -> str:
    """Return the sentence that follows the report while the slider is not at 1."""
    return f"The error in x was multiplied by {scale:g} for this fit."


def code(
    path: Path,
    names: dict[str, str],
    rows: dict[str, Any],
    options: dict[str, Any],
    scale: float,
) -> str:
    """Return Python that prints the same report. `names` are the columns, by variable."""
    imports = "analyze, read_columns"
    file = repr(path.as_posix())
    if path == data_file(path.name):
        imports = "analyze, data, read_columns"
        file = f"data.data_file({path.name!r})"
    to_read = [file, *map(repr, names.values())]
    to_read += [f"{option}={value!r}" for option, value in rows.items() if value is not None]

    to_analyze = ["x", "y"]
    for option, value in options.items():
        if option not in names:
            to_analyze.append(f"{option}={value!r}")
        elif option == "sigma_x" and scale != 1:
            to_analyze.append(f"sigma_x={scale:g} * sigma_x")
        else:
            to_analyze.append(f"{option}={option}")
    to_print = f"analyze({', '.join(to_analyze)})"
    if scale != 1:
        to_print += f", {scaling(scale)!r}"
    return (
        f"from linefit_lesson import {imports}\n"
        f"{', '.join(names)} = read_columns({', '.join(to_read)})\n"
        f"print({to_print})"
    )


def answers(result: Analysis, at_x: str, from_y: str, its_error: str) -> str:
    """Return y at a typed x, and x from a typed y that has a typed error."""
    said: list[str] = []
    try:
        said.extend(_answers(result, at_x.strip(), from_y.strip(), its_error.strip()))
    except ValueError as error:
        said.append(f"No answer: {error}.")
    return "".join(f"<p>{escape(words)}</p>" for words in said)


def _answers(result: Analysis, at_x: str, from_y: str, its_error: str) -> Iterator[str]:
    if not (at_x or from_y):
        return
    if "curve" in result.failed:
        raise ValueError("the points follow a curve, so the line would mislead")
    if math.isinf(result.slope_stderr):
        raise ValueError("the line has no safe limits")
    if at_x:
        x = typed.number("x", at_x)
        height = plus_minus(*map(float, result.predict(x)))
        yield f"At x = {x:.12g}, the line has y = {height}.{_warning(result, x)}"
    if from_y:
        y = typed.number("y", from_y)
        if its_error:
            plain, percent = stated_error("y", its_error)
            sigma = plain + percent / 100 * abs(y)
        else:
            sigma = result.error_of(y)
        x, stderr = map(float, result.invert(y, sigma))
        reading = f"A reading of y = {y:.12g} ± {sigma:.3g}"
        yield f"{reading} means x = {plus_minus(x, stderr)}.{_warning(result, x)}"


def _warning(result: Analysis, x: float) -> str:
    if result.readings.x.min() <= x <= result.readings.x.max():
        return ""
    return " That is beyond your readings, where the line may not hold."
