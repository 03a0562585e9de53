import errno
import re
from pathlib import Path

import pytest

from linefit_lesson.launch import FIRST, main

from .lesson import cells


@pytest.mark.parametrize(("options", "count"), [([], 11), (["--solutions"], 12)])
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


def test_a_failed_copy_leaves_no_half_notebook(tmp_path, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "read_bytes", fail)
    with pytest.raises(SystemExit, match="No space left"):
        main([str(tmp_path), "--copy-only"])
    assert not list(tmp_path.iterdir())
