"""A lecturer who works in this process, with a small master that needs no kernel."""

import asyncio
import contextlib
import csv
import io
import json
from urllib.parse import urlencode

from bs4 import BeautifulSoup
from tornado.httpclient import AsyncHTTPClient
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets

from linefit_grade.command import main
from linefit_grade.course import Course
from linefit_grade.master import TEXT_STUB, Master
from linefit_grade.server import application

from .students import lay_out, rows

PARTS = {"1-why": 4, "2-how": 6}


def notebook(*answers):
    """Return the small exercise with these answers. With none, return its master."""
    cells = []
    for i, (name, points) in enumerate(PARTS.items()):
        role = {"grade_id": name, "grade": True, "solution": True, "points": points}
        answer = (answers[i] or TEXT_STUB) if answers else "The model answer."
        for source, metadata in (f"Question {i}.", {}), (answer, {"nbgrader": role}):
            cell = {"cell_type": "markdown", "source": source, "metadata": metadata}
            cells.append(cell | {"id": f"c{len(cells)}"})
    whole = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(whole).encode()


def work(tag):
    return notebook(f"Why, by {tag}.", f"How, by {tag}.")


class Lecturer:
    """Runs the command, types into the CSV, and fills in the pages' own forms."""

    def __init__(self, folder, files=None):
        self.folder = lay_out(folder, {"master.ipynb": notebook()})
        self.download, self.csv = folder / "in", folder / "grades.csv"
        self.separator, self.encoding = ",", "utf-8-sig"
        self.said = []
        self._loop = None
        lay_out(self.download, files or {})

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self._loop:
            self._server.stop()
            self._loop.run_until_complete(self._server.close_all_connections())
            self._loop.close()

    def add(self, files):
        lay_out(self.download, files)

    def rename(self, old, new):
        (self.download / new).parent.mkdir(parents=True, exist_ok=True)
        (self.download / old).rename(self.download / new)

    def run(self):
        master = self.folder / "master.ipynb"
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            main([str(self.download), "--output", str(self.csv), "--master", str(master)])
        self.encoding = "utf-8-sig"
        return printed.getvalue()

    def rows(self):
        return rows(self.csv, self.separator)

    def lines(self):
        text = self.csv.read_bytes().decode(self.encoding)
        return list(csv.reader(io.StringIO(text), delimiter=self.separator))

    def save(self, lines, separator=None, encoding="utf-8-sig"):
        self.separator, self.encoding = separator or self.separator, encoding
        with self.csv.open("w", encoding=encoding, errors="replace", newline="") as file:
            csv.writer(file, delimiter=self.separator).writerows(lines)

    def type(self, name, column, text):
        """Type into a cell. A row or a column that is not there is added."""
        lines = self.lines()
        if not any(title.startswith(column) for title in lines[0]):
            lines = [[*line, column if line is lines[0] else ""] for line in lines]
        if not any(line[0] == name for line in lines):
            lines.append([name] + [""] * (len(lines[0]) - 1))
        at = next(i for i, title in enumerate(lines[0]) if title.startswith(column))
        next(line for line in lines if line[0] == name)[at] = text
        self.save(lines, encoding=self.encoding)

    def _start(self):
        master = Master(self.folder / "master.ipynb")
        self.course = Course(self.download, self.csv, master, 30, self.said.append)
        self._loop = asyncio.new_event_loop()
        sockets = bind_sockets(0, "127.0.0.1")
        self._host = f"http://127.0.0.1:{sockets[0].getsockname()[1]}"

        async def listen():
            self._server = HTTPServer(application(self.course, "/home/"))
            self._server.add_sockets(sockets)

        self._loop.run_until_complete(listen())

    def fetch(self, address, fields=None):
        if not self._loop:
            self._start()
        body = {} if fields is None else {"method": "POST", "body": urlencode(fields, True)}

        async def request():
            return await AsyncHTTPClient().fetch(
                self._host + address, raise_error=False, **body
            )

        response = self._loop.run_until_complete(request())
        assert response.code < 500
        self.encoding = "utf-8-sig"
        return response

    def open(self, address="/home/", fields=None):
        response = self.fetch(address, fields)
        page = BeautifulSoup(response.body, "html.parser")
        page.address = response.effective_url.removeprefix(self._host)
        return page

    def student(self, name):
        return self.open(self.open().find("a", string=name)["href"])

    def answer(self, name, part):
        number = self.open().find("a", string=name)["href"].rpartition("/")[2]
        return self.open(f"/home/{list(PARTS).index(part)}/{number}")

    def press(self, page, label, **typed):
        """Press a button of a page, with these values in its form."""
        button = next(b for b in page.find_all("button") if b.text.startswith(label))
        boxes = button.find_parent("form").select("input:not([type=checkbox])")
        fields = {box["name"]: box.get("value", "") for box in boxes}
        return self.open(page.address, fields | {button["name"]: button["value"]} | typed)

    def mark(self, name, part, points, **comment):
        return self.press(self.answer(name, part), "Save", points=points, **comment)

    def pick(self, name, path):
        page = self.student(name)
        assert page.find("button", value=path)
        return self.open(page.address, {"pick": path})

    def files(self):
        """Return each path with its owner and its use, as the Files page has them."""
        found = {}
        for box in self.open("/home/files").select("input[name=path]"):
            _, whose, use = box.find_all_next("td", limit=3)
            found[box["value"]] = next(whose.stripped_strings), next(use.stripped_strings)
        return found

    def feedback(self, name):
        page = (self.folder / "grades-feedback" / f"{name}.html").read_bytes()
        return " ".join(BeautifulSoup(page, "html.parser").text.split())
