"""The Python that runs in the browser: Pyodide's own packages, and wheels for what it lacks."""

import hashlib
import importlib.util
import json
import re
import shutil
import sys
import urllib.request
import zipfile
from importlib import metadata
from pathlib import Path
from typing import Any

from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL, PYODIDE_LOCK, PYODIDE_VERSION

from ...npm import npm_file

EXTENSIONS = Path(sys.prefix) / "share/jupyter/labextensions"
KERNEL_WHEELS = EXTENSIONS / "@jupyterlite/pyodide-kernel-extension/static/pypi"
# Pyodide lacks these. We pack the installed versions, which match the page's scripts.
PACKED = ["anywidget", "comm", "et_xmlfile", "ipywidgets", "openpyxl", "psygnal"]
# These are loaded with Python. Given here, the kernel does not go looking for them one by one.
AT_THE_START = [
    *("micropip", "piplite", "ipykernel", "pyodide-kernel", "ipython", "jedi"),
    *("numpy", "matplotlib", "beautifulsoup4", "typing-extensions", "linefit-lesson", *PACKED),
]
# These are large, so they are loaded only when a cell imports them.
ON_DEMAND = ["scipy", "sympy"]
# A browser has no use for these, and the last three name folders of the building machine.
LEFT_OUT = re.compile(r"\.(pyc|so|pyd)$|/(tests|nbextension)/|/(RECORD|direct_url|uv_)")

Lock = dict[str, Any]


def public_lock() -> Lock:
    """Return the list of the packages in Pyodide's public distribution."""
    return json.loads(npm_file(f"pyodide/{PYODIDE_LOCK}").read_text("utf-8"))


def is_public_within_reach() -> bool:
    try:
        with urllib.request.urlopen(f"{PYODIDE_CDN_URL}/{PYODIDE_LOCK}", timeout=10):
            return True
    except OSError:
        return False


def why_unfit(distribution: Path) -> str | None:
    """Say why a folder cannot take the place of the public distribution."""
    for name in "pyodide.mjs", PYODIDE_LOCK:
        if not (distribution / name).is_file():
            return f"{distribution} is no Pyodide distribution: it has no {name}"
    lock, public = json.loads((distribution / PYODIDE_LOCK).read_text("utf-8")), public_lock()
    if lock["info"].get("abi_version") != public["info"]["abi_version"]:
        return f"{distribution} has another Python than Pyodide {PYODIDE_VERSION}"
    wanted = [name for name in [*AT_THE_START, *ON_DEMAND] if name in public["packages"]]
    for name in wanted:
        package = lock["packages"].get(name)
        if not package or not (distribution / package["file_name"]).is_file():
            return f"{distribution} lacks {name}; use the full Pyodide {PYODIDE_VERSION}"
    return None


def write(run: Path, distribution: Path | None) -> dict[str, Any]:
    """Put our wheels and the list of all packages in the site. Return the kernel's settings."""
    if distribution:
        shutil.copytree(distribution, run / "pyodide")
        lock = json.loads((distribution / PYODIDE_LOCK).read_text("utf-8"))
        runtime, packages = "./pyodide", "../pyodide"
    else:
        lock = public_lock()
        runtime = packages = PYODIDE_CDN_URL
    for package in lock["packages"].values():
        package["file_name"] = f"{packages}/{package['file_name']}"

    wheels = run / "wheels"
    wheels.mkdir()
    _write_wheels(wheels)
    for wheel in sorted(wheels.iterdir()):
        entry = _stamped(wheel)
        lock["packages"][entry["name"]] = entry
    listing = json.dumps(lock).encode()
    lock_file = f"wheels/lock-{hashlib.sha256(listing).hexdigest()[:8]}.json"
    (run / lock_file).write_bytes(listing)
    return {
        "pyodideUrl": f"{runtime}/pyodide.mjs",
        "loadPyodideOptions": {
            "lockFileURL": lock_file,
            "packages": [name.replace("_", "-") for name in AT_THE_START],
        },
    }


def _write_wheels(folder: Path) -> None:
    for name in "piplite", "ipykernel", "pyodide_kernel":
        shutil.copy(next(KERNEL_WHEELS.glob(f"{name}-*.whl")), folder)
    for name in [*PACKED, "linefit_lesson"]:
        _pack(name, folder)


def _pack(name: str, folder: Path) -> None:
    """Make a wheel of an installed package's Python, without anything compiled."""
    installed = metadata.distribution(name)
    stem = f"{name}-{installed.version}"
    package = Path(importlib.util.find_spec(name).origin).parent
    about = Path(installed.locate_file(f"{stem}.dist-info"))
    wheel = folder / f"{stem}-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED) as archive:
        for root in package, about:
            for path in sorted(root.rglob("*")):
                inside = path.relative_to(root.parent)
                if path.is_file() and not LEFT_OUT.search(inside.as_posix()):
                    # With no date, an unchanged package keeps its hash.
                    entry = zipfile.ZipInfo(inside.as_posix())
                    archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)


def _stamped(wheel: Path) -> dict[str, Any]:
    """Put a wheel's hash in its name, so that no cache serves an old one. Return its entry."""
    module, version, tags = wheel.name.split("-", 2)
    digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
    wheel = wheel.rename(wheel.with_name(f"{module}-{version}-0{digest[:8]}-{tags}"))
    return {
        "name": module.replace("_", "-"),
        "version": version,
        "file_name": wheel.name,
        "imports": [module],
        "depends": [],
        "install_dir": "site",
        "package_type": "package",
        "sha256": digest,
    }
