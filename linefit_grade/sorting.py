"""The pages that show whose each file is, and let the lecturer change that."""

from urllib.parse import quote

from . import choices
from .cells import file_as_cells
from .marking import SOURCE
from .student import ADJUSTMENT, TOTAL, Student, to_points
from .web import TROUBLE, Page


class _Sorting(Page):
    def move_selected_files(self, action: str) -> None:
        paths = set(self.get_body_arguments("path", strip=False))
        if action == "give":
            choices.give_files(self.book, paths, self.get_body_argument("name"))
        else:
            choices.set_aside(self.book, paths)

    def file_address(self, path: str) -> str:
        return f"{self.home}file?path={quote(path)}"


class Files(_Sorting):
    """Every file of the download."""

    def get(self) -> None:
        owners = {student.key: student for student in self.students}
        self.show("files.html", files=self.book.files(), owners=owners)

    def post(self) -> None:
        try:
            with self.book.transaction():
                self.move_selected_files(self.get_body_argument("action"))
            self.course.grade()
        except TROUBLE as error:
            self.refuse(error)
            return self.get()
        self.redirect(f"{self.home}files", status=303)


class StudentPage(_Sorting):
    """One student's files, name and total."""

    def get(self, number: str) -> None:
        student = self.student(number)
        totals = student.history.get(TOTAL, [])
        history = [(TOTAL, mark) for mark in totals if mark.points is not None]
        history += [(ADJUSTMENT, mark) for mark in student.history.get(ADJUSTMENT, [])]
        history.sort(key=lambda entry: entry[1].time)
        files = choices.files_of(self.book, student)
        self.show("student.html", student=student, files=files, history=history)

    def post(self, number: str) -> None:
        student = self.student(number)
        action = self.get_body_argument("action", "pick")
        try:
            with self.book.transaction():
                self._act(student, action)
            if action not in ("adjust", "withdraw"):
                self.course.grade()
        except TROUBLE as error:
            self.refuse(error)
            return self.get(number)
        leaves = action in ("split", "join", "remove")
        numbers = [other.number for other in self.book.students()]
        if leaves or student.number not in numbers:
            self.redirect(self.home, status=303)
        else:
            self.redirect(self.student_address(student), status=303)

    def _act(self, student: Student, action: str) -> None:
        most = self.course.master.total
        if action == "pick":
            choices.pick(self.book, student, self.get_body_argument("pick", strip=False))
        elif action == "split":
            choices.split(self.book, student, self.course.files())
        elif action == "join":
            choices.join(self.book, student, self.get_body_argument("name"))
        elif action == "rename":
            choices.rename(self.book, student, self.get_body_argument("name"))
        elif action == "remove":
            choices.remove(self.book, student)
        elif action == "adjust":
            points = to_points(self.get_body_argument("points"), -most, most)
            self.book.adjust(student, points, SOURCE)
        elif action == "withdraw":
            self.book.adjust(student, 0, SOURCE)
        else:
            self.move_selected_files(action)


class FilePage(Page):
    """A handed-in file: shown if it is a notebook, a picture or text, and offered to save."""

    def get(self) -> None:
        path = self.get_query_argument("path", strip=False)
        name = path.rpartition("/")[2]
        try:
            content = self._read(path)
        except TROUBLE as error:
            self.problems.append(f"Cannot open {path}: {error}.")
            return self.show("file.html", path=path, cells=None)
        if self.get_query_argument("save", None):
            self.set_header("Content-Type", "application/octet-stream")
            self.set_header(
                "Content-Disposition", f"attachment; filename*=UTF-8''{quote(name)}"
            )
            self.write(content)
            return None
        return self.show("file.html", path=path, cells=file_as_cells(name, content))

    def _read(self, path: str) -> bytes:
        for file in self.course.files():
            if file.path == path:
                return file.read()
        raise ValueError("it is no longer in the download")
