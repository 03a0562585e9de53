"""What has been graded and marked so far. Each change is on the disk at once, or not at all."""

import json
import math
import sqlite3
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from .cells import Cell
from .download import HandIn
from .judge import Result, Verdict, listed
from .likeness import matches
from .master import Master, Part

TOTAL = "total"  # a lecturer may overrule the sum too, as for a late hand-in
TABLES = """
CREATE TABLE IF NOT EXISTS students (
    number INTEGER PRIMARY KEY, key TEXT UNIQUE, name TEXT, file TEXT, digest TEXT,
    timeout REAL, note TEXT, verdicts TEXT, matches TEXT DEFAULT '{}');
CREATE TABLE IF NOT EXISTS answers (number INTEGER PRIMARY KEY, cells TEXT);
CREATE TABLE IF NOT EXISTS marks (
    number INTEGER, part TEXT, points REAL, comment TEXT, answer TEXT, refused TEXT,
    PRIMARY KEY (number, part));
CREATE TABLE IF NOT EXISTS comments (part TEXT, comment TEXT, UNIQUE (part, comment));
CREATE TABLE IF NOT EXISTS rows (number INTEGER PRIMARY KEY, cells TEXT);
"""


class Mark(NamedTuple):
    """What the lecturer gave."""

    points: float | None = None
    comment: str = ""
    answer: str = ""  # the fingerprint of the answer that it was given to
    refused: str = ""  # what was typed into the CSV, if that is no mark


@dataclass
class Student:
    """One student's standing."""

    number: int
    key: str
    name: str
    file: str
    digest: str
    timeout: float | None  # the allowance that a cell ran out of, if one did
    note: str
    verdicts: dict[str, Verdict]
    matches: dict[str, list[str]]  # by part, whose answers this one matches
    marks: dict[str, Mark]

    def mark(self, part: str) -> Mark:
        return self.marks.get(part, Mark())

    def points(self, part: str) -> float | None:
        """Return the lecturer's points if there are any, or else the tool's."""
        mark = self.mark(part)
        if mark.points is not None or mark.refused:
            return mark.points
        if part != TOTAL:
            return self.verdicts[part].points
        parts = [self.points(name) for name in self.verdicts]
        return None if None in parts else round(sum(filter(None, parts)), 6)

    def outdated(self, part: str) -> bool:
        """Tell whether a mark was given before the answer was as it is now."""
        mark = self.mark(part)
        return mark.points is not None and mark.answer != self.verdicts[part].answer

    def awaits(self, part: str) -> bool:
        return self.points(part) is None or self.outdated(part)

    def flags(self) -> list[str]:
        """Return a sentence for each set of answers that match someone else's."""
        parts: dict[str, list[str]] = {}
        for part, others in self.matches.items():
            parts.setdefault(listed(others), []).append(part)
        return [f"flag: {', '.join(p)} like {others}" for others, p in parts.items()]


def to_points(text: str, most: float) -> float:
    """Return a typed mark, or refuse it."""
    try:
        points = float(text.replace(",", ".").replace("_", "?"))
    except ValueError:
        points = math.nan
    if not 0 <= points <= most:
        raise ValueError(f"“{text[:20]}” is not a mark from 0 to {most:g}")
    return points


class Gradebook:
    """An SQLite file beside the CSV."""

    def __init__(self, path: Path, master: Master) -> None:
        self.master, self._db = master, sqlite3.connect(path)
        self._db.executescript(TABLES)
        names = {part.name for part in master.parts}
        if any(set(student.verdicts) != names for student in self.students()):
            raise ValueError(f"{path} was graded with a master that has other parts")

    def students(self) -> list[Student]:
        """Return everyone, in the order of their names."""
        found = {}
        for *fields, verdicts, alike in self._db.execute("SELECT * FROM students"):
            parts = {part: Verdict(*v) for part, v in json.loads(verdicts).items()}
            found[fields[0]] = Student(*fields, parts, json.loads(alike), {})  # type: ignore[call-arg]
        for number, part, *mark in self._db.execute("SELECT * FROM marks"):
            found[number].marks[part] = Mark(*mark)
        return sorted(found.values(), key=lambda student: student.name.casefold())

    def answers(self, number: int) -> dict[str, list[Cell]]:
        """Return a student's cells, by part."""
        (text,) = self._db.execute(
            "SELECT cells FROM answers WHERE number=?", [number]
        ).fetchone()
        return {part: [Cell(*c) for c in cells] for part, cells in json.loads(text).items()}

    def record(self, hand_in: HandIn, digest: str, result: Result, timeout: float) -> Student:
        """Keep what the tool found. The lecturer's marks stay as they are."""
        taken = {name.casefold() for (name,) in self._db.execute("SELECT name FROM students")}
        name = hand_in.name
        while name.casefold() in taken:  # a namesake, told apart by the site's number
            name = f"{name} ({hand_in.key.rpartition('_')[2]})"
        allowance = timeout if result.timed_out else None
        news = hand_in.main.path, digest, allowance, result.note, json.dumps(result.verdicts)
        with self._db:
            (number,) = self._db.execute(
                """INSERT INTO students (key, name, file, digest, timeout, note, verdicts)
                VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (key)
                DO UPDATE SET (file, digest, timeout, note, verdicts) = (?, ?, ?, ?, ?)
                RETURNING number""",
                [hand_in.key, name, *news, *news],
            ).fetchone()
            cells = json.dumps(result.answers)
            self._db.execute("REPLACE INTO answers VALUES (?, ?)", [number, cells])
        return next(student for student in self.students() if student.number == number)

    def compare(self) -> None:
        """Look again for written answers that match."""
        names = {0: "the master"} | {s.number: s.name for s in self.students()}
        found = matches({n: self.answers(n) for n in names if n}, self.master)
        with self._db:
            for number, parts in found.items():
                alike = json.dumps({part: [names[n] for n in ns] for part, ns in parts.items()})
                self._db.execute(
                    "UPDATE students SET matches=? WHERE number=?", [alike, number]
                )

    def give(self, student: Student, part: str, mark: Mark) -> None:
        """Keep a mark of the lecturer's."""
        with self._db:
            row = [student.number, part, *mark]
            self._db.execute("REPLACE INTO marks VALUES (?, ?, ?, ?, ?, ?)", row)
            if mark.comment:
                self._db.execute(
                    "INSERT OR IGNORE INTO comments VALUES (?, ?)", [part, mark.comment]
                )
        student.marks[part] = mark

    def comments(self, part: Part) -> list[str]:
        """Return the comments on a part so far, in the order of their first use."""
        query = "SELECT comment FROM comments WHERE part=? ORDER BY rowid"
        return [comment for (comment,) in self._db.execute(query, [part.name])]

    def rows(self) -> dict[int, dict[str, Any]]:
        """Return what we last knew of each student's row of the CSV."""
        return {n: json.loads(cells) for n, cells in self._db.execute("SELECT * FROM rows")}

    def remember(self, rows: dict[int, dict[str, Any]]) -> None:
        with self._db:
            pairs = [(number, json.dumps(row)) for number, row in rows.items()]
            self._db.executemany("REPLACE INTO rows VALUES (?, ?)", pairs)
