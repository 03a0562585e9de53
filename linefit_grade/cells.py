"""The cells of a notebook, read as leniently as a hand-in needs."""

import base64
import contextlib
import hashlib
import json
import mimetypes
import re
from typing import Any, NamedTuple

PICTURE_TYPES = {"image/png", "image/jpeg", "image/gif", "image/webp"}
MOST_PRINTED = 2000  # The marker is shown this many characters of a cell's saved output.
LONGEST_TEXT = 20_000  # A text file of this many bytes is not shown.


class Cell(NamedTuple):
    """What grading needs of a cell."""

    kind: str  # "code" or "markdown"
    source: str
    pictures: dict[str, str]  # pasted or plotted, as data: addresses by name
    printed: str = ""
    role: str = ""  # nbgrader's grade_id
    pristine: bool = False  # It is just as it was handed out, by whichever release.

    def typed(self) -> str:
        """Return what a student put in, as opposed to what the code put out."""
        return repr((self.source, False if self.kind == "code" else self.pictures))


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


def file_as_cells(name: str, content: bytes) -> list[Cell]:
    """Return a notebook, a picture or a short text as cells. For any other file, none."""
    with contextlib.suppress(ValueError):
        return read_cells(content)
    mime = mimetypes.guess_type(name)[0] or ""
    if mime in PICTURE_TYPES:
        address = f"data:{mime};base64,{base64.b64encode(content).decode()}"
        return [Cell("markdown", "", {name: address})]
    if mime.startswith("text/") and len(content) < LONGEST_TEXT:
        return [Cell("code", content.decode(errors="replace"), {})]
    return []


def to_cell(raw: dict[str, Any]) -> Cell:
    """Return what matters of a cell as the file has it."""
    source = _text(raw.get("source"))
    role = _table(_table(raw.get("metadata")).get("nbgrader"))
    outputs = raw.get("outputs") or []
    return Cell(
        kind="code" if raw["cell_type"] == "code" else "markdown",
        source=source,
        pictures=_pictures(_table(raw.get("attachments")), outputs),
        printed=_printed(outputs),
        role=str(role.get("grade_id") or ""),
        pristine=_is_pristine(source, raw["cell_type"], role),
    )


def _pictures(attachments: dict[str, Any], outputs: list[Any]) -> dict[str, str]:
    plotted = {f"output {i}": output.get("data") for i, output in enumerate(outputs)}
    pictures = {}
    for name, bundle in (attachments | plotted).items():
        for mime, data in _table(bundle).items():
            if mime in PICTURE_TYPES:
                pictures[name] = f"data:{mime};base64,{''.join(_text(data).split())}"
    return pictures


def _printed(outputs: list[Any]) -> str:
    texts = [out.get("text") or _table(out.get("data")).get("text/plain") for out in outputs]
    return "\n".join(map(_text, texts)).strip()[:MOST_PRINTED]


def _is_pristine(source: str, kind: str, role: dict[str, Any]) -> bool:
    role = {"points": 0} | role
    if "checksum" not in role or not isinstance(role["points"], int | float):
        return False
    # Format 1 shortened a link after it had taken the checksum.
    with_long_link = re.sub(r"\]\((?=\d\d_)", "](../", source)
    return any(
        role["checksum"] == checksum(text, kind, role) for text in (source, with_long_link)
    )


def _text(lines: Any) -> str:
    return "".join(lines or "").replace("\r\n", "\n").encode(errors="replace").decode()


def _table(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
