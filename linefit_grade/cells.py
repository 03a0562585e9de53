"""The cells of a notebook, read as leniently as a hand-in needs."""

import hashlib
import json
import re
from typing import Any, NamedTuple

PICTURE_TYPES = {"image/png", "image/jpeg", "image/gif", "image/webp"}
MOST_PRINTED = 2000  # characters of a cell's saved output that the marker is shown


class Cell(NamedTuple):
    """What grading needs of a cell."""

    kind: str  # "code" or "markdown"
    source: str
    pictures: dict[str, str]  # pasted or plotted, as data: addresses by name
    printed: str = ""
    role: str = ""  # nbgrader's grade_id
    pristine: bool = False  # just as it was handed out, by whichever release


def checksum(source: str, kind: str, role: dict[str, Any]) -> str:
    """Return the checksum that nbgrader puts in a cell when it is handed out."""
    grade, solution = bool(role.get("grade")), bool(role.get("solution"))
    locked = not solution and (grade or bool(role.get("locked")))
    points = float(role["points"]) if grade else ""
    text = f"{source}{kind}{grade}{solution}{locked}{role.get('grade_id')}{points}"
    return hashlib.md5(text.encode(errors="replace"), usedforsecurity=False).hexdigest()


def read_cells(content: bytes) -> list[Cell]:
    """Return a notebook's cells, or say that it is no notebook."""
    try:
        return [to_cell(raw) for raw in json.loads(content)["cells"]]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ValueError("this file is not a Jupyter notebook, or is cut short") from None


def to_cell(raw: dict[str, Any]) -> Cell:
    """Return what matters of a cell as the file has it."""
    source, kind = _text(raw.get("source")), raw["cell_type"]
    role = _table(_table(raw.get("metadata")).get("nbgrader"))
    outputs = raw.get("outputs") or []
    bundles = _table(raw.get("attachments")) | {
        f"output {i}": output.get("data") for i, output in enumerate(outputs)
    }
    pictures = {
        name: f"data:{mime};base64,{''.join(_text(data).split())}"
        for name, bundle in bundles.items()
        for mime, data in _table(bundle).items()
        if mime in PICTURE_TYPES
    }
    printed = (o.get("text") or _table(o.get("data")).get("text/plain") for o in outputs)
    # Format 1 shortened a link after it had taken the checksum.
    handed_out = source, re.sub(r"\]\((?=\d\d_)", "](../", source)
    sealed = "checksum" in role and isinstance(role.get("points", 0), int | float)
    return Cell(
        "code" if kind == "code" else "markdown",
        source,
        pictures,
        "\n".join(map(_text, printed)).strip()[:MOST_PRINTED],
        str(role.get("grade_id") or ""),
        sealed
        and role["checksum"] in [checksum(s, kind, {"points": 0} | role) for s in handed_out],
    )


def _text(lines: Any) -> str:
    return "".join(lines or "").replace("\r\n", "\n").encode(errors="replace").decode()


def _table(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
