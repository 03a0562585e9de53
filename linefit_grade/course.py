"""A class's download and its results, and the two steps that keep them in line."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from .download import File, list_files
from .feedback import FeedbackFolder
from .hand_in import HandIn
from .judge import Result, judge
from .likeness import matches
from .master import Master
from .migration import open_gradebook
from .notes import notes
from .roster import sort_files
from .spreadsheet import Spreadsheet
from .student import Student
from .table import Table

MOST_KERNELS = 8


class Course:
    """`grade` takes in the download, and `publish` takes in the CSV and writes the results.

    Each tells the lecturer what it changes, through `say`.
    """

    def __init__(
        self,
        download: Path,
        csv: Path,
        master: Master,
        timeout: float,
        say: Callable[[str], None],
    ) -> None:
        if not download.exists():
            raise ValueError(f"there is no {download}")
        if csv.is_dir() or csv.suffix == ".sqlite":
            raise ValueError(f"--output needs the name of a CSV file, not {csv}")
        Table(csv, master)  # This refuses a file that is not ours, before anything is written.
        self.download = download
        self.csv = csv
        self.master = master
        self.timeout = timeout
        self.say = say
        self.feedback = FeedbackFolder(csv.with_name(f"{csv.stem}-feedback"), master)
        self.entrance = csv.with_name(f"{csv.stem}-marking.html")
        self.mistyped: dict[int, list[str]] = {}  # See `Spreadsheet`, for this and the next.
        self.strangers: list[str] = []

        csv.parent.mkdir(parents=True, exist_ok=True)
        self._folder = csv.parent.resolve()
        self._database = csv.with_name(f"{csv.stem}.sqlite")
        self.book = open_gradebook(self._database)
        parts = {part.name for part in master.parts}
        if any(student.verdicts.keys() != parts for student in self.book.students()):
            raise ValueError(f"{self._database} was graded with a master that has other parts")

    def files(self) -> list[File]:
        return list_files(self.download, self.master, self._is_ours)

    def grade(self) -> None:
        """Sort the files into students, and grade whatever is new or changed."""
        self._take_marks()  # They were typed for the answers as they have been until now.
        files = self.files()
        if all(file.is_clutter for file in files):
            raise ValueError(f"{self.download} is empty")
        hand_ins, news = sort_files(files, self.book)
        for sentence in news:
            self.say(sentence)
        new = [
            (student, hand_in)
            for student, hand_in in hand_ins
            if self._is_new(student, hand_in)
        ]
        print(f"Hand-ins: {len(hand_ins)}, of which {len(new)} to grade.", flush=True)
        self._judge(new)
        self._compare()

    def publish(self) -> None:
        """Take in what was typed, and then write the CSV and any feedback that has changed."""
        with self.book.transaction():
            sheet = self._take_marks()
            trouble = None
            try:
                sheet.write()
                self.mistyped = sheet.mistyped()
                self.strangers = sheet.strangers()
                self.feedback.write(self.book.students(), self.book)
            except OSError as error:  # The marks that were taken in are kept all the same.
                trouble = error
        if trouble:
            raise trouble

    def _take_marks(self) -> Spreadsheet:
        with self.book.transaction():
            sheet = Spreadsheet(self.csv, self.master, self.book)
            changes = sheet.take_marks()
        for change in changes:
            self.say(change)
        return sheet

    def _is_ours(self, path: Path) -> bool:
        """Tell whether a file is one of the results, which may be kept within the download."""
        names = self.csv.name, self._database.name, self.feedback.path.name, self.entrance.name
        is_copy = path.name.startswith(f"{self.csv.stem}-original")
        return (path.name in names or is_copy) and path.parent.resolve() == self._folder

    def _is_new(self, student: Student, hand_in: HandIn) -> bool:
        has_more_time = student.timeout is not None and student.timeout < self.timeout
        return has_more_time or student.graded != self.master.digest + hand_in.digest

    def _judge(self, new: list[tuple[Student, HandIn]]) -> None:
        """Grade several at a time, and keep each as soon as it is done."""
        stop = threading.Event()
        pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_KERNELS))
        try:
            jobs = {
                pool.submit(judge, hand_in, self.master, self.timeout, stop): (student, hand_in)
                for student, hand_in in new
            }
            for count, job in enumerate(as_completed(jobs), 1):
                student, hand_in = jobs[job]
                self._record(student, hand_in, job.result())
                points = sum(verdict.points or 0 for verdict in student.verdicts.values())
                words = [f"automatic points: {points:g}", *notes(student, self.master)]
                print(f"[{count}/{len(new)}] {student.name}: {'; '.join(words)}", flush=True)
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)

    def _record(self, student: Student, hand_in: HandIn, result: Result) -> None:
        with self.book.transaction():
            self.book.keep_answers(student, result.answers)
            self.book.change(
                student,
                graded=self.master.digest + hand_in.digest,
                timeout=self.timeout if result.timed_out else None,
                note=result.note,
                verdicts=result.verdicts,
                matches={},
            )

    def _compare(self) -> None:
        """Look again for answers that match."""
        students = self.book.students()
        answers = {student.name: self.book.answers(student) for student in students}
        found = matches(answers, self.master)
        with self.book.transaction():
            for student in students:
                self.book.change(student, matches=found[student.name])
