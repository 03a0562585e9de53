"""A fresh Python kernel for one hand-in, which can be timed and stopped."""

import contextlib
import os
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import psutil
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import KernelManager

from .failure import Failure, without_paths

PATIENCE = 10  # A cell that only waits gets this many times its allowance, by the clock.
GRACE = 5  # An interrupted cell must stop within this many seconds.
MOST_MEMORY = 2 * 10**9  # A kernel that holds more bytes is stopped.


class Died(Exception):
    """The kernel is gone, or will not listen. Its argument is the `Failure`."""


class Stopped(Exception):
    """The lecturer has stopped the run."""


class _ThisPython(KernelManager):
    """Starts the Python that we run in, whatever kernels and PATH the lecturer has."""

    @property
    def kernel_spec(self) -> KernelSpec:
        start = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        return KernelSpec(argv=[*start, "--HistoryManager.enabled=False"], language="python")


class Kernel:
    """Runs code. Time is the processor's, so that a busy machine costs nobody a point."""

    def __init__(
        self, manager: Any, client: Any, timeout: float, stop: threading.Event
    ) -> None:
        self._manager = manager
        self._client = client
        self._timeout = timeout
        self._stop = stop
        self._process = psutil.Process(manager.provisioner.pid)

    def run(self, code: str, allowance: float | None = None) -> Failure | None:
        """Run a cell, and return its failure if it has one."""
        self._client.execute(code, silent=True, allow_stdin=False, stop_on_error=False)
        reply = self._reply(allowance or self._timeout)
        if reply is None:
            self._manager.interrupt_kernel()
            late = Failure("Timeout", f"it was still running after {self._timeout:g} s")
            if self._reply(GRACE, patience=2) is None:
                raise Died(late)
            return late
        if reply["status"] == "ok":
            return None
        return Failure(reply["ename"], without_paths(reply["evalue"]))

    def _reply(self, allowance: float, patience: float = PATIENCE) -> dict[str, Any] | None:
        start = self._used()
        deadline = time.monotonic() + patience * allowance
        while self._used() < start + allowance and time.monotonic() < deadline:
            if self._stop.is_set():
                raise Stopped
            with contextlib.suppress(queue.Empty):
                reply = self._client.get_shell_msg(timeout=0.1)
                if reply["msg_type"] == "execute_reply":
                    return dict(reply["content"])
        return None

    def _used(self) -> float:
        """Return the processor's time so far, unless the kernel is dead or holds too much."""
        crash = Failure("Crash", "it stopped Python itself")
        if not self._manager.is_alive():
            raise Died(crash)
        try:
            family = [self._process]
            if os.name == "nt":  # There, the real Python is a child.
                family += self._process.children()
            memory = sum(member.memory_info().rss for member in family)
            seconds = sum(sum(member.cpu_times()[:2]) for member in family)
        except psutil.Error:
            raise Died(crash) from None
        if memory > MOST_MEMORY:
            raise Died(Failure("Memory", f"it used more than {MOST_MEMORY / 1e9:g} GB"))
        return float(seconds)


@contextlib.contextmanager
def fresh_kernel(scratch: Path, timeout: float, stop: threading.Event) -> Iterator[Kernel]:
    """Yield a kernel that starts in `scratch`, with none of the lecturer's settings."""
    sockets = {"transport": "ipc", "ip": str(scratch / "k")} if os.name == "posix" else {}
    manager = _ThisPython(connection_file=str(scratch / "kernel.json"), **sockets)
    settings = {
        "IPYTHONDIR": str(scratch / "ipython"),
        "MPLBACKEND": "agg",
        "OPENBLAS_NUM_THREADS": "1",  # There is a kernel for each core already.
        "OMP_NUM_THREADS": "1",
    }
    quiet = subprocess.DEVNULL
    manager.start_kernel(cwd=scratch, env=os.environ | settings, stdout=quiet, stderr=quiet)
    client = manager.client()
    try:
        client.start_channels(iopub=False, stdin=False, hb=False, control=False)
        yield Kernel(manager, client, timeout, stop)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
