"""Keep a cell's answer out of sight until the reader has made a prediction."""

import contextlib
import io
from collections.abc import Iterator
from html import escape
from typing import Any


@contextlib.contextmanager
def folded() -> Iterator[None]:
    """Show whatever is printed inside `with folded():` as a fold, to open with a click."""
    import IPython.display

    display: Any = IPython.display.display
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        yield
    text = printed.getvalue().rstrip()
    fold = f"<summary>The result</summary><pre>{escape(text)}</pre>"
    html = f'<details class="outcome">{fold}</details>'
    display({"text/plain": text, "text/html": html}, raw=True)
