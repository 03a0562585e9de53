"""What the lecturer should know of a student, in a few words."""

from collections.abc import Sequence

from .master import Master
from .student import TOTAL, Student


def notes(student: Student, master: Master) -> list[str]:
    """Return what is left to do, and then what to be aware of."""
    return [*_to_do(student, master), *about_the_files(student), *flags(student)]


def _to_do(student: Student, master: Master) -> list[str]:
    unmarked = [part for part in master.parts if student.points(part.name) is None]
    written = [part for part in unmarked if part.written]
    undecided = [part.name for part in unmarked if not part.written]
    outdated = [part.name for part in master.parts if student.is_outdated(part.name)]
    typed_total = student.mark(TOTAL).points

    found = []
    if not student.note.startswith("not graded"):
        if written:
            found.append(f"written parts to mark: {len(written)}")
        if undecided:
            found.append(f"for you to decide: {', '.join(undecided)}")
    if outdated:
        found.append(f"look again at: {', '.join(outdated)}")
    if typed_total is not None:
        found.append(f"total set by you: {typed_total:g}")
    return found


def about_the_files(student: Student) -> list[str]:
    found = []
    if student.is_question:
        found.append("open question: which notebook is to be graded?")
    if not student.has_files:
        found.append("no file in the download")
    if student.note:
        found.append(student.note)
    if student.others:
        found.append(f"also handed in: {a_few(student.others)}")
    return found


def flags(student: Student) -> list[str]:
    """Return a phrase for each set of answers that match someone else's."""
    parts_like: dict[str, list[str]] = {}
    for part, others in student.matches.items():
        parts_like.setdefault(others, []).append(part)
    return [f"flag: {', '.join(parts)} like {others}" for others, parts in parts_like.items()]


def a_few(names: Sequence[str], most: int = 3) -> str:
    """Name the first few, and count the rest."""
    first = ", ".join(names[:most])
    return f"{first} and {len(names) - most} more" if len(names) > most else first
