"""Run a student's code, and try the master's tests on it."""

import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path

from .failure import Failure
from .kernel import Died, Kernel, fresh_kernel
from .master import Master
from .work import Work

INSIDE = "__import__('importlib').import_module('linefit_grade.inside')"
STARTING = 120  # A kernel has this many seconds to start.
Step = int | str  # This is the index of a cell of the master's, or the source of a student's.


class Trial:
    """`failures` holds each step that failed. A test fails only if it never passed."""

    def __init__(self, work: Work, master: Master) -> None:
        self._work = work
        self._master = master
        self._tests = [part.at for part in master.parts if not part.written]
        self._given = [
            i
            for i, cell in enumerate(master.cells)
            if cell.kind == "code" and i not in master.answers | master.skipped
        ]
        self._opening = [i for i in self._given if i < min([*master.answers, *self._tests])]
        self._passed: set[Step] = set()
        self._banned: set[Step] = set()  # These hang or crash, and are not tried again.
        self.failures: dict[Step, Failure] = {}

    def run(self, files: dict[str, bytes], timeout: float, stop: threading.Event) -> None:
        """Run it all beside these files. After a crash, start again without the culprit."""
        while self._tests:  # With no test, there is no reason to run anything.
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
                folder = Path(name) / "work"
                folder.mkdir()
                for file, content in files.items():
                    (folder / file).write_bytes(content)
                with fresh_kernel(Path(name), timeout, stop) as kernel:
                    self._start(kernel, folder)
                    try:
                        return self._go_through(kernel)
                    except Died:
                        continue

    def _start(self, kernel: Kernel, folder: Path) -> None:
        opening = [self._master.cells[i].source for i in self._opening]
        try:
            failure = kernel.run(f"{INSIDE}.prepare({opening!r}, {str(folder)!r})", STARTING)
        except Died as death:
            failure = death.args[0]
        if failure:  # This is no fault of the student's, so there is nothing to record.
            raise ValueError(f"Python could not run the master's opening cells ({failure})")

    def _go_through(self, kernel: Kernel) -> None:
        for step in self._in_order():
            self._take(kernel, step)
        self._test_again(kernel)  # An answer may stand below its test.
        if self._passed.issuperset(self._tests):
            return
        # Cells may have been run out of order, or a name such as `data` used for two things.
        for cell in self._work.own:
            if cell.kind == "code":
                self._take(kernel, cell.source, f"{INSIDE}.restore_imports()")
        self._test_again(kernel, f"{INSIDE}.restore_imports()")

    def _in_order(self) -> Iterator[Step]:
        """Yield the student's code cells, with each of the master's where it belongs."""
        waiting = [i for i in self._given if i not in self._opening]
        handed_out = {
            self._master.blank[i].source for i in {*self._given, *self._master.skipped}
        }
        answered = {placed.cell.role for placed in self._work.placed if placed.own} - {""}
        for at, cell, own in self._work.placed:
            while waiting and waiting[0] <= at:
                yield waiting.pop(0)
            # A blank copy of an answered cell would undo the answer.
            is_blank_twin = cell.pristine and cell.role in answered
            is_needless = not own and (cell.source in handed_out or is_blank_twin)
            if cell.kind == "code" and not is_needless:
                yield cell.source
        yield from waiting

    def _test_again(self, kernel: Kernel, first: str = "") -> None:
        for test in self._tests:
            self._take(kernel, test, first)

    def _take(self, kernel: Kernel, step: Step, first: str = "") -> None:
        if step in self._banned or step in self._passed:
            return
        code = step
        if isinstance(code, int):
            source = self._master.cells[code].source
            code = f"{INSIDE}.given({source!r}, keep={step not in self._tests})"
        try:
            if first:
                kernel.run(first)
            failure = kernel.run(code)
        except Died as death:
            self.failures[step] = death.args[0]
            self._banned.add(step)
            raise
        if failure:
            self.failures[step] = failure
            if failure.kind == "Timeout":
                self._banned.add(step)
        else:
            self.failures.pop(step, None)
            if step in self._tests:
                self._passed.add(step)
