"""The CSV of grades, which the lecturer may type into at any time."""

import csv
import io
import re
from collections import Counter
from pathlib import Path

from bs4 import UnicodeDammit

from linefit_lesson.files import write_whole

from .gradebook import TOTAL, Gradebook, Mark, Student, to_points
from .judge import Verdict
from .master import Master

Row = dict[str, str]
AUTOMATIC = "automatic total"
EARLIER = "earlier"  # all that the tool has ever put in each cell of a row
FORMAT_1_NOTE = r"^written parts to mark: \d+|^not graded: [^;]*"


def as_text(words: str) -> str:
    """Keep a spreadsheet from taking words for a formula or a number."""
    return words if not words or words[:1].isalpha() else f"'{words}"


def original(path: Path) -> Path:
    """Return where a CSV that this gradebook did not write is copied before it is changed."""
    return path.with_stem(f"{path.stem}-original")


class Spreadsheet:
    """The CSV as it is now. Rows and columns that are not ours are carried along."""

    def __init__(self, path: Path, master: Master) -> None:
        self._path, self._master = path, master
        self._total = f"{TOTAL} (of {master.total:g})"
        self._limits = {part.column: (part.name, part.points) for part in master.parts}
        ours = ["student", "file", *self._limits, AUTOMATIC, "note"]
        self._limits[self._total] = TOTAL, master.total
        self._content = path.read_bytes() if path.exists() else b""
        decoded = UnicodeDammit(
            self._content or b"\n", user_encodings=["utf-8", "windows-1252"]
        )
        text = (decoded.unicode_markup or "").lstrip()
        # A spreadsheet program saves with the separator of its own country.
        self._separator = max(",;\t", key=text.partition("\n")[0].count)
        lines = list(csv.reader(io.StringIO(text, newline=""), delimiter=self._separator))
        header, *lines = lines or [ours]
        # The master may have been given other points since.
        renamed = {f"{part} (of": column for column, (part, _) in self._limits.items()}
        header = [renamed.get(column.rpartition(" ")[0], column) for column in header]
        if missing := [column for column in ours if column not in header]:
            raise ValueError(
                f"{path} may hold your marks, but has no column “{missing[0]}”. "
                "Give the --master that it was made with, or name another --output"
            )
        header += [""] * (max(map(len, lines), default=0) - len(header))
        self._header = header + [self._total] * (self._total not in header)
        self._lines = [line + [""] * (len(self._header) - len(line)) for line in lines]
        self._at = {column: self._header.index(column) for column in [*ours, self._total]}

    def take_marks(self, book: Gradebook) -> None:
        """Put what was typed into the gradebook.

        An emptied cell takes no mark away, as it may only be an older copy saved again.
        """
        known = book.rows()
        if self._lines and not known and not original(self._path).exists():
            write_whole(original(self._path), self._content)
        for student, line in self._pair(book):
            before = known.setdefault(student.number, {})
            for column, (part, most) in self._limits.items():
                typed = line[self._at[column]].strip()
                if _same(typed, before.get(column)) or not (
                    typed or student.mark(part).refused
                ):
                    continue
                adopted = "file" not in before  # from a CSV that this gradebook did not write
                # Points that the tool once gave may only be an older copy, saved again.
                stale = any(
                    _same(typed, old) for old in before.get(EARLIER, {}).get(column, [])
                )
                if not (stale and part == TOTAL):
                    book.give(
                        student, part, _typed_mark(student, part, typed, most, adopted, stale)
                    )
                before[column] = typed
        book.remember({number: row for number, row in known.items() if row})

    def write(self, book: Gradebook) -> None:
        """Write every student's row. Call `take_marks` first."""
        known, rows = book.rows(), {}
        names = Counter(line[self._at["student"]] for line in self._lines)
        for student, line in self._pair(book):
            before = known.get(student.number, {})
            row, earlier = self._row(student), before.get(EARLIER, {})
            name, theirs = line[self._at["student"]], line[self._at["note"]]
            notes = sorted(map(re.escape, earlier.get("note", [])), key=len, reverse=True)
            theirs = re.sub("|".join([*notes, FORMAT_1_NOTE]), "", theirs, count=1).strip("; ")
            cells = row | {
                "student": name if name and names[name] == 1 else row["student"],
                "note": "; ".join(filter(None, [row["note"], theirs])),
            }
            for column, text in cells.items():
                line[self._at[column]] = text
            ours = [
                c for c, (part, _) in self._limits.items() if student.mark(part).points is None
            ]
            for column in (c for c in [*ours, "note"] if row[c]):
                earlier[column] = sorted({*earlier.get(column, []), row[column]})
            rows[student.number] = {**row, EARLIER: earlier}
        file = io.StringIO()
        table = csv.writer(file, delimiter=self._separator, quoting=csv.QUOTE_ALL)
        table.writerows([self._header, *self._lines])
        # The byte-order mark makes Excel read accents correctly.
        if (content := file.getvalue().encode("utf-8-sig")) != self._content:
            write_whole(self._path, content)
        book.remember(rows)

    def _pair(self, book: Gradebook) -> list[tuple[Student, list[str]]]:
        """Find each student's line, by file or else by name, and add any that are missing."""
        students, known = book.students(), book.rows()
        free, found = list(self._lines), {}
        for column in "file", "student":
            for student in (s for s in students if s.number not in found):
                ours = as_text(student.file if column == "file" else student.name)
                names = {ours, known.get(student.number, {}).get(column, ours)}
                names |= {name.removeprefix("'") for name in names}
                at = next((i for i, k in enumerate(free) if k[self._at[column]] in names), None)
                if at is not None:
                    found[student.number] = free.pop(at)
        for student in (s for s in students if s.number not in found):
            self._lines.append(line := [""] * len(self._header))
            line[self._at["file"]] = as_text(student.file)
            found[student.number] = line
        return [(student, found[student.number]) for student in students]

    def _row(self, student: Student) -> Row:
        parts = self._master.parts
        points = {column: student.points(part) for column, (part, _) in self._limits.items()}
        tested = [
            p for part in parts if not part.written and (p := points[part.column]) is not None
        ]
        points[AUTOMATIC] = sum(tested) if tested else None
        mark = "," if self._separator == ";" else "."
        row = {k: "" if p is None else f"{p:g}".replace(".", mark) for k, p in points.items()}
        for column, (part, _) in self._limits.items():
            row[column] = student.mark(part).refused or row[column]
        names = {
            "student": student.name,
            "file": student.file,
            "note": note(student, self._master),
        }
        return row | {column: as_text(words) for column, words in names.items()}


def _typed_mark(
    student: Student, part: str, typed: str, most: float, adopted: bool, stale: bool
) -> Mark:
    """Return the mark that a changed cell stands for."""
    old, verdict = student.mark(part), student.verdicts.get(part, Verdict(None, ""))
    try:
        points = to_points(typed, most)
    except ValueError:
        return Mark(comment=old.comment, refused=typed)
    if points == student.points(part) and (part == TOTAL or not adopted):
        return old
    # Format 1 gave 0 for answers that it missed, so such a 0 gets a second look.
    doubtful = stale or (adopted and points == 0 and verdict.points != 0)
    return Mark(points, old.comment, "" if doubtful else verdict.answer)


def refusals(student: Student, master: Master) -> list[str]:
    """Return a few words on each cell of a student's row that holds no mark."""
    limits = {part.name: part.points for part in master.parts} | {TOTAL: master.total}
    return [
        f"in {part}, “{mark.refused[:20]}” is not a mark from 0 to {limits[part]:g}"
        for part, mark in student.marks.items()
        if mark.refused
    ]


def note(student: Student, master: Master) -> str:
    """Return what the lecturer should know of a student."""
    open_parts = [part for part in master.parts if student.points(part.name) is None]
    written = sum(part.written for part in open_parts)
    unsure = ", ".join(part.name for part in open_parts if not part.written)
    outdated = ", ".join(part.name for part in master.parts if student.outdated(part.name))
    read = not student.note.startswith("not graded")
    notes = [
        read and written and f"written parts to mark: {written}",
        read and unsure and f"for you to decide: {unsure}",
        outdated and f"look again at: {outdated}",
        *refusals(student, master),
        student.note,
        *student.flags(),
    ]
    return "; ".join(str(words) for words in notes if words)


def _same(typed: str, known: str | None) -> bool:
    """Compare as numbers: a spreadsheet program writes them in its own way."""
    try:
        return float(typed.replace(",", ".")) == float((known or "").replace(",", "."))
    except ValueError:
        return typed == known
