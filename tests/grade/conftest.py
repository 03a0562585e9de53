import pytest

from .lecturer import Lecturer


@pytest.fixture
def lecturer(tmp_path):
    with Lecturer(tmp_path) as lecturer:
        yield lecturer
