"""Where a class's results are kept, and bringing them up to date."""

import re
from pathlib import Path

from linefit_lesson.files import write_whole

from .gradebook import TOTAL, Gradebook, Student
from .markup import page
from .master import Master
from .spreadsheet import Spreadsheet, original


class Results:
    """The CSV, and beside it the gradebook and a folder with each student's feedback."""

    def __init__(self, csv: Path, master: Master) -> None:
        if csv.is_dir():
            raise ValueError(f"{csv} is a folder, and --output needs the name of a file")
        self.csv, self.master = csv, master
        self.database = csv.with_name(f"{csv.stem}.sqlite")
        self.feedback = csv.with_name(f"{csv.stem}-feedback")
        self.files = csv, original(csv), self.database, self.feedback
        sheet = Spreadsheet(csv, master)  # a file that is not ours is refused before any work
        csv.parent.mkdir(parents=True, exist_ok=True)
        self.book = Gradebook(self.database, master)
        sheet.take_marks(self.book)

    def publish(self) -> None:
        """Take in what was typed, then write the CSV and any feedback that has changed."""
        sheet = Spreadsheet(self.csv, self.master)
        sheet.take_marks(self.book)
        sheet.write(self.book)
        self.feedback.mkdir(exist_ok=True)
        for student in self.book.students():
            path = self.feedback / _file_name(student)
            content = page("feedback.html", student=student, master=self.master, TOTAL=TOTAL)
            if not path.exists() or path.read_bytes() != content:
                write_whole(path, content)


def _file_name(student: Student) -> str:
    """Return a name that any system accepts, and that is no other student's."""
    plain = re.sub(r"[^\w ,'()-]", "_", student.name)[:50]
    return f"{plain}.html" if plain == student.name else f"{plain}.{student.number}.html"
