"""What all the marking pages share. They are plain forms, with no script."""

import sqlite3
from typing import Any

from tornado.web import HTTPError, RequestHandler

from .course import Course
from .markup import page
from .master import Part
from .student import Student

POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; form-action 'self'"
TROUBLE = OSError, ValueError, sqlite3.Error


class Page(RequestHandler):
    """`news` holds what has changed since a page was last shown, other than by that page."""

    def initialize(self, course: Course, home: str, news: list[str]) -> None:
        self.course = course
        self.book = course.book
        self.parts = course.master.parts
        self.home = home
        self.news = news
        self.problems: list[str] = []

    def set_default_headers(self) -> None:
        self.set_header("Content-Security-Policy", POLICY)
        self.set_header("Cache-Control", "no-store")
        self.set_header("X-Content-Type-Options", "nosniff")

    def prepare(self) -> None:
        """Take in whatever was typed into the CSV meanwhile, and bring it up to date."""
        try:
            self.course.publish()
        except TROUBLE as error:
            self.problems.append(
                f"Your marks are saved, but the CSV and the feedback are behind: {error}. "
                "If a spreadsheet program has the CSV open, close it there."
            )
        self.students = self.book.students()

    def student(self, number: str) -> Student:
        for student in self.students:
            if student.number == int(number):
                return student
        raise HTTPError(410)

    def answer_address(self, part: Part, student: Student) -> str:
        return f"{self.home}{self.parts.index(part)}/{student.number}"

    def student_address(self, student: Student) -> str:
        return f"{self.home}student/{student.number}"

    def awaiting(self, part: Part) -> list[Student]:
        return [student for student in self.students if student.awaits(part.name)]

    def refuse(self, error: Exception) -> None:
        self.problems.append(f"Not saved: {error}.")
        self.set_status(400)

    def show(self, template: str, part: Part | None = None, **values: object) -> None:
        self.write(page(template, view=self, master=self.course.master, part=part, **values))
        self.news.clear()

    def write_error(self, status_code: int, **details: Any) -> None:
        if status_code == 410:
            self.show("gone.html")
        else:
            super().write_error(status_code, **details)
