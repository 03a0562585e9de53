"""One student's standing: the tool's verdicts, the lecturer's marks, and their total."""

import hashlib
import math
from dataclasses import dataclass, field
from typing import NamedTuple

ADJUSTMENT = "adjustment"
# A typed total is held under this name until every part is marked. Then it is an adjustment.
TOTAL = "total"


class Verdict(NamedTuple):
    """What the tool makes of one part."""

    points: float | None  # None awaits the lecturer.
    reason: str  # The student reads this, if points are lost.
    answer: str = ""  # This fingerprint of the answer tells if it changes after marking.


class Mark(NamedTuple):
    """What the lecturer gave. With no points, it withdraws any earlier ones."""

    points: float | None = None
    comment: str = ""
    answer: str = ""  # The fingerprint of the answer that it was given to.
    source: str = ""  # Where it was given, in words.
    work: str = ""  # The digest of the file that it was given to, and that it follows.
    time: str = ""


@dataclass
class Student:
    """A row of the gradebook. `history` holds every mark that was ever given, by part."""

    number: int
    key: str  # This comes from the files' names, and changes with them.
    row_key: str  # This finds the student's row in the CSV, and never changes.
    name: str
    named_by_lecturer: bool = False
    by_site: bool = False
    removed: bool = False
    has_files: bool = False
    is_question: bool = False  # There are several worked notebooks, and none is picked.
    pick: list[str] = field(default_factory=list)  # See `HandIn`.
    file: str = ""  # The path of the graded file.
    work: str = ""  # The digest of that file.
    graded: str = ""  # The digests of the master and of the hand-in, when it was graded.
    timeout: float | None = None  # The allowance that a cell ran out of, if one did.
    others: list[str] = field(default_factory=list)  # These files may hold answers too.
    note: str = ""
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    matches: dict[str, str] = field(default_factory=dict)  # Whose answers match, by part.
    history: dict[str, list[Mark]] = field(default_factory=dict)

    def mark(self, part: str) -> Mark:
        """Return the latest mark for the graded file, or else the latest for any other."""
        marks = self.history.get(part, [Mark()])
        for_this_file = [mark for mark in marks if mark.work == self.work]
        return (for_this_file or marks)[-1]

    def has_marks(self) -> bool:
        marks = [self.mark(part) for part in self.history]
        return any(mark.points is not None or mark.comment for mark in marks)

    def is_listed(self) -> bool:
        """Tell whether the student has a row: that takes a file, or a lecturer's mark."""
        if not self.verdicts:
            return False
        return self.has_files or (self.has_marks() and not self.removed)

    def points(self, part: str) -> float | None:
        """Return the lecturer's points for a part if there are any, or else the tool's."""
        given = self.mark(part).points
        return self.verdicts[part].points if given is None else given

    def sum_of_parts(self) -> float:
        return round(sum(self.points(part) or 0 for part in self.verdicts), 6)

    def has_all_parts(self) -> bool:
        return not self.is_question and None not in map(self.points, self.verdicts)

    def adjustment(self) -> float:
        typed_total = self.mark(TOTAL).points
        if typed_total is None:
            return self.mark(ADJUSTMENT).points or 0
        return round(typed_total - self.sum_of_parts(), 6)

    def total(self) -> float | None:
        """Return the parts plus the adjustment, or None if it is too early to say."""
        is_typed = self.mark(TOTAL).points is not None
        if self.is_question or not (is_typed or self.has_all_parts()):
            return None
        return round(self.sum_of_parts() + self.adjustment(), 6)

    def is_outdated(self, part: str) -> bool:
        """Tell whether a mark was given before the answer was as it is now."""
        mark = self.mark(part)
        return mark.points is not None and mark.answer != self.verdicts[part].answer

    def awaits(self, part: str) -> bool:
        return self.points(part) is None or self.is_outdated(part)

    def is_fully_marked(self) -> bool:
        return self.total() is not None and not any(map(self.is_outdated, self.verdicts))

    def version(self) -> str:
        """Return a few characters that change when any answer does."""
        answers = " ".join(verdict.answer for verdict in self.verdicts.values())
        return hashlib.sha256(answers.encode()).hexdigest()[:4]


def to_points(text: str, least: float, most: float) -> float:
    """Return a typed mark, or refuse it."""
    points = to_number(text)
    if not least <= points <= most:
        raise ValueError(f"“{text[:20]}” is not a mark from {least:g} to {most:g}")
    return points + 0.0  # This turns −0 into 0.


def to_number(text: str) -> float:
    """Return a number that has a decimal point or a decimal comma, or else nan."""
    if "_" in text:  # Python would read 1_5 as 15.
        return math.nan
    try:
        return float(text.replace(",", ".").replace("−", "-"))
    except ValueError:
        return math.nan


def written(points: float | None) -> str:
    return "none" if points is None else f"{points:g}"
