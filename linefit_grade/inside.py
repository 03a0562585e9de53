"""What runs inside a hand-in's kernel, to keep the student's cells and the master's apart."""

import importlib.util
import os
import sys
from typing import Any

from IPython.core.getipython import get_ipython

import linefit_lesson

_shell: Any = get_ipython()
_imported: dict[str, Any] = {}  # the names that the master's opening cells define


def prepare(opening: list[str]) -> None:
    """Silence the kernel, disarm it, and run the master's opening cells."""
    sys.stdout = sys.stderr = open(os.devnull, "w", errors="replace")  # noqa: SIM115
    _shell.display_pub.publish = _shell.showtraceback = lambda *_, **__: None
    _shell.ask_exit = lambda: None  # exit() ends no more than its own line
    _shell.system = lambda _: None  # !pip and %pip must not change the lecturer's Python
    _import_on_first_use("explorers")  # it takes longer than all the rest, and is seldom used
    before = set(_shell.user_ns)
    for source in opening:
        exec(_shell.transform_cell(source), _shell.user_ns)
    _imported.update({k: v for k, v in _shell.user_ns.items() if k not in before})


def given(source: str, keep: bool) -> None:
    """Run a cell of the master's, for which `data` and the like keep their first meaning."""
    theirs, code = _shell.user_ns, _shell.transform_cell(source)
    before = theirs | _imported
    if keep and all(theirs.get(name) is value for name, value in _imported.items()):
        exec(code, theirs)
        return
    exec(code, ours := dict(before))
    if keep:
        theirs.update({k: v for k, v in ours.items() if k not in before or before[k] is not v})


def restore_imports() -> None:
    """Give `data` and the like their first meaning in the student's cells too."""
    _shell.user_ns.update(_imported)


def _import_on_first_use(name: str) -> None:
    spec = importlib.util.find_spec(f"linefit_lesson.{name}")
    assert spec and spec.loader
    spec.loader = importlib.util.LazyLoader(spec.loader)
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    setattr(linefit_lesson, name, module)
    spec.loader.exec_module(module)
