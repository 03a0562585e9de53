"""What runs inside a hand-in's kernel, to keep the student's cells and the master's apart."""

import importlib.util
import os
import sys
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.core.magics.script import ScriptMagics
from IPython.utils.text import SList

import linefit_lesson

_shell: Any = get_ipython()
_imported: dict[str, Any] = {}  # The master's opening cells define these names.


def prepare(opening: list[str], folder: str) -> None:
    """Silence and disarm the kernel, and run the master's opening cells in this folder."""
    sys.stdout = sys.stderr = open(os.devnull, "w", errors="replace")  # noqa: SIM115
    _shell.display_pub.publish = _do_nothing
    _shell.showtraceback = _do_nothing
    _shell.ask_exit = _do_nothing  # Now exit() ends no more than its own line.
    _pass_over_shell_commands()
    # The student's files come last, so that a numpy.py of theirs cannot stand in for NumPy.
    sys.path[:] = [*(place for place in sys.path if place), folder]
    os.chdir(folder)
    _import_on_first_use("explorers")  # It takes longer than all the rest, and is seldom used.

    names_before = set(_shell.user_ns)
    for source in opening:
        exec(_shell.transform_cell(source), _shell.user_ns)
    for name in _shell.user_ns.keys() - names_before:
        _imported[name] = _shell.user_ns[name]


def _pass_over_shell_commands() -> None:
    """Keep the likes of !pip and %%bash from changing the lecturer's machine."""
    _shell.system = _shell.system_raw = _shell.system_piped = _do_nothing
    _shell.getoutput = lambda *_, **__: SList()
    # %%bash, %%sh and all their kind come down to this method.
    ScriptMagics.shebang = _do_nothing  # type: ignore[method-assign]
    _shell.register_magic_function(_do_nothing, "cell", "script")


def _do_nothing(*_: object, **__: object) -> None:
    pass


def given(source: str, keep: bool) -> None:
    """Run a cell of the master's, for which `data` and the like keep their first meaning.

    With `keep`, the student's later cells can use the names that it sets.
    """
    students_names = _shell.user_ns
    code = _shell.transform_cell(source)
    imports_are_intact = all(students_names.get(k) is v for k, v in _imported.items())
    if keep and imports_are_intact:
        exec(code, students_names)
        return
    before = students_names | _imported
    after = dict(before)
    exec(code, after)
    if keep:
        for name, value in after.items():
            if name not in before or before[name] is not value:
                students_names[name] = value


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
