"""Build the web book: `make book [ARGS="--repository OWNER/NAME --pyodide FOLDER"]`."""

import argparse
import re
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

from sphinx.cmd.build import build_main

from . import pages, search
from .run import lite, packages

HERE = Path(__file__).parent
MARK = ".nojekyll"  # GitHub Pages needs it, and by it we know a folder that we may replace.


def _correct_labels(site: Path) -> None:
    """Mend what Sphinx and myst-nb tell a screen reader. They have no setting for it."""
    for page in site.glob("*.html"):
        html = page.read_text("utf-8")
        html = html.replace('role="heading">', 'role="heading" aria-level="2">')
        html = html.replace(' aria-label="Toggle hidden content"', "")
        page.write_text(html, "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(prog="make book", description=__doc__)
    parser.add_argument("--repository", help="OWNER/NAME on GitHub, for the links to Binder")
    parser.add_argument("--output", type=Path, default=Path("site"), help="default: site")
    parser.add_argument(
        "--pyodide",
        type=Path,
        metavar="FOLDER",
        help="serve this Pyodide distribution with the site, in place of the public one",
    )
    options = parser.parse_args()
    repository, site = options.repository, options.output
    if repository and not re.fullmatch(r"[\w.-]+/[\w.-]+", repository):
        parser.error(f"the repository must be OWNER/NAME, not {repository!r}")
    is_book = (site / MARK).exists() and (site / "frames").is_dir()
    if not is_book and (site.is_file() or any(site.glob("*"))):
        parser.error(f"{site} holds something other than the book; name another --output")
    if options.pyodide and (why := packages.why_unfit(options.pyodide)):
        parser.error(why)

    with tempfile.TemporaryDirectory() as folder:
        source, built = Path(folder) / "source", Path(folder) / "site"
        pages.write(source, built, repository)
        doctrees = Path(folder) / "doctrees"
        arguments = ["-q", "-W", "-c", HERE, "-d", doctrees, source, built]
        failed = build_main([str(argument) for argument in arguments])
        if failed:
            sys.exit("Sphinx could not build the book.")
        _correct_labels(built)
        search.write_index(built)
        lite.build(built / "run", options.pyodide)
        (built / MARK).touch()
        shutil.rmtree(site, ignore_errors=True)
        shutil.move(built, site)
    size = sum(path.stat().st_size for path in site.rglob("*") if path.is_file())
    print(f"The book is in {site}, and takes {size / 1e6:.0f} MB. To try it, run")
    print(f"    python3 -m http.server --bind 127.0.0.1 --directory {shlex.quote(str(site))}")
    print("and open http://127.0.0.1:8000/")


main()
