"""The CSV of grades, which the lecturer may type into at any time.

We remember the last that we wrote in each cell. Whatever differs from that is the lecturer's.
"""

import re
from collections import defaultdict
from pathlib import Path
from typing import Any

from .gradebook import Gradebook
from .master import Master
from .notes import notes
from .private import copy_aside
from .student import ADJUSTMENT, TOTAL, Mark, Student, to_number, to_points, written
from .table import AUTOMATIC, FILE, KEY, NOTE, STUDENT, Line, Table, as_text

SOURCE = "the CSV"
# A row is matched by the first of these that fits. The key survives a spoiled or changed name.
# It does not come first, in case a row was copied, or the other columns were sorted without it.
MATCH_BY = [(STUDENT, FILE), (KEY, FILE), (KEY,), (FILE,), (STUDENT,)]
FORMAT_1_NOTE = r"^written parts to mark: \d+|^not graded: [^;]*"


class Spreadsheet:
    """The CSV as it is now, with each student's line. Use it within one transaction."""

    def __init__(self, path: Path, master: Master, book: Gradebook) -> None:
        self._table = Table(path, master)
        self._master = master
        self._book = book
        self._students = book.students()
        # By row key: the cells as we last wrote them, and all the notes that we ever wrote.
        self._memory: dict[str, dict[str, Any]] = book.recall("rows", {})
        self._former = self._memory.keys() - {student.row_key for student in self._students}
        self._lines = self._match()
        # These are the columns that take marks, each with the least and the most that it takes.
        self._limits = {part.name: (0.0, part.points) for part in master.parts}
        self._limits[ADJUSTMENT] = (-master.total, master.total)
        self._limits[TOTAL] = (0.0, master.total)
        if self._table.lines and not (self._memory and self._table.had_keys):
            copy_aside(path)

    def take_marks(self) -> list[str]:
        """Put what was typed into the gradebook, and return a line for each change."""
        changes = []
        for student in self._students:
            if student.number in self._lines:
                changes += self._take_line(student, self._lines[student.number])
            if student.mark(TOTAL).points is not None and student.has_all_parts():
                before, after = student.mark(ADJUSTMENT).points, student.adjustment() or None
                self._book.adjust(student, student.adjustment(), "your total")
                if before != after:
                    changes.append(_change(student, ADJUSTMENT, before, after))
        self._book.remember("rows", self._memory)
        return changes

    def mistyped(self) -> dict[int, list[str]]:
        """Return, by student's number, a sentence for each cell that holds no mark.

        Call `write` first.
        """
        found = defaultdict(list)
        for student in self._students:
            for name in self._limits:
                why = self._refusal(student, name)
                if why:
                    found[student.number].append(
                        f"Not taken in: {student.name}, {name}: {why}."
                    )
        return found

    def strangers(self) -> list[str]:
        """Return a sentence for each row that matches nobody."""
        matched = {id(line) for line in self._lines.values()}
        return [
            f"Row {number} of the CSV, “{self._table.get(line, STUDENT)}”, matches no student. "
            "It is kept as it is."
            for number, line in enumerate(self._table.lines, 2)
            if id(line) not in matched and any(map(str.strip, line))
        ]

    def write(self) -> None:
        """Write every student's row. Call `take_marks` first."""
        self._drop_former_students()
        memory = {}
        for student in self._students:
            if student.number not in self._lines:
                self._lines[student.number] = self._table.add_line()
            memory[student.row_key] = self._write_line(student, self._lines[student.number])
        self._table.save()
        self._memory = memory
        self._book.remember("rows", memory)

    def _last(self, student: Student) -> dict[str, str]:
        """Return the cells that we last wrote for a student."""
        cells: dict[str, str] = self._memory.get(student.row_key, {}).get("cells", {})
        return cells

    def _match(self) -> dict[int, Line]:
        """Return the line of each student who has one, by the student's number."""
        matched: dict[int, Line] = {}
        free = list(self._table.lines)
        for names in MATCH_BY:
            waiting = defaultdict(list)
            for line in free:
                if _plain(KEY, self._table.get(line, KEY)) not in self._former:
                    cells = tuple(_plain(name, self._table.get(line, name)) for name in names)
                    waiting[cells].append(line)
            for student in self._students:
                ours = {STUDENT: student.name, FILE: student.file} | self._last(student)
                ours[KEY] = student.row_key
                lines = waiting[tuple(_plain(name, ours[name]) for name in names)]
                if lines and student.number not in matched:
                    matched[student.number] = lines.pop(0)
            taken = {id(line) for line in matched.values()}
            free = [line for line in free if id(line) not in taken]
        return matched

    def _is_typed(self, student: Student, name: str) -> bool:
        """Tell whether a cell holds something that we did not write."""
        text = self._table.get(self._lines[student.number], name)
        last = self._last(student).get(name, "")
        return bool(text) and not _same(text, last)

    def _refusal(self, student: Student, name: str) -> str:
        """Say why what was typed in a cell is no mark, if it is none."""
        text = self._table.get(self._lines[student.number], name)
        if self._is_typed(student, name):
            try:
                to_points(text, *self._limits[name])
            except ValueError as error:
                return str(error)
        return ""

    def _take_line(self, student: Student, line: Line) -> list[str]:
        is_new_to_us = STUDENT not in self._last(student)
        _, _, version = self._table.get(line, KEY).partition("-")
        is_for_other_answers = version not in ("", student.version())
        changes = []
        for name in self._limits:  # The total comes last, so that it has the last word.
            if not self._is_typed(student, name) or self._refusal(student, name):
                continue
            text = self._table.get(line, name)
            memory = self._memory.setdefault(student.row_key, {"cells": {}, "notes": []})
            memory["cells"][name] = text
            before, points = _points(student, name), to_points(text, *self._limits[name])
            if points == before or (name == ADJUSTMENT and not points and not before):
                continue
            if name == ADJUSTMENT:
                self._book.adjust(student, points, SOURCE)
            elif name == TOTAL:
                self._book.give(student, TOTAL, Mark(points, source=SOURCE))
            else:
                # Format 1 gave 0 for answers that it missed, so its 0 gets a second look.
                doubtful = is_for_other_answers or (is_new_to_us and points == 0)
                answer = "" if doubtful else student.verdicts[name].answer
                comment = student.mark(name).comment
                self._book.give(student, name, Mark(points, comment, answer, SOURCE))
            changes.append(_change(student, name, before, points))
        return changes

    def _write_line(self, student: Student, line: Line) -> dict[str, Any]:
        """Bring a line up to date, and return what to remember of it."""
        last = self._last(student)
        ours = self._cells(student)
        earlier_notes = self._memory.get(student.row_key, {}).get("notes", [])
        cells = dict(ours)

        # What the lecturer wrote stays, until we have something new to put there.
        for name in self._limits:
            unchanged = _same(ours[name], last.get(name, ""))
            if self._refusal(student, name) and (unchanged or name not in last):
                del cells[name]
        their_name = self._table.get(line, STUDENT)
        is_spoiled = "?" in their_name  # This is what another encoding makes of some letters.
        if their_name and not is_spoiled and last.get(STUDENT, ours[STUDENT]) == ours[STUDENT]:
            del cells[STUDENT]
        their_note = _without(self._table.get(line, NOTE), [*earlier_notes, ours[NOTE]])
        cells[NOTE] = "; ".join(words for words in (ours[NOTE], their_note) if words)

        for name, text in cells.items():
            self._table.put(line, name, text)
        return {"cells": ours, "notes": sorted({*earlier_notes, ours[NOTE]})}

    def _cells(self, student: Student) -> dict[str, str]:
        tested = [student.points(part.name) for part in self._master.parts if not part.written]
        decided = [points for points in tested if points is not None]
        cells = {name: self._table.number(_points(student, name)) for name in self._limits}
        cells[AUTOMATIC] = self._table.number(sum(decided) if decided else None)
        cells[STUDENT] = as_text(student.name)
        cells[FILE] = as_text(student.file)
        cells[NOTE] = as_text("; ".join(notes(student, self._master)))
        cells[KEY] = f"{student.row_key}-{student.version()}"
        return cells

    def _drop_former_students(self) -> None:
        """Take out the rows of those who have gone, unless the lecturer wrote in them."""
        kept = []
        for line in self._table.lines:
            row_key = _plain(KEY, self._table.get(line, KEY))
            if row_key in self._former:
                self._erase_our_cells(line, self._memory[row_key])
                theirs = [self._table.get(line, name) for name in (NOTE, *self._limits)]
                if not any(theirs + self._table.added_cells(line)):
                    continue
            kept.append(line)
        self._table.lines = kept

    def _erase_our_cells(self, line: Line, memory: dict[str, Any]) -> None:
        for name in FILE, AUTOMATIC, KEY:
            self._table.put(line, name, "")
        for name in self._limits:
            if _same(self._table.get(line, name), memory["cells"].get(name, "")):
                self._table.put(line, name, "")
        self._table.put(line, NOTE, _without(self._table.get(line, NOTE), memory["notes"]))


def _points(student: Student, name: str) -> float | None:
    """Return what belongs in one of the columns that take marks."""
    if name == TOTAL:
        return student.total()
    if name == ADJUSTMENT:
        return student.adjustment() or None
    return student.points(name)


def _change(student: Student, name: str, before: float | None, after: float | None) -> str:
    return f"{student.name}, {name}: {written(before)} → {written(after)}"


def _same(text: str, other: str) -> bool:
    """Compare two cells. A spreadsheet program writes a number in its own way."""
    return text == other or to_number(text) == to_number(other)


def _plain(name: str, text: str) -> str:
    """Return a cell as it is compared when rows are matched."""
    if name == KEY:
        return text.partition("-")[0].casefold()
    return text.removeprefix("'").strip()


def _without(note: str, ours: list[str]) -> str:
    """Return the lecturer's own words in a note."""
    longest_first = sorted(filter(None, ours), key=len, reverse=True)
    pattern = "|".join([*map(re.escape, longest_first), FORMAT_1_NOTE])
    return re.sub(pattern, "", note, count=1).strip("; ")
