"""Write each student's feedback, as a page of its own."""

import re
from pathlib import Path

from .gradebook import Gradebook
from .markup import page
from .master import Master
from .private import make_private, write_private
from .student import Student


class FeedbackFolder:
    """A folder with one page for each student who has a row, and no page for any other."""

    def __init__(self, path: Path, master: Master) -> None:
        self.path = path
        self._master = master
        self._written: dict[str, Student] = {}  # This spares the work when nothing has changed.

    def write(self, students: list[Student], book: Gradebook) -> None:
        self.path.mkdir(mode=0o700, exist_ok=True)
        make_private(self.path)
        pages = {file_name(student): student for student in students}
        for name in set(book.recall("feedback", [])) - pages.keys():
            (self.path / name).unlink(missing_ok=True)
        book.remember("feedback", sorted(pages))

        for name, student in pages.items():
            path = self.path / name
            if self._written.get(name) == student and path.exists():
                continue
            content = page("feedback.html", student=student, master=self._master)
            if not path.exists() or path.read_bytes() != content:
                write_private(path, content)
        self._written = pages


def file_name(student: Student) -> str:
    """Return a name that any system accepts, and that is no other student's."""
    plain = re.sub(r"[^\w ,'()-]", "_", student.name)[:50]
    return f"{plain}.html" if plain == student.name else f"{plain}.{student.number}.html"
