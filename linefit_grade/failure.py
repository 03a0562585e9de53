"""Why a cell did not run to its end."""

import re
from typing import NamedTuple

FOLDERS = re.compile(r"""(?<![^\s('"])([A-Za-z]:)?([\\/]+[^\s\\/'"()][^\\/\n'"()]*)+[\\/]+""")
CELL_FILE = re.compile(r"\((\d+\.py|<[^>]*>), line")


class Failure(NamedTuple):
    """An exception's name and its message."""

    kind: str
    message: str

    def __str__(self) -> str:
        return f"{self.kind}: {self.message[:400]}"


def without_paths(message: str) -> str:
    """Take out the lecturer's folders, and the temporary file in which a cell was run.

    Examples
    --------
    >>> without_paths("invalid syntax (2419.py, line 2)")
    'invalid syntax (line 2)'
    >>> without_paths("cannot import name 'f' from 'mine' (/tmp/a b/work/mine.py)")
    "cannot import name 'f' from 'mine' (mine.py)"
    """
    return CELL_FILE.sub("(line", FOLDERS.sub("", message))
