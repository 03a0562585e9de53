import errno
import re
from pathlib import Path

import pytest

from linefit_lesson.launch import FIRST, main

from .lesson import cells


@pytest.mark.parametrize(("options", "count"), [([], 13), (["--solutions"], 14)])
def test_the_copy_is_whole_and_no_link_is_dead(tmp_path, options, count):
    main([str(tmp_path / "a" / "b"), "--copy-only", *options])
    copies = list(tmp_path.rglob("*.ipynb"))
    assert len(copies) == count
    for path in copies:
        text = "".join(cell.source for cell in cells(path, "markdown"))
        links = re.findall(r"\]\((.*?)\)", text)
        assert links and all((path.parent / link).is_file() for link in links), path


def test_a_second_run_restores_what_is_missing_and_keeps_the_rest(tmp_path, capsys):
    main([str(tmp_path), "--copy-only"])
    (homework := tmp_path / "07_exercise_5_2.ipynb").write_text("my work")
    original = (tmp_path / FIRST).read_bytes()
    (tmp_path / FIRST).unlink()
    capsys.readouterr()
    main([str(tmp_path), "--copy-only"])
    said = capsys.readouterr().out
    assert (homework.read_text(), (tmp_path / FIRST).read_bytes()) == ("my work", original)
    assert f"Copied: {FIRST}" in said and f"Kept as it was: {homework.name}" in said


@pytest.mark.parametrize("folder", ["file", "file/inside"])
def test_a_folder_that_cannot_be_made(tmp_path, folder):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match=r"Cannot write to .*file.*Name another"):
        main([str(tmp_path / folder), "--copy-only"])


@pytest.mark.parametrize(
    ("trouble", "message"),
    [
        (OSError(errno.ENOSPC, "No space left"), "No space left"),
        (KeyboardInterrupt(), "Stopped"),
    ],
)
def test_a_broken_copy_leaves_no_half_notebook(tmp_path, monkeypatch, trouble, message):
    def write_half(path, content):
        with path.open("wb") as file:
            file.write(content[:100])
        assert not list(tmp_path.glob("*.ipynb")), "not even if the power fails now"
        raise trouble

    monkeypatch.setattr(Path, "write_bytes", write_half)
    with pytest.raises(SystemExit, match=message):
        main([str(tmp_path), "--copy-only"])
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("words", "folder", "passed"),
    [
        ("--port 8912", "my-lesson", "--port=8912"),
        ("--port=8912 mine", "mine", "--port=8912"),
        ("--no-browser mine --ip 127.0.0.1", "mine", "--no-browser --ip=127.0.0.1"),
        ("--ServerApp.port 8912 --solutions -y", "my-lesson", "--ServerApp.port=8912 -y"),
    ],
)
def test_jupyterlabs_options_keep_their_values(tmp_path, monkeypatch, words, folder, passed):
    started = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", started.extend)
    main(words.split())
    assert [path.name for path in tmp_path.iterdir()] == [folder]
    assert started[2:] == passed.split()


@pytest.mark.parametrize("words", ["--prot 8912", "my lesson", "--copy-only --port 8912"])
def test_a_mistaken_command_copies_nothing(tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match="2"):
        main(words.split())
    assert not list(tmp_path.iterdir())
