"""Let a package offer names whose modules are imported only when a name is first used."""

import importlib
import sys
from collections.abc import Callable
from typing import Any


def from_own_data(
    package: str, **homes: str
) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """Return a package's `__getattr__` and `__dir__`.

    Each keyword is a name, and its value is the module of `own_data` that defines it.
    """

    def find(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        home = importlib.import_module(f"linefit_lesson.own_data.{homes[name]}")
        return getattr(home, name)

    def all_names() -> list[str]:
        return [*vars(sys.modules[package]), *homes]

    return find, all_names
