"""Open a gradebook, and bring one of format 2 up to date."""

import json
import re
from pathlib import Path

from .failure import without_paths
from .gradebook import FORMAT, Choice, Gradebook
from .owners import Owner
from .private import copy_aside, make_private
from .student import Mark, Student, Verdict

DIGEST_LENGTH = 64


def open_gradebook(path: Path) -> Gradebook:
    """Return the gradebook at this path, which is made if there is none."""
    if not path.exists():
        path.touch(mode=0o600)
    make_private(path)
    book = Gradebook(path)
    with book.transaction():
        (version,) = book.db.execute("PRAGMA user_version").fetchone()
        tables = {name for (name,) in book.db.execute("SELECT name FROM sqlite_master")}
        if version > FORMAT:
            raise ValueError(f"{path} is from a later release of linefit-grade; install that")
        if version == FORMAT:
            return book
        if not tables:
            book.create_tables()
        elif {"students", "marks", "rows"} <= tables:
            copy_aside(path)
            _from_format_2(book)
        else:
            raise ValueError(f"{path} is not a gradebook. Name another --output")
    return book


def _from_format_2(book: Gradebook) -> None:
    query = "SELECT number, key, name, file, digest, timeout, note, verdicts FROM students"
    old_students = book.db.execute(query).fetchall()
    marks = book.db.execute(
        "SELECT number, part, points, comment, answer FROM marks"
    ).fetchall()
    rows = book.db.execute("SELECT number, cells FROM rows").fetchall()
    for table in "students", "marks", "rows":  # The answers and the comments stay as they are.
        book.db.execute(f"DROP TABLE {table}")
    book.create_tables()

    students: dict[int, Student] = {}
    for number, key, name, file, digest, timeout, note, verdicts in old_students:
        students[number] = book.add(Owner(key, name), number)
        book.change(
            students[number],
            has_files=True,
            file=file,
            work=digest[DIGEST_LENGTH:],  # The master's digest comes first.
            graded=digest,
            timeout=timeout,
            note=re.sub(r"also handed in: [^;]*(; )?", "", note).strip("; "),
            verdicts={
                part: Verdict(points, without_paths(reason), answer)
                for part, (points, reason, answer) in json.loads(verdicts).items()
            },
        )
        # That release guessed owners by other rules. Its students stay as they were.
        book.choose([Choice(file, "", key, name)])
    for number, part, points, comment, answer in marks:
        book.give(students[number], part, Mark(points, comment, answer, "an earlier release"))

    last_written = {}
    for number, text in rows:
        cells = json.loads(text)
        notes = cells.pop("earlier", {}).get("note", [])
        cells = {re.sub(r" \(of [^(]*\)$", "", title): cell for title, cell in cells.items()}
        last_written[students[number].row_key] = {"cells": cells, "notes": notes}
    book.remember("rows", last_written)
