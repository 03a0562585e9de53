"""Find a file of one of the npm packages in deno.json. The first call fetches them."""

import subprocess
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import deno

from .lesson import ROOT


def npm_file(name: str) -> Path:
    """Return the path of a file such as katex/dist/katex.min.css."""
    _deno("install")
    url = _deno("eval", f"console.log(import.meta.resolve('{name}'))")
    return Path(url2pathname(urlsplit(url).path))


def _deno(action: str, *arguments: str) -> str:
    command = [deno.find_deno_bin(), action, "--quiet", "--frozen", *arguments]
    return subprocess.check_output(command, cwd=ROOT, text=True).strip()
