"""A Sphinx extension that sets the mathematics as HTML, so a page needs no script for it."""

import json
import shutil
import subprocess
from pathlib import Path
from typing import Any

import deno
from docutils import nodes
from sphinx.application import Sphinx

from ..npm import npm_file


def setup(app: Sphinx) -> None:
    style = npm_file("katex/dist/katex.min.css")
    script = Path(__file__).with_name("katex.js")
    katex = subprocess.Popen(
        [deno.find_deno_bin(), "run", "--quiet", "--frozen", script],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    )

    def answer(question: str) -> str:
        line = katex.stdout.readline()
        if not line:
            raise RuntimeError(f"KaTeX stopped at {question}")
        return line.strip()

    def typeset(translator: Any, node: nodes.Element) -> None:
        display = isinstance(node, nodes.math_block)
        html = ""
        for tex in node.astext().split(r"\qquad"):  # On a phone, it is best to break there.
            print(json.dumps([tex, display]), file=katex.stdin, flush=True)
            html += json.loads(answer(tex))
        translator.body.append(f'<div class="equation">{html}</div>' if display else html)
        raise nodes.SkipNode

    def finish(*_: object) -> None:
        katex.communicate()
        fonts = Path(app.outdir) / "_static/katex/fonts"
        fonts.mkdir(parents=True)
        for font in style.parent.glob("fonts/*.woff2"):
            shutil.copy(font, fonts)
        for file in style, style.parents[1] / "LICENSE":
            shutil.copy(file, fonts.parent)

    app.add_html_math_renderer("katex", (typeset, None), (typeset, None))
    app.add_css_file(f"katex/{style.name}")
    app.connect("build-finished", finish)
