import os
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())


def requirements(path):
    *conda, pip = yaml.safe_load((ROOT / path).read_text())["dependencies"]
    return {name.replace("-base", "").replace("_", "-") for name in conda + pip["pip"]}


def test_the_environments_agree():
    students = {*PROJECT["project"]["dependencies"], "python=3.12", "pip"}
    assert requirements("binder/environment.yml") == students
    assert requirements("environment.yml") == students | {"nbval>=0.11"}
    assert "nbval>=0.11" in PROJECT["dependency-groups"]["dev"]


def call(*command, cwd):
    run = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout


def files_in(folder):
    files = (path for path in folder.rglob("*.*") if path.suffix != ".pyc")
    return {path.relative_to(folder) for path in files}


@pytest.mark.kernel
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_runs_outside_the_checkout(tmp_path, source):
    clone, venv, uv = tmp_path / "clone", tmp_path / "venv", [sys.executable, "-m", "uv"]
    clutter = shutil.ignore_patterns("__pycache__", ".ipynb_checkpoints")
    for folder in ("linefit_lesson", "linefit_grade", "notebooks", "settings"):
        shutil.copytree(ROOT / folder, clone / folder, ignore=clutter)
    for file in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / file, clone)
    if source == "wheel":
        call(*uv, "build", "--wheel", "--out-dir", tmp_path, cwd=clone)
        target = next(tmp_path.glob("*.whl"))
    else:
        git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com"]
        for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
            call(*git, *step, cwd=clone)
        target = f"git+{clone.as_uri()}"
    call(*uv, "venv", "--python", sys.executable, venv, cwd=tmp_path)
    call(*uv, "pip", "install", "--python", venv, "--no-deps", target, cwd=tmp_path)
    clone.rename(tmp_path / "gone")
    # Lend it our libraries. Their .pth files, which lead to the checkout, are not followed.
    site = Path(sysconfig.get_path("purelib", "venv", {"base": venv}))
    (site / "libraries.pth").write_text(sysconfig.get_path("purelib"))

    scripts = venv / ("Scripts" if os.name == "nt" else "bin")
    call(scripts / "linefit-lesson", "--copy-only", cwd=tmp_path)
    lesson, python = tmp_path / "my-lesson", scripts / "python"
    where = call(python, "-c", "import linefit_lesson as m; print(m.__file__)", cwd=lesson)
    assert Path(where.strip()).resolve().is_relative_to(venv.resolve())
    assert len(list(lesson.iterdir())) == 13
    assert list(venv.glob("share/jupyter/lab/settings/overrides.d/*.json"))
    for package in "linefit_lesson", "linefit_grade":
        assert files_in(site / package) == files_in(ROOT / package)
    notebook = "09_your_own_data.ipynb" if source == "wheel" else "00_start_here.ipynb"
    call(python, "-m", "pytest", "--nbval", "--nbval-current-env", notebook, cwd=lesson)
