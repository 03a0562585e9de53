"""Build JupyterLite with the lesson's notebooks, settings and Python."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from jupyterlite_pyodide_kernel.constants import PYODIDE_KERNEL_PLUGIN_ID

from ...lesson import ROOT, STUDENT_NOTEBOOKS
from . import packages

HERE = Path(__file__).parent
# Only these of the installed extensions go in, so that every build is the same.
EXTENSIONS = [
    "@jupyterlite/pyodide-kernel-extension",
    "@jupyter-widgets/jupyterlab-manager",
    "anywidget",
    "@deathbeds/jupyterlab-fonts",
    "jupyterlab-slideshow",
]
BUILD = {
    "apps": ["lab"],
    "contents": [str(path) for path in STUDENT_NOTEBOOKS],
    "federated_extensions": [str(packages.EXTENSIONS / name) for name in EXTENSIONS],
    "ignore_sys_prefix": True,
    "no_sourcemaps": True,
    "no_unused_shared_packages": True,
}
ADDED = """
<script src="reloading.js"></script>
<script defer src="following.js"></script>
<script defer src="saving.js"></script>
<script defer src="status.js"></script>
<link rel="stylesheet" href="status.css">"""
SAVING = {"@jupyterlab/docmanager-extension:plugin": {"autosave": False}}  # See saving.js.
PAGE = {
    "appName": "Fitting a line",
    "exposeAppInBrowser": True,  # Our scripts need it.
    "showLoadingIndicator": True,
    # Each open notebook has a Python of its own, so a visit does not reopen the earlier ones.
    "enableMemoryStorage": True,
    "workspacesStorageDrivers": ["memoryStorageDriver"],
}


def address(notebook: str) -> str:
    """Return the link that opens a notebook, from one of the book's pages."""
    return f"run/lab/index.html?path={notebook}"


def build(run: Path, distribution: Path | None) -> None:
    """Build it in a new folder. With no distribution, Python comes from the public one."""
    _jupyterlite(run)
    kernel = packages.write(run, distribution)
    settings = json.loads((ROOT / "settings/linefit-lesson.json").read_text("utf-8"))
    _configure(
        run / "jupyter-lite.json",
        **PAGE,
        settingsOverrides=settings | SAVING,
        litePluginSettings={PYODIDE_KERNEL_PLUGIN_ID: kernel},
    )
    for name in "reloading.js", "following.js", "saving.js", "status.js", "status.css":
        shutil.copy(HERE / name, run / "lab")
    page = run / "lab/index.html"
    page.write_text(page.read_text("utf-8").replace("</title>", f"</title>{ADDED}"), "utf-8")


def _jupyterlite(run: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        config = {"LiteBuildConfig": BUILD | {"output_dir": str(run.resolve())}}
        (Path(folder) / "jupyter_lite_config.json").write_text(json.dumps(config))
        command = [sys.executable, "-m", "jupyterlite_core", "build"]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"JupyterLite could not be built:\n{done.stdout}{done.stderr}")


def _configure(path: Path, **options: Any) -> None:
    config = json.loads(path.read_text("utf-8"))
    config["jupyter-config-data"] |= options
    path.write_text(json.dumps(config, indent=1), "utf-8")
