"""Run the benchmarks: `make bench`, or some of the sections with `ARGS="functions drags"`."""

import os
import platform
import sys
from importlib.metadata import version

from . import (
    book,
    coverage,
    drags,
    functions,
    grading,
    in_browser,
    kernels,
    large_files,
    sliders,
)

SECTIONS = {
    "functions": functions.main,
    "coverage": coverage.main,
    "sliders": sliders.main,
    "drags": drags.main,
    "book": book.main,
    "in-browser": in_browser.main,
    "grading": grading.main,
    "run-all": kernels.run_all,
    "memory": kernels.memory,
    "large-files": large_files.main,
}
if unknown := set(sys.argv[1:]) - set(SECTIONS):
    sys.exit(f"There is no section {unknown.pop()!r}; choose from {', '.join(SECTIONS)}")

libraries = ["numpy", "pandas", "odrpack", "jupyterlab", "ipykernel", "bqplot"]
print(
    f"{os.cpu_count()} {platform.machine()} cores, Python {platform.python_version()}", end=", "
)
print(", ".join(f"{name} {version(name)}" for name in libraries))
for name in sys.argv[1:] or SECTIONS:
    print(f"\n## {name}")
    SECTIONS[name]()
