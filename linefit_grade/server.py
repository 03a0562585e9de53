"""Serve the marking pages to this machine alone, at a secret address."""

import asyncio
import secrets
import webbrowser

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application

from .course import Course
from .marking import Answer, Overview
from .private import write_private
from .sorting import FilePage, Files, StudentPage

PAGES = {
    "": Overview,
    r"(\d{1,9})/(\d{1,9})": Answer,
    r"student/(\d{1,9})": StudentPage,
    "files": Files,
    "file": FilePage,
}


def application(course: Course, home: str) -> Application:
    """Return the pages. From now on, they too show what the course tells the lecturer."""
    news: list[str] = []
    say = course.say

    def say_and_show(words: str) -> None:
        say(words)
        news.append(words)

    course.say = say_and_show
    shared = {"course": course, "home": home, "news": news}
    routes = [(home + pattern, handler, shared) for pattern, handler in PAGES.items()]
    return Application(list(routes), log_function=lambda _: None)


def serve(course: Course, open_browser: bool) -> None:
    """Serve the pages until Ctrl-C."""
    try:
        asyncio.run(_serve(course, open_browser))
    finally:
        course.entrance.unlink(missing_ok=True)


async def _serve(course: Course, open_browser: bool) -> None:
    home = f"/{secrets.token_hex(16)}/"
    sockets = bind_sockets(0, "127.0.0.1")
    HTTPServer(application(course, home)).add_sockets(sockets)
    address = f"http://127.0.0.1:{sockets[0].getsockname()[1]}{home}"
    print(f"Mark at {address}\nEach mark is saved at once. Ctrl-C ends this.", flush=True)
    if open_browser:
        # Any account can read the browser's command line, so the address goes in a file.
        forward = f'<meta http-equiv="refresh" content="0; url={address}">'
        write_private(course.entrance, forward.encode())
        await asyncio.to_thread(webbrowser.open, course.entrance.resolve().as_uri())
    await asyncio.Event().wait()
