"""Marking in the browser: one question at a time."""

from tornado.web import HTTPError

from . import comments
from .master import Part
from .notes import about_the_files, notes
from .roster import SYSTEM_FILE
from .student import Student, to_points
from .web import TROUBLE, Page
from .work import distinct

SOURCE = "the browser"


class Overview(Page):
    """Everyone's points, and the way into each question."""

    def get(self) -> None:
        questions = [student for student in self.students if student.is_question]
        waiting = [
            self.answer_address(part, student)
            for part in self.parts
            for student in self.awaiting(part)
        ]
        unused = [
            file for file in self.book.files() if not file.key and file.use != SYSTEM_FILE
        ]
        self.show(
            "overview.html", questions=questions, waiting=waiting, unused=unused, notes=notes
        )


class Answer(Page):
    """One student's answer to one question."""

    def get(self, part_index: str, number: str) -> None:
        part, student = self._part(part_index), self.student(number)
        self._form(part, student, points="", comment=student.mark(part.name).comment)

    def post(self, part_index: str, number: str) -> None:
        part, student = self._part(part_index), self.student(number)
        points = self.get_body_argument("points")
        comment = self.get_body_argument("comment")
        go = self.get_body_argument("go", "on")
        seen = self.get_body_argument("answer", "")

        offer = self._offer(part, comment)
        if offer:
            self.problems.append(
                "Not saved yet. Did you mean the comment that is now in the box? "
                f"Press Enter if so. If not, type “{comment}” again."
            )
            return self._form(part, student, points, offer, asked_about=comment)
        try:
            self._save(part, student, points, comment, seen, confirmed=go == "on")
        except TROUBLE as error:
            self.refuse(error)
            return self._form(part, student, "", comment)
        # The next page writes the CSV, and says so if it cannot.
        if seen != student.verdicts[part.name].answer:
            self.news.append("This answer changed while you were reading it. Look again.")
            self.redirect(self.answer_address(part, student), status=303)
        else:
            self.redirect(self._after(part, student, go), status=303)

    def _part(self, index: str) -> Part:
        if int(index) >= len(self.parts):
            raise HTTPError(404)
        return self.parts[int(index)]

    def _form(
        self, part: Part, student: Student, points: str, comment: str, asked_about: str = ""
    ) -> None:
        answers = self.book.answers(student)
        cells = answers.pop(part.name, [])
        if cells:
            elsewhere = answers[""]
        else:  # With nothing under the question, the answer could be anywhere.
            elsewhere = [cell for others in answers.values() for cell in others]
        left_blank = [
            other
            for other in self.parts
            if answers.get(other.name) == [] and student.points(other.name) == 0
        ]
        self.show(
            "answer.html",
            part=part,
            student=student,
            cells=cells,
            elsewhere=[cell for cell in distinct(elsewhere) if cell not in cells],
            left_blank=left_blank,
            about_the_files=about_the_files(student),
            comments=self.book.comments(part.name),
            typed_points=points,
            comment=comment,
            asked_about=asked_about,
        )

    def _offer(self, part: Part, comment: str) -> str | None:
        """Return an earlier comment to ask about. We ask only once."""
        if comment in (self.get_body_argument("was"), self.get_body_argument("asked", "")):
            return None
        if comments.NUMBER.match(comment):
            return None
        return comments.perhaps_meant(comment, self.book.comments(part.name))

    def _save(
        self,
        part: Part,
        student: Student,
        points: str,
        comment: str,
        seen: str,
        confirmed: bool,
    ) -> None:
        """Keep what was changed. An untouched box must not undo a change made elsewhere."""
        old = student.mark(part.name)
        new = old
        if points == "-":
            new = new._replace(points=None)
        elif points:
            new = new._replace(points=to_points(points, 0, part.points))
        # Enter alone keeps a mark for a changed answer, but only for the answer that was seen.
        if points or (confirmed and seen == student.verdicts[part.name].answer):
            new = new._replace(answer=seen)
        if comment != self.get_body_argument("was"):
            earlier = self.book.comments(part.name)
            new = new._replace(comment=comments.expanded(comment, earlier))
        is_empty = old.points is None and new.points is None and new.comment == old.comment
        if new != old and not is_empty:
            self.book.give(student, part.name, new._replace(source=SOURCE))

    def _after(self, part: Part, student: Student, go: str) -> str:
        """Return the neighbor that was asked for, or else the next unmarked answer."""
        at = self.students.index(student)
        if go != "on":
            step = 1 if go == "next" else -1
            return self.answer_address(part, self.students[(at + step) % len(self.students)])
        later = [(part, other) for other in self.students[at + 1 :]]
        for later_part in self.parts[self.parts.index(part) + 1 :]:
            later += [(later_part, other) for other in self.students]
        for later_part, other in later:
            if other.awaits(later_part.name):
                return self.answer_address(later_part, other)
        return self.home
