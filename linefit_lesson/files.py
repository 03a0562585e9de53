"""Writing a file so that a crash, Ctrl-C or a full disk cannot leave half of it."""

import os
from pathlib import Path


def write_whole(path: Path, content: bytes, mode: int = 0o666) -> None:
    """Write under another name, and take the real one only when all is there."""
    part = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        part.touch(mode)
        part.write_bytes(content)
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)
