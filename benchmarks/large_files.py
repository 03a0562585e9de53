"""The peak memory of reading each kind of text file at the stated limit."""

import subprocess
import sys
import tempfile
from pathlib import Path

from linefit_lesson.own_data.reading.cells import LIMIT_MB

from .table import verdict

# What comes before the rows, a row, and the encoding
KINDS = {
    "commas": ("x,y\n", "12.345,6.789\n", "utf-8"),
    "single digits": ("x,y\n", "1,2\n", "utf-8"),
    "aligned": ("x y\n", "  12.345   6.789\n", "utf-8"),
    "aligned, with phrases": ("my site   x   y\n", "North bay   12.345   6.789\n", "utf-8"),
    "decimal commas, CRLF": ("Größe;x;y\r\n", "2026-03-01 12:00;12,345;6,7\r\n", "cp1252"),
    "quoted, with an emoji": ('"Run 🙂\n2"\n"id","x","y"\n', '"a","12.345","6.789"\n', "utf-8"),
    "thousands and minus signs": ("x\ty\n", "12,345.5\t−6.789\n", "utf-8"),
    "comments and blanks": ("x,y\n", "12.345,NA\n# again\n\n", "utf-8"),
    "single digits, with an emoji": ("🙂\nx,y\n", "1,2\n", "utf-8"),
    "UTF-16": ("\ufeffx\ty\n", "12.345\t6.789\n", "utf-16-le"),
}
READ = """
import resource, sys, time
from linefit_lesson import read_columns
start = time.perf_counter()
rows = len(read_columns(sys.argv[1], "x", "y")[0])
print(rows, time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


def main():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "large.txt"
        for kind, (top, row, encoding) in KINDS.items():
            count = (LIMIT_MB * 10**6 - 100) // len(row.encode(encoding))
            path.write_bytes(top.encode(encoding) + row.encode(encoding) * count)
            rows, seconds, peak = subprocess.check_output(
                [sys.executable, "-c", READ, path]
            ).split()
            assert int(rows) == count
            gigabytes = int(peak) * 1024 / 1e9  # Linux counts in kibibytes
            print(
                f"{kind:28}{count:12,} rows {float(seconds):6.1f} s {gigabytes:5.2f} GB"
                f"  target 2 GB: {verdict(gigabytes < 2)}",
                flush=True,
            )
