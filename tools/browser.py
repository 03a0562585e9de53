"""A real JupyterLab in Chromium, for the browser tests, the benchmarks and the recording."""

import contextlib
import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import nbformat
from playwright.sync_api import Browser, Locator, Page, Route, sync_playwright

from .relay import delayed

NAMES = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
CHROMIUM = next(filter(None, map(shutil.which, NAMES)), None)
NO_CHROMIUM = (
    "Chromium is missing. Install it (apt install chromium, or brew install --cask chromium) "
    "or set CHROMIUM to the path of Chrome."
)
# This names a Pyodide distribution, to use in place of the public one.
PYODIDE = Path(os.environ["PYODIDE_FOLDER"]) if os.environ.get("PYODIDE_FOLDER") else None
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
SERVER_OPTIONS = [
    "--no-browser",
    "--allow-root",
    "--ip=127.0.0.1",
    "--port=0",
    "--expose-app-in-browser",
    "--LabApp.extension_manager=readonly",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]
SETTINGS = {
    "@jupyterlab/docmanager-extension:plugin": {"autosave": False},
}
PANEL = "window.jupyterapp?.shell.currentWidget"
IDLE = f"() => {PANEL}?.sessionContext?.session?.kernel?.status === 'idle'"


def write_notebook(path: Path, *sources: str) -> str:
    """Save a notebook of these code cells, and return its name."""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(s) for s in sources])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, path)
    return path.name


class Tab:
    """One open notebook."""

    def __init__(self, page: Page) -> None:
        self.page = page

    def command(self, name: str, **arguments: Any) -> None:
        """Run one of JupyterLab's commands, and wait until it is done."""
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def wait_for_kernel(self) -> None:
        self.page.wait_for_function(IDLE, timeout=90_000)
        self.page.evaluate(
            f"async () => {{ await {PANEL}.sessionContext.session.kernel.info }}"
        )

    def run_all(self) -> None:
        self.command("notebook:run-all-cells")
        self.page.wait_for_function(
            "() => !document.querySelector('.jp-OutputArea').closest('.jp-Notebook')"
            ".innerText.includes('Loading widget')"
        )

    def evaluate(self, expression: str) -> str:
        """Return the value of a Python expression in the notebook's kernel, as text."""
        return self.page.evaluate(
            f"""async it => (await {PANEL}.sessionContext.session.kernel.requestExecute(
                {{code: '', silent: true, user_expressions: {{it}}}}
            ).done).content.user_expressions.it.data['text/plain']""",
            expression,
        )

    def restart(self) -> None:
        self.page.evaluate(f"async () => {{ await {PANEL}.sessionContext.restartKernel() }}")
        self.wait_for_kernel()

    def explorers(self) -> list[Locator]:
        outputs = self.page.locator(".jp-OutputArea-output")
        return outputs.filter(has=self.page.locator(".noUi-handle, [data-grip]")).all()

    def switch_to(self, name: str) -> None:
        """Open another notebook in place of this one, which is quicker than a new page."""
        self._shut_down()
        self.page.evaluate(f"{PANEL}.dispose()")
        self.command("docmanager:open", path=name)
        self.wait_for_kernel()

    def _shut_down(self) -> None:
        self.page.evaluate(f"async () => {{ await {PANEL}.sessionContext.shutdown() }}")

    def close(self) -> None:
        self._shut_down()
        self.page.context.close()


class Lab:
    """A running server, and a browser that can reach nothing else."""

    def __init__(self, browser: Browser, url: str, token: str) -> None:
        self.browser, self.url, self.token = browser, url, token
        self.outside_requests: list[str] = []

    @contextlib.contextmanager
    def from_afar(self, round_trip: float) -> Iterator["Lab"]:
        """Yield the same server, as if a round trip to it took so many more seconds."""
        if not round_trip:
            yield self
            return
        with delayed(urlsplit(self.url).port or 80, round_trip) as port:
            yield Lab(self.browser, f"http://127.0.0.1:{port}/", self.token)

    def open(
        self,
        name: str,
        width: int = 1366,
        height: int = 768,
        density: float = 1,
        touch: bool = False,
    ) -> Tab:
        size = {"width": width, "height": height}
        page = self.browser.new_context(
            viewport=size, device_scale_factor=density, has_touch=touch
        ).new_page()
        page.route(lambda url: not url.startswith(self.url), self._refuse)
        workspace = secrets.token_hex(4)
        page.goto(f"{self.url}lab/workspaces/{workspace}/tree/{name}?token={self.token}")
        tab = Tab(page)
        tab.wait_for_kernel()
        return tab

    def _refuse(self, route: Route) -> None:
        self.outside_requests.append(route.request.url)
        route.abort()


@contextlib.contextmanager
def static_host(folder: Path, log: list[str] | None = None) -> Iterator[str]:
    """Serve a folder's files and nothing more, under a subpath. Yield that address.

    Each request is added to the log, as its method and its path.
    """

    class Quiet(SimpleHTTPRequestHandler):
        def log_request(self, *_: Any) -> None:
            if log is not None:
                log.append(f"{self.command} {self.path}")

        def log_message(self, *_: Any) -> None:
            pass

    handler = partial(Quiet, directory=folder.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{folder.name}/"
        finally:
            server.shutdown()


def _fresh_environment(home: Path) -> dict[str, str]:
    """Return an environment in which Jupyter keeps all its settings and state in `home`."""
    for plugin, values in SETTINGS.items():
        path = home / "settings" / f"{plugin.replace(':', '/')}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(values))
    return os.environ | {
        "JUPYTERLAB_SETTINGS_DIR": str(home / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(home / "workspaces"),
        "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "IPYTHONDIR": str(home / "ipython"),
    }


def _address(process: subprocess.Popen[bytes], home: Path) -> tuple[str, str]:
    """Wait until the server is ready, and return its URL and its token."""
    deadline = time.monotonic() + 90
    while not list(home.glob("runtime/jpserver-*-open.html")):
        if process.poll() is not None or time.monotonic() > deadline:
            raise RuntimeError(f"JupyterLab did not start:\n{(home / 'log').read_text()}")
        time.sleep(0.1)
    info = json.loads(next(home.glob("runtime/jpserver-*.json")).read_text())
    return info["url"], info["token"]


@contextlib.contextmanager
def server(folder: Path, command: list[str] | None = None) -> Iterator[tuple[str, str]]:
    """Serve a folder with fresh settings, by `jupyter lab` or by another command.

    Yield the server's URL and its token.
    """
    command = command or [sys.executable, "-m", "jupyterlab"]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        home = Path(name)
        environment = _fresh_environment(home)
        with (home / "log").open("w") as log:
            process = subprocess.Popen(
                [*command, *SERVER_OPTIONS], cwd=folder, env=environment, stdout=log, stderr=log
            )
        try:
            yield _address(process, home)
        finally:
            process.terminate()
            process.wait()


@contextlib.contextmanager
def chromium(*flags: str) -> Iterator[Browser]:
    """Start a browser with no window."""
    if CHROMIUM is None:
        raise RuntimeError(NO_CHROMIUM)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=[*QUIET, *flags])
        with contextlib.closing(browser):
            yield browser


@contextlib.contextmanager
def jupyterlab(folder: Path, command: list[str] | None = None) -> Iterator[Lab]:
    """Start a server, and a browser for it."""
    with server(folder, command) as (url, token), chromium() as browser:
        yield Lab(browser, url, token)
