"""What the form of notebook 09 makes of the text typed into it, and the text that it shows."""

import math
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

from ...data import data_file
from ...fitting.inputs import Array, typed_number
from ..analysis import Analysis
from ..analysis.readings import stated_error
from ..analysis.rounding import plus_minus
from ..reading.cells import short


def in_the_forms_words(error: Exception) -> str:
    """Return a refusal, with any advice about Python's keywords turned to the boxes."""
    text = str(error) or type(error).__name__
    for python, form in {
        "pass last_row=": "set the last row to ",
        "pass header_row=": "set the header row to ",
        "last_row must": "the last row must",
        "header_row must": "the header row must",
        "one, as with sheet=": "one in the sheet menu, such as ",
        "sigma_x is": "the error in x is",
        "sigma_y is": "the error in y is",
        "give the errors in both": "The file is read. Now give the errors in both",
    }.items():
        text = text.replace(python, form)
    return text.removesuffix(".") + "."


def row_number(box: Any) -> int | None:
    """Return the row that is typed in a box, if one is."""
    text = box.value.strip()
    if text and not text.isdecimal():
        raise ValueError(f"The {box.description} must be a row's number, not “{short(text)}”.")
    return int(text) if text else None


def menu_labels(names: list[str], most: int = 36) -> list[str]:
    """Shorten long names to the parts that tell them apart."""
    labels = []
    for name in names:
        words, label = name.split(), name
        others = [other.split() for other in names if other != name] if len(name) > most else []
        shared = (
            i for i in range(len(words) - 1, 1, -1) if any(k[:i] == words[:i] for k in others)
        )
        if same := next(shared, 0):
            label = f"{words[0]} … {' '.join(words[same:])}"
        labels.append(short(label, most))
    return [f"{i}: {k}" if labels.count(k) > 1 else k for i, k in enumerate(labels, 1)]


def arguments(
    typed: dict[str, str], columns: dict[str, Array], scale: float
) -> tuple[dict[str, Any], dict[str, str]]:
    """Return the errors for `analyze`, and the Python for those that come from a column."""
    given: dict[str, Any] = {}
    written = {}
    for key, text in typed.items():
        times = float(f"{scale:.3g}") if key == "sigma_x" else 1
        if key in columns:
            given[key], written[key] = times * columns[key], f"{times} * " * (times != 1) + key
        elif text.strip() and key == "correlation":
            given[key] = _number("The correlation", text)
        elif text.strip():
            plain, percent = (float(f"{times * v:.12g}") for v in stated_error(key[-1], text))
            given[key] = f"{percent:.12g}%" if percent else plain
    return given, written


def code(
    path: Path,
    names: dict[str, str],
    where: dict[str, Any],
    given: dict[str, Any],
    written: dict[str, str],
) -> str:
    """Return Python that prints the same report."""
    imports, file = "analyze, read_columns", repr(path.as_posix())
    if path == data_file(path.name):
        imports, file = "analyze, data, read_columns", f"data.data_file({path.name!r})"
    rows = [f"{key}={value!r}" for key, value in where.items() if value is not None]
    options = [f"{key}={written.get(key) or repr(value)}" for key, value in given.items()]
    columns = ", ".join([file, *map(repr, names.values()), *rows])
    lines = (
        f"from linefit_lesson import {imports}",
        f"{', '.join(names)} = read_columns({columns})",
        f"print(analyze(x, y, {', '.join(options)}))",
    )
    return "\n".join(lines)


def answers(result: Analysis, *typed: str) -> str:
    """Return y at a typed x, and x from a typed y that has a typed error."""
    said: list[str] = []
    try:
        said.extend(_answers(result, *typed))
    except ValueError as error:
        said.append(f"No answer: {error}.")
    return "".join(f"<p>{escape(words)}</p>" for words in said)


def _answers(result: Analysis, at_x: str, from_y: str, its_error: str) -> Iterator[str]:
    def beyond(x: float) -> str:
        inside = result.readings.x.min() <= x <= result.readings.x.max()
        return "" if inside else " That is beyond your readings, where the line may not hold."

    if "curve" in result.failed and (at_x + from_y).strip():
        raise ValueError("the points follow a curve, so the line would mislead")
    if math.isinf(result.slope_stderr) and (at_x + from_y).strip():
        raise ValueError("the line has no safe limits")
    if at_x.strip():
        x = _number("x", at_x)
        height = plus_minus(*map(float, result.predict(x)))
        yield f"At x = {x:.12g}, the line has y = {height}.{beyond(x)}"
    if from_y.strip():
        y = _number("y", from_y)
        plain, percent = (
            stated_error("y", its_error) if its_error.strip() else (result.error_of(y), 0)
        )
        sigma = plain + percent / 100 * abs(y)
        x, stderr = map(float, result.invert(y, sigma))
        reading = f"A reading of y = {y:.12g} ± {sigma:.3g}"
        yield f"{reading} means x = {plus_minus(x, stderr)}.{beyond(x)}"


def _number(name: str, text: str) -> float:
    if not math.isfinite(value := typed_number(text)):
        raise ValueError(
            f"{name} must be one plain number, like 0.25 or 1250, not “{short(text)}”"
        )
    return value
