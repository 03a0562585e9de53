"""In a browser, Python fetches SciPy or SymPy only when a cell imports it. Say so."""

import sys
from importlib.abc import MetaPathFinder

FETCHED_ON_DEMAND = {"scipy": "SciPy", "sympy": "SymPy"}


class _NotFetched(MetaPathFinder):
    """Python asks this last, when it has found a module nowhere else."""

    def find_spec(self, name: str, *_: object, **__: object) -> None:
        if name in FETCHED_ON_DEMAND:
            raise ModuleNotFoundError(
                f"This needs {FETCHED_ON_DEMAND[name]}, which is not loaded yet. "
                f"Add the line `import {name}` to the cell, and run it again. "
                "If that line is there, check the connection.",
                name=name,
            )


def explain_missing_libraries() -> None:
    if sys.platform == "emscripten":
        sys.meta_path.append(_NotFetched())
