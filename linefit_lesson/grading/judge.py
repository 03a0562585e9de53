"""Decide each part of a hand-in: full points, none, or one for the lecturer."""

import base64
import contextlib
import hashlib
import mimetypes
import threading
from typing import NamedTuple

from .cells import PICTURE_TYPES, Cell
from .download import HandIn
from .master import Master, Part
from .trial import Trial
from .work import Work

MOST_FILES = 20  # of a student's other files, that are put beside the notebook or shown


class Verdict(NamedTuple):
    """What the tool makes of one part."""

    points: float | None  # None awaits the lecturer
    reason: str  # for the student to read, if points are lost
    answer: str = ""  # a fingerprint of the cells, to tell if they change after marking


class Result(NamedTuple):
    """What the tool makes of a hand-in."""

    verdicts: dict[str, Verdict]
    answers: dict[str, list[Cell]]  # by part; under "" is what belongs to no part
    note: str  # for the lecturer alone
    timed_out: bool = False


def judge(hand_in: HandIn, master: Master, timeout: float, stop: threading.Event) -> Result:
    """Grade what can be graded. A part gets 0 only if it is surely blank or wrong."""
    work, files = hand_in.main.work, {}
    for entry in [hand_in.main, *hand_in.others[:MOST_FILES]]:
        with contextlib.suppress(ValueError):
            files[entry.name] = entry.read()
    notes = [f"also handed in: {listed([e.name for e in hand_in.others])}"] * bool(
        hand_in.others
    )
    if not isinstance(work, Work):
        unread = {part.name: Verdict(None, "") for part in master.parts}
        return Result(
            unread, {"": _pictures(files)}, "; ".join([f"not graded: {work}", *notes])
        )

    answers = {part.name: work.answer(part) for part in master.parts}
    strays = answers[""] = work.strays() + _pictures(files)
    trial = Trial(work, master)
    trial.run(_safe_to_write(files), timeout, stop)
    verdicts = {}
    for part in master.parts:
        cells = answers[part.name]
        points, reason = (
            _written(cells, strays) if part.written else _tested(part, cells, trial)
        )
        if points == 0 and hand_in.others:  # the answer may be in one of those
            points = None
        seen = repr(
            [cell.source for cell in cells] + [c.pictures for c in cells if c.kind != "code"]
        )
        verdicts[part.name] = Verdict(points, reason, hashlib.sha256(seen.encode()).hexdigest())
    notes += ["flag: this is the master, with its solutions"] * work.is_master
    timed_out = any(failure.kind == "Timeout" for failure in trial.failures.values())
    return Result(verdicts, answers, "; ".join(notes), timed_out)


def _written(cells: list[Cell], strays: list[Cell]) -> tuple[float | None, str]:
    if cells:
        return None, ""
    return None if strays else 0, "No answer was found under this question."


def _tested(part: Part, cells: list[Cell], trial: Trial) -> tuple[float | None, str]:
    failure = trial.failures.get(part.at)
    if failure is None:
        return part.points, ""
    for cell in cells:
        if broken := trial.failures.get(cell.source):
            return None, f"A cell of this part did not run to its end. {broken}"
    if failure.kind == "AssertionError" and cells:
        return 0, failure.message[:400] or "The result is not the one that the test expects."
    if not cells and failure.kind not in ("Timeout", "Crash"):
        return 0, "No code was found for this part."
    return None, failure.message[:400] if failure.kind == "NoAnswer" else str(failure)


def _pictures(files: dict[str, bytes]) -> list[Cell]:
    """Return the picture files, as if each had been pasted into a cell."""
    return [
        Cell("markdown", "", {name: f"data:{mime};base64,{base64.b64encode(content).decode()}"})
        for name, content in files.items()
        if (mime := mimetypes.guess_type(name)[0]) in PICTURE_TYPES
    ]


def _safe_to_write(files: dict[str, bytes]) -> dict[str, bytes]:
    """Return the files that a notebook may import or open by a plain name."""
    plain = (name for name in files if name.replace(".", "_").replace("-", "_").isidentifier())
    return {name: files[name] for name in plain if name.isascii() and len(name) < 100}


def listed(names: list[str]) -> str:
    """Name a few, and count the rest."""
    return ", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else "")
