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
LONGEST_TEXT = 20_000  # bytes of a text file that is shown to the marker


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
    others, beside = listed([entry.name for entry in hand_in.others]), _readable(files)
    notes = [f"also handed in: {others}"] if others else []
    if not isinstance(work, Work):
        unread = dict.fromkeys(
            (p.name for p in master.parts), Verdict(None, "", hand_in.digest())
        )
        return Result(unread, {"": beside}, "; ".join([f"not graded: {work}", *notes]))

    answers = {part.name: work.answer(part) for part in master.parts}
    answers[""] = work.loose() + beside
    trial = Trial(work, master)
    trial.run(_safe_to_write(files), timeout, stop)
    verdicts = {}
    for part in master.parts:
        cells = answers[part.name]
        points, reason = (None, "") if part.written else _tested(part, cells, trial)
        if not cells and not points:
            points = 0 if work.untouched(part) else None
            reason = f"No {'answer' if part.written else 'code'} was found under this question."
        if points == 0 and others:  # the answer may be in one of those
            points = None
        verdicts[part.name] = Verdict(points, reason, _fingerprint(cells or work.own + beside))
    notes += ["flag: this is the master, with its solutions"] * work.is_master
    timed_out = any(failure.kind == "Timeout" for failure in trial.failures.values())
    return Result(verdicts, answers, "; ".join(notes), timed_out)


def _fingerprint(cells: list[Cell]) -> str:
    typed = [(cell.source, cell.kind != "code" and cell.pictures) for cell in cells]
    return hashlib.sha256(repr(typed).encode()).hexdigest()


def _tested(part: Part, cells: list[Cell], trial: Trial) -> tuple[float | None, str]:
    failure = trial.failures.get(part.at)
    if failure is None:
        return part.points, ""
    for cell in cells:
        if broken := trial.failures.get(cell.source):
            return None, f"A cell of this part did not run to its end. {broken}"
    # Only the first line: NumPy's assertions go on to print the expected value.
    reason = failure.message.strip().partition("\n")[0][:400]
    if failure.kind == "AssertionError" and any(cell.kind == "code" for cell in cells):
        return 0, reason or "The result is not the one that the test expects."
    return None, reason if failure.kind == "NoAnswer" else f"{failure.kind}: {reason}"


def _readable(files: dict[str, bytes]) -> list[Cell]:
    """Return the pictures and the plain texts among the files, as cells."""
    cells = []
    for name, content in files.items():
        mime = mimetypes.guess_type(name)[0] or ""
        if mime in PICTURE_TYPES:
            address = f"data:{mime};base64,{base64.b64encode(content).decode()}"
            cells.append(Cell("markdown", "", {name: address}))
        elif mime.startswith("text/") and len(content) < LONGEST_TEXT:
            cells.append(Cell("code", content.decode(errors="replace"), {}))
    return cells


def _safe_to_write(files: dict[str, bytes]) -> dict[str, bytes]:
    """Return the files that a notebook may import or open by a plain name."""
    plain = (name for name in files if name.replace(".", "_").replace("-", "_").isidentifier())
    return {name: files[name] for name in plain if name.isascii() and len(name) < 100}


def listed(names: list[str]) -> str:
    """Name a few, and count the rest."""
    return ", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else "")
