"""Imports run downward, and the lesson loads neither the data tool nor the grader."""

import ast
import graphlib
import importlib.util
import subprocess
import sys

import pytest

from tools.lesson import ROOT, STUDENT_NOTEBOOKS

from .lesson import cells

# A module may import those of its own layer, and of the layers after it.
LAYERS = [
    "linefit_grade",
    "linefit_lesson.launch",
    "linefit_lesson.own_data",
    "linefit_lesson.homework",
    "linefit_lesson.practice",
    "linefit_lesson.explorers",
    "linefit_lesson.figures",
    "linefit_lesson.algebra",
    "linefit_lesson.student_code",
    "linefit_lesson.data",
    "linefit_lesson.fitting",
    "linefit_lesson.folding",
    "linefit_lesson.files",
    "linefit_lesson.lazy",
    "linefit_lesson.in_browser",
]
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for package in ("linefit_lesson", "linefit_grade")
    for path in (ROOT / package).rglob("*.py")
}


def statements(node):
    """Yield every import, except those that only tell a type checker of the lazy names."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Import | ast.ImportFrom):
            yield child
        elif not (isinstance(child, ast.If) and ast.unparse(child.test) == "TYPE_CHECKING"):
            yield from statements(child)


def imports(module):
    path = MODULES[module]
    package = module if path.stem == "__init__" else module.rpartition(".")[0]
    found = set()
    for node in statements(ast.parse(path.read_text("utf-8"))):
        for alias in node.names:
            if isinstance(node, ast.Import):
                found.add(alias.name)
            else:
                source = "." * node.level + (node.module or "")
                source = importlib.util.resolve_name(source, package)
                inner = f"{source}.{alias.name}"
                found.add(inner if inner in MODULES else source)
    return found & MODULES.keys()


def layer(module):
    if module == "linefit_lesson":
        return 0.5  # It gathers the public names, so only the grader may import it.
    return next(i for i, name in enumerate(LAYERS) if f"{module}.".startswith(f"{name}."))


def test_imports_run_downward_and_never_in_a_circle():
    graph = {module: imports(module) for module in MODULES}
    assert "linefit_lesson.fitting.moments" in graph["linefit_lesson.fitting.fits"]
    upward = [(a, b) for a, others in graph.items() for b in others if layer(b) < layer(a)]
    assert upward == []
    graphlib.TopologicalSorter(graph).prepare()  # This raises CycleError on a circle.


def test_the_lectures_load_neither_the_data_tool_nor_the_grader():
    lines = [
        line
        for path in STUDENT_NOTEBOOKS
        if path.name < "08"
        for cell in cells(path, "code")
        for line in cell.source.splitlines()
        if line.startswith("from linefit_lesson") and not line.endswith("(")
    ]
    script = [*lines, "import linefit_lesson.homework, sys", "explorers.laboratory()"]
    script.append("print(*sys.modules)")
    done = subprocess.run([sys.executable, "-c", "\n".join(script)], capture_output=True)
    loaded = set(done.stdout.decode().split())
    assert "linefit_lesson.explorers.topics" in loaded, done.stderr
    assert not loaded & {
        "linefit_lesson.own_data",
        "linefit_grade",
        "bs4",
        "pandas",
        "openpyxl",
    }


@pytest.mark.parametrize(
    "name", ["linefit_lesson", "linefit_lesson.explorers", "linefit_lesson.figures"]
)
def test_every_public_name_is_where_users_find_it(name):
    package = importlib.import_module(name)
    for public in package.__all__:
        assert public in dir(package) and callable(getattr(package, public))
    with pytest.raises(AttributeError, match="no attribute 'analyse'"):
        _ = package.analyse
