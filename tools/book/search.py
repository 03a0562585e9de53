"""The text of each section, for `search.js`. Sphinx's own search cannot find a number."""

import json
from pathlib import Path

from bs4 import BeautifulSoup, Tag

# Folded answers are left out too, so that a search gives none away.
UNSEEN = ".headerlink, .aside, .explorer, .picture, details, annotation"


def write_index(site: Path) -> None:
    pages = sorted(page for page in site.glob("*.html") if page.stem not in ("index", "search"))
    sections = [section for page in pages for section in _sections(page)]
    (site / "sections.js").write_text(f"const SECTIONS = {json.dumps(sections)};", "utf-8")
    (site / "searchindex.js").unlink()


def _sections(page: Path) -> list[dict[str, str]]:
    article = BeautifulSoup(page.read_text("utf-8"), "html.parser").article
    for part in article.select(UNSEEN):
        part.extract()
    for equation in article.select(".equation"):
        number = equation.select_one(".tag, .katex-tag")
        equation.replace_with(f" [equation {_words(number).strip('()')}] " if number else " … ")
    for drawn in article.select(".katex-html"):  # Its MathML has the letters in reading order.
        drawn.extract()

    title = _words(article.h1)
    found = []
    for section in reversed(article.select("section")):  # Take each out of the one around it.
        heading = _words(section.extract().select_one("h1, h2, h3, h4").extract())
        found.append(
            {
                "link": f"{page.name}#{section['id']}",
                "title": title if heading == title else f"{title}: {heading}",
                "heading": heading,
                "text": _words(section),
            }
        )
    return found[::-1]


def _words(part: Tag) -> str:
    return " ".join(part.get_text().replace("\u200b", "").split())
