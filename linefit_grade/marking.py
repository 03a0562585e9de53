"""Marking in the browser: one question at a time, on plain pages with no script."""

import asyncio
import re
import secrets
import sqlite3
import webbrowser

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, HTTPError, RequestHandler

from .gradebook import TOTAL, Mark, Student, to_points
from .markup import page
from .master import Part
from .results import Results
from .spreadsheet import note
from .work import distinct

POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; form-action 'self'"
TROUBLE = OSError, ValueError, sqlite3.Error


class _Page(RequestHandler):
    def initialize(self, results: Results, home: str) -> None:
        self.results, self.home, self.parts = results, home, results.master.parts

    def prepare(self) -> None:
        self.set_header("Content-Security-Policy", POLICY)
        self.set_header("Cache-Control", "no-store")
        self.problems: list[str] = []
        self.publish()  # and so take in whatever was typed into the CSV meanwhile

    def address(self, part: Part, student: Student) -> str:
        return f"{self.home}{self.parts.index(part)}/{student.number}"

    def awaiting(self, part: Part) -> list[Student]:
        return [student for student in self.students if student.awaits(part.name)]

    def show(self, template: str, **values: object) -> None:
        self.write(page(template, view=self, master=self.results.master, TOTAL=TOTAL, **values))

    def publish(self) -> None:
        """Bring the CSV and the feedback up to date, or say why they are not."""
        try:
            self.results.publish()
        except TROUBLE as error:
            self.problems.append(
                f"Your marks are saved, but the CSV and the feedback are behind: {error}. "
                "If a spreadsheet program has the CSV open, close it there."
            )
        self.students = self.results.book.students()


class Overview(_Page):
    """Everyone's points, and the way into each question."""

    def get(self) -> None:
        waiting = [self.address(p, s) for p in self.parts for s in self.awaiting(p)]
        self.show("overview.html", waiting=waiting, note=note, part=None)


class Answer(_Page):
    """One student's answer to one question."""

    def get(self, part_index: str, number: str) -> None:
        part, student = self._find(part_index, number)
        self._form(part, student, student.mark(part.name).comment)

    def post(self, part_index: str, number: str) -> None:
        part, student = self._find(part_index, number)
        typed, comment = self.get_body_argument("points"), self.get_body_argument("comment")
        go = self.get_body_argument("go", "on")
        try:
            self._save(part, student, typed, comment, confirmed=go == "on")
        except TROUBLE as error:
            self.problems.append(f"Not saved: {error}.")
            self.set_status(400)
            return self._form(part, student, comment)
        # The next page writes the CSV, and says so if it cannot.
        self.redirect(self._after(part, student, go), status=303)

    def _find(self, part_index: str, number: str) -> tuple[Part, Student]:
        found = [student for student in self.students if student.number == int(number)]
        if not found or int(part_index) >= len(self.parts):
            raise HTTPError(404)
        return self.parts[int(part_index)], found[0]

    def _form(self, part: Part, student: Student, comment: str) -> None:
        answers = self.results.book.answers(student.number)
        cells = answers.pop(part.name, [])
        # With nothing under the question, the answer could be anywhere.
        elsewhere = answers[""] if cells else [c for found in answers.values() for c in found]
        self.show(
            "answer.html",
            part=part,
            student=student,
            cells=cells,
            elsewhere=[cell for cell in distinct(elsewhere) if cell not in cells],
            blank=[
                p
                for p in self.parts
                if answers.get(p.name) == [] and student.points(p.name) == 0
            ],
            comments=self.results.book.comments(part),
            comment=comment,
        )

    def _save(
        self, part: Part, student: Student, typed: str, comment: str, confirmed: bool
    ) -> None:
        """Keep what was changed. An untouched box must not undo a change made elsewhere."""
        mark = old = student.mark(part.name)
        if typed:
            mark = Mark(None if typed == "-" else to_points(typed, part.points))
        if typed or confirmed:
            mark = mark._replace(answer=student.verdicts[part.name].answer)
        if comment == self.get_body_argument("was"):
            comment = old.comment
        elif reused := re.fullmatch(r"#(\d{1,4})", comment):
            earlier = self.results.book.comments(part)
            if not 1 <= int(reused[1]) <= len(earlier):
                raise ValueError(f"there is no comment {comment}")
            comment = earlier[int(reused[1]) - 1]
        if (mark := mark._replace(comment=comment)) != old:
            self.results.book.give(student, part.name, mark)

    def _after(self, part: Part, student: Student, go: str) -> str:
        """Return the neighbor asked for, or else the next answer that awaits a mark."""
        at, count = self.students.index(student), len(self.students)
        if go != "on":
            return self.address(part, self.students[(at + (1 if go == "next" else -1)) % count])
        later = [(part, s) for s in self.students[at + 1 :]]
        later += [
            (p, s) for p in self.parts[self.parts.index(part) + 1 :] for s in self.students
        ]
        return next((self.address(p, s) for p, s in later if s.awaits(p.name)), self.home)


def serve(results: Results, open_browser: bool) -> None:
    """Serve the marking pages to this machine alone, at a secret address, until Ctrl-C."""

    async def run() -> None:
        home = f"/{secrets.token_hex(16)}/"
        shared = {"results": results, "home": home}
        routes = [(home, Overview, shared), (rf"{home}(\d+)/(\d+)", Answer, shared)]
        sockets = bind_sockets(0, "127.0.0.1")
        HTTPServer(Application(routes, log_function=lambda _: None)).add_sockets(sockets)
        address = f"http://127.0.0.1:{sockets[0].getsockname()[1]}{home}"
        print(f"Mark at {address}\nEach mark is saved at once. Ctrl-C ends this.", flush=True)
        if open_browser:
            await asyncio.to_thread(webbrowser.open, address)
        await asyncio.Event().wait()

    asyncio.run(run())
