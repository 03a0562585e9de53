"""What has been graded and marked so far. Each change is on the disk whole, or not at all.

No mark is ever changed or deleted: a new one is added after it.
"""

import contextlib
import dataclasses
import json
import secrets
import sqlite3
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from .cells import Cell
from .owners import Owner
from .student import ADJUSTMENT, TOTAL, Mark, Student, Verdict

FORMAT = 3
TABLES = [
    "students (number INTEGER PRIMARY KEY, fields TEXT)",
    "answers (number INTEGER PRIMARY KEY, cells TEXT)",
    "marks (student INTEGER, part TEXT, points REAL, comment, answer, source, work, time)",
    "comments (part TEXT, comment TEXT, UNIQUE (part, comment))",
    "files (path TEXT PRIMARY KEY, digest TEXT, key TEXT, use TEXT)",
    "choices (path TEXT PRIMARY KEY, digest TEXT, key TEXT, name TEXT)",
    "memory (name TEXT PRIMARY KEY, value TEXT)",
]
# With no digits and no vowels, a spreadsheet cannot take a key for a number, a date or a word.
KEY_LETTERS = "bcdfghjkmnpqrstvwxz"


class Listed(NamedTuple):
    """A file of the download, as it was last seen. An unused one has no key."""

    path: str
    digest: str
    key: str | None
    use: str


class Choice(NamedTuple):
    """Whose the lecturer says that a file is. An unused one has no key."""

    path: str
    digest: str
    key: str | None
    name: str = ""


class Gradebook:
    """An SQLite file beside the CSV. Several runs may have it open at once."""

    def __init__(self, path: Path) -> None:
        self.db = sqlite3.connect(path, isolation_level=None, timeout=60)

    @contextlib.contextmanager
    def transaction(self) -> Iterator[None]:
        """Make all the changes within or none, while any other run waits."""
        if self.db.in_transaction:
            yield
            return
        self.db.execute("BEGIN IMMEDIATE")
        with self.db:
            yield

    def create_tables(self) -> None:
        for table in TABLES:
            self.db.execute(f"CREATE TABLE IF NOT EXISTS {table}")
        self.db.execute("CREATE INDEX IF NOT EXISTS by_student ON marks (student)")
        self.db.execute(f"PRAGMA user_version = {FORMAT}")

    def everyone(self) -> list[Student]:
        """Return all who were ever seen, even those who have no row now."""
        students = {}
        for number, text in self.db.execute("SELECT number, fields FROM students"):
            fields = json.loads(text)
            verdicts = {
                part: Verdict(*values) for part, values in fields.pop("verdicts").items()
            }
            students[number] = Student(number, verdicts=verdicts, **fields)
        for number, part, *values in self.db.execute("SELECT * FROM marks ORDER BY rowid"):
            students[number].history.setdefault(part, []).append(Mark(*values))
        return list(students.values())

    def students(self) -> list[Student]:
        """Return those who have a row, in the order of their names."""
        listed = [student for student in self.everyone() if student.is_listed()]
        return sorted(listed, key=lambda student: student.name.casefold())

    def add(self, owner: Owner, number: int | None = None) -> Student:
        row_key = "".join(secrets.choice(KEY_LETTERS) for _ in range(10))
        student = Student(0, owner.key, row_key, owner.name, by_site=owner.by_site)
        fields = dataclasses.asdict(student)
        del fields["number"], fields["history"]
        query = "INSERT INTO students VALUES (?, ?) RETURNING number"
        (student.number,) = self.db.execute(query, [number, json.dumps(fields)]).fetchone()
        return student

    def change(self, student: Student, **changes: Any) -> None:
        """Change some of a student's fields, and leave the rest as any other run has them."""
        changes = {name: new for name, new in changes.items() if getattr(student, name) != new}
        if not changes:
            return
        with self.transaction():
            query = "SELECT fields FROM students WHERE number=?"
            (text,) = self.db.execute(query, [student.number]).fetchone()
            text = json.dumps(json.loads(text) | changes)
            self.db.execute(
                "UPDATE students SET fields=? WHERE number=?", [text, student.number]
            )
        vars(student).update(changes)

    def answers(self, student: Student) -> dict[str, list[Cell]]:
        """Return a student's cells, by part."""
        query = "SELECT cells FROM answers WHERE number=?"
        (text,) = self.db.execute(query, [student.number]).fetchone()
        return {
            part: [Cell(*values) for values in cells]
            for part, cells in json.loads(text).items()
        }

    def keep_answers(self, student: Student, answers: dict[str, list[Cell]]) -> None:
        self.db.execute(
            "REPLACE INTO answers VALUES (?, ?)", [student.number, json.dumps(answers)]
        )

    def give(self, student: Student, part: str, mark: Mark) -> None:
        """Add a mark of the lecturer's, for the file that is now graded."""
        mark = mark._replace(work=student.work, time=time.strftime("%Y-%m-%d %H:%M"))
        with self.transaction():
            row = [student.number, part, *mark]
            self.db.execute("INSERT INTO marks VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
            if mark.comment:
                row = [part, mark.comment]
                self.db.execute("INSERT OR IGNORE INTO comments VALUES (?, ?)", row)
        student.history.setdefault(part, []).append(mark)

    def adjust(self, student: Student, points: float, source: str) -> None:
        """Set the adjustment, in place of any typed total. Zero withdraws it."""
        with self.transaction():
            if student.mark(TOTAL).points is not None:
                self.give(student, TOTAL, Mark(source=source))
            if (points or None) != student.mark(ADJUSTMENT).points:
                self.give(student, ADJUSTMENT, Mark(points or None, source=source))

    def move_marks(self, student: Student, work: str, to: Student, as_work: str) -> None:
        """Give a student's marks for one file to another student, or to another file."""
        query = "UPDATE marks SET student=?, work=? WHERE student=? AND work=?"
        self.db.execute(query, [to.number, as_work, student.number, work])

    def comments(self, part: str) -> list[str]:
        """Return the comments on a part so far, in the order of their first use."""
        query = "SELECT comment FROM comments WHERE part=? ORDER BY rowid"
        return [comment for (comment,) in self.db.execute(query, [part])]

    def files(self) -> list[Listed]:
        return [Listed(*row) for row in self.db.execute("SELECT * FROM files ORDER BY rowid")]

    def keep_files(self, files: Iterable[Listed]) -> None:
        self.db.execute("DELETE FROM files")
        self.db.executemany("INSERT INTO files VALUES (?, ?, ?, ?)", files)

    def choices(self) -> list[Choice]:
        return [Choice(*row) for row in self.db.execute("SELECT * FROM choices ORDER BY rowid")]

    def choose(self, choices: Iterable[Choice]) -> None:
        self.db.executemany("REPLACE INTO choices VALUES (?, ?, ?, ?)", choices)

    def recall(self, name: str, default: Any) -> Any:
        row = self.db.execute("SELECT value FROM memory WHERE name=?", [name]).fetchone()
        return json.loads(row[0]) if row else default

    def remember(self, name: str, value: Any) -> None:
        if value != self.recall(name, None):
            self.db.execute("REPLACE INTO memory VALUES (?, ?)", [name, json.dumps(value)])
