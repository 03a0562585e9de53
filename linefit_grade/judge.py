"""Decide each part of a hand-in: full points, none, or one for the lecturer."""

import contextlib
import hashlib
import re
import threading
from typing import NamedTuple

from .cells import Cell, file_as_cells
from .hand_in import HandIn
from .master import Master, Part
from .student import Verdict
from .trial import Trial
from .work import Work

MOST_FILES = 20  # So many of a student's other files are put beside the notebook, and shown.
PLAIN_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_.-]{0,98}")


class Result(NamedTuple):
    """What the tool makes of a hand-in."""

    verdicts: dict[str, Verdict]
    answers: dict[str, list[Cell]]  # These are by part. What belongs to no part is under "".
    note: str = ""  # This is for the lecturer alone.
    timed_out: bool = False


def judge(hand_in: HandIn, master: Master, timeout: float, stop: threading.Event) -> Result:
    """Grade what can be graded. A part gets 0 only if it is surely blank or wrong."""
    files = {}
    beside = []
    for file in [hand_in.main, *hand_in.others[:MOST_FILES]]:
        with contextlib.suppress(ValueError):
            files[file.name] = file.read()
            if not file.is_exercise:
                beside += file_as_cells(file.name, files[file.name])

    work = hand_in.main.work
    if not isinstance(work, Work):
        unread = {part.name: Verdict(None, "", hand_in.digest) for part in master.parts}
        return Result(unread, {"": beside}, f"not graded: {work}")

    trial = Trial(work, master)
    importable = {
        name: content for name, content in files.items() if PLAIN_NAME.fullmatch(name)
    }
    trial.run(importable, timeout, stop)

    answers = {"": work.loose() + beside}
    verdicts = {}
    for part in master.parts:
        cells = answers[part.name] = work.answer(part)
        points, reason = _decide(part, cells, work, trial)
        if points == 0 and hand_in.others:  # The answer may be in one of those.
            points = None
        # With nothing under the question, the answer may be anywhere in the hand-in.
        fingerprint = _fingerprint(cells) if cells else _fingerprint_of_all(hand_in, work)
        verdicts[part.name] = Verdict(points, reason, fingerprint)
    note = "flag: this is the master, with its solutions" if work.is_master else ""
    timed_out = any(failure.kind == "Timeout" for failure in trial.failures.values())
    return Result(verdicts, answers, note, timed_out)


def require_tests_that_can_fail(master: Master, timeout: float) -> None:
    """Refuse a master that would give points for the blank notebook."""
    trial = Trial(Work(master.blank, master), master)
    trial.run({}, timeout, threading.Event())
    for part in master.parts:
        if part.points and not part.written and part.at not in trial.failures:
            raise ValueError(
                f"the master's test {part.name} passes on the blank notebook, so it would give "
                "everyone its points. Make it assert something of the answer"
            )


def _decide(
    part: Part, cells: list[Cell], work: Work, trial: Trial
) -> tuple[float | None, str]:
    """Return a part's points, or None for the lecturer to decide, and the reason."""
    if not part.written and part.at not in trial.failures:
        return part.points, ""
    if not cells:
        reason = f"No {'answer' if part.written else 'code'} was found under this question."
        return (0 if work.untouched(part) else None), reason
    if part.written:
        return None, ""

    for cell in cells:
        if cell.source in trial.failures:
            broken = trial.failures[cell.source]
            return None, f"A cell of this part did not run to its end. {broken}"
    failure = trial.failures[part.at]
    # Keep only the first line, because NumPy's assertions go on to print the expected value.
    reason = failure.message.strip().partition("\n")[0][:400]
    if failure.kind == "AssertionError" and any(cell.kind == "code" for cell in cells):
        return 0, reason or "The result is not the one that the test expects."
    if failure.kind == "NoAnswer":
        return None, reason
    return None, f"{failure.kind}: {reason}"


def _fingerprint(cells: list[Cell]) -> str:
    typed = ", ".join(cell.typed() for cell in cells)
    return hashlib.sha256(f"[{typed}]".encode()).hexdigest()


def _fingerprint_of_all(hand_in: HandIn, work: Work) -> str:
    attachments = [file.digest for file in hand_in.others if not file.is_exercise]
    return _fingerprint(work.own + [Cell("code", digest, {}) for digest in attachments])
