"""Markdown and mathematics as HTML that needs no script and no network.

Whatever a student typed stays text: their HTML is shown as they typed it, and only
pictures that are in the notebook itself are drawn.
"""

import html
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from tornado.template import Loader

from .cells import Cell

PAGES = Loader(str(Path(__file__).with_name("pages")))
LONGEST = 50_000  # A cell of more characters is shown as plain text.
EMBEDDED = re.compile(r"data:image/(png|jpeg|gif|webp);base64,[\w+/=]*")
INLINE = re.compile(rf"""<img\s[^<>]*?src=["']({EMBEDDED.pattern})["'][^<>]*>""")
# Of these environments, the converter knows only align.
ALIGNED = re.compile(r"\{(align|aligned|gather|gathered|eqnarray)\*?\}")
OVERLINE = "\N{HORIZONTAL BAR}"
PRODUCT = re.compile(r"(?<=[\w)'])\*+(?=[\w(])")
ACTIVE = {"href", "style", "class", "id", "src"}  # TeX commands can set these attributes.


def page(name: str, **values: Any) -> bytes:
    """Fill in one of the templates, which escape all that is not marked raw."""
    return PAGES.load(name).generate(
        prose=prose, remark=remark, show=show, signed=signed, **values
    )


def signed(points: float) -> str:
    return f"{points:+g}".replace("-", "−")


def remark(text: str) -> str:
    """Return a lecturer's comment as HTML. Apart from $…$, it is shown as it was typed."""
    return str(_PLAIN.renderInline(text))


def prose(text: str) -> str:
    """Return Markdown as HTML."""
    return show(Cell("markdown", text, {}))


def show(cell: Cell) -> str:
    """Return a cell as HTML, with its pictures and what it printed."""
    unused = dict(cell.pictures)
    if cell.kind == "code" or len(EMBEDDED.sub("", cell.source)) > LONGEST:
        body = f"<pre>{html.escape(cell.source)}</pre>"
    else:
        body = _MARKDOWN.render(
            INLINE.sub(r"![](\1)", cell.source), {"pictures": cell.pictures, "unused": unused}
        )
    if cell.printed:
        body += f'<pre class="printed">{html.escape(cell.printed)}</pre>'
    return body + "".join(_picture(address, name) for name, address in unused.items())


def _picture(address: str, name: str) -> str:
    if not EMBEDDED.fullmatch(address):
        return html.escape(f"[a picture that is not in the notebook: {address[:100]}]")
    return f'<img alt="{html.escape(name)}" src="{address}">'


def _image(_: object, tokens: Sequence[Token], i: int, __: object, env: dict[str, Any]) -> str:
    address = str(tokens[i].attrs["src"])
    name = _MARKDOWN.normalizeLinkText(address).removeprefix("attachment:")
    env["unused"].pop(name, None)
    return _picture(env["pictures"].get(name, address), tokens[i].content)


def _mathematics(_: object, tokens: Sequence[Token], i: int, *__: object) -> str:
    tex = tokens[i].content
    display = "inline" if tokens[i].type == "math_inline" else "block"
    try:
        root = convert_to_element(ALIGNED.sub("{align*}", tex), display=display)
        for element in root.iter():
            element.text = html.unescape(element.text or "")  # It writes σ as an entity.
            element.attrib = {
                key: html.unescape(value) for key, value in element.items() if key not in ACTIVE
            }
        for mean in [e for e in root.iter("mover") if e[-1].text == OVERLINE]:
            mean.tag = "mrow"  # Browsers do not stretch the bar, so the style sheet draws it.
            mean.attrib = {"class": "mean"}
            del mean[-1]
        return ElementTree.tostring(root, encoding="unicode", short_empty_elements=False)
    except Exception:  # The converter has a class of error for each kind of broken TeX.
        return f"<code>{html.escape(tex)}</code>"


def _product(state: StateInline, silent: bool) -> bool:
    """Keep the stars of a*b and x**2, which Markdown would take for emphasis."""
    stars = PRODUCT.match(state.src, state.pos)
    if not stars:
        return False
    if not silent:
        state.pending += stars[0]
    state.pos = stars.end()
    return True


_MARKDOWN = MarkdownIt("js-default", {"breaks": True})
_MARKDOWN.use(dollarmath_plugin, double_inline=True).use(amsmath_plugin)
_MARKDOWN.inline.ruler.before("emphasis", "product", _product)
_MARKDOWN.disable(["link", "autolink"])
_MARKDOWN.add_render_rule("image", _image)
_PLAIN = MarkdownIt("zero").use(dollarmath_plugin, double_inline=True, allow_digits=False)
for _rule in "math_inline", "math_inline_double", "math_block", "math_block_label", "amsmath":
    _MARKDOWN.add_render_rule(_rule, _mathematics)
    _PLAIN.add_render_rule(_rule, _mathematics)
