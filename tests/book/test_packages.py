"""The default build's list of packages, against that of Pyodide's public distribution."""

import json
import tomllib
import zipfile
from importlib import metadata

import pytest
from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tools.book.run import packages
from tools.lesson import ROOT
from tools.npm import npm_file

PUBLIC = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"
# Only the page's own scripts, the launcher and the grader need these.
NOT_IN_A_BROWSER = {
    *("jupyterlab", "jupyterlab-slideshow", "jupyterlab-widgets", "widgetsnbextension"),
    *("jupyter-client", "latex2mathml", "markdown-it-py", "mdit-py-plugins", "nbformat"),
    *("psutil", "tornado"),
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    run = tmp_path_factory.mktemp("run")
    settings = packages.write(run, None)
    lock = json.loads((run / settings["loadPyodideOptions"]["lockFileURL"]).read_text())
    return run, settings, lock["packages"]


def test_each_package_is_the_public_one_or_a_wheel_in_the_site(built):
    run, settings, listed = built
    assert (
        json.loads(npm_file("pyodide/package.json").read_text())["version"] == PYODIDE_VERSION
    )
    assert settings["pyodideUrl"] == f"{PUBLIC}pyodide.mjs"
    real = json.loads(npm_file("pyodide/pyodide-lock.json").read_text())["packages"]
    for name in [*settings["loadPyodideOptions"]["packages"], "scipy", "sympy"]:
        if name in real:
            assert listed[name] == real[name] | {"file_name": PUBLIC + real[name]["file_name"]}
        else:
            assert (run / "wheels" / listed[name]["file_name"]).is_file()


def test_every_version_is_one_that_we_support(built):
    _, settings, listed = built
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    needs = [line for name in packages.PACKED for line in metadata.requires(name) or []]
    loaded = {*settings["loadPyodideOptions"]["packages"], "scipy", "sympy"}
    loaded |= {canonicalize_name(k) for name in loaded for k in listed[name]["depends"]}
    for need in map(Requirement, [*project["dependencies"], *needs]):
        name = canonicalize_name(need.name)
        if name not in NOT_IN_A_BROWSER and not need.marker:
            assert name in loaded and listed[name]["version"] in need.specifier, need


def test_the_lessons_wheel_has_no_notebook_no_grader_and_no_local_path(built):
    run, _, listed = built
    with zipfile.ZipFile(run / "wheels" / listed["linefit-lesson"]["file_name"]) as wheel:
        assert "linefit_lesson/data/peak_flow.csv" in wheel.namelist()
        for name in wheel.namelist():
            assert name.startswith("linefit_lesson") and not name.endswith(".ipynb")
            assert f"{ROOT}".encode() not in wheel.read(name)


def test_a_folder_that_cannot_serve_is_refused(tmp_path):
    (tmp_path / "pyodide.mjs").touch()
    lock = packages.public_lock()
    (tmp_path / "pyodide-lock.json").write_text(json.dumps(lock))
    assert "lacks micropip" in packages.why_unfit(tmp_path)
    (tmp_path / "pyodide-lock.json").write_text(json.dumps({"info": {"abi_version": "2024_0"}}))
    assert "another Python" in packages.why_unfit(tmp_path)
