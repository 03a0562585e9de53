"""The web book, built as `make book` builds it, and read on a phone and at a desk."""

import gzip
import re
import subprocess
import sys
from functools import cache
from urllib.parse import unquote, urldefrag

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tools.book import pages
from tools.browser import static_host
from tools.lesson import NOTEBOOKS, ROOT, STUDENT_NOTEBOOKS, number_of, run
from tools.npm import npm_file

from ..lesson import cells, notebook
from .hands import middle, pull, scroll_to, swipe

LESSON = [f"{path.stem}.html" for path in STUDENT_NOTEBOOKS]
DOCS = ["teaching.html", "publishing.html", "equations.html", "interface.html"]
EVERY = ["index.html", *LESSON, *DOCS]
LABORATORY = "06_noise_slope_error_ratio.html"
# Whatever shows, and sticks out of the screen or out of a box that would scroll or clip it
CUT_OFF = """() => [...document.querySelectorAll('article *')].filter(e => {
    const meant = e.closest('.panel > div, .katex-mathml, svg, .headerlink');
    if (meant || !e.checkVisibility()) return false;
    const {left, right, width} = e.getBoundingClientRect();
    const scrolls = getComputedStyle(e).overflowX !== 'visible' && !e.closest('.katex')
        && e.scrollWidth > e.clientWidth + 1 && e.clientWidth > 1;
    const screen = document.documentElement.clientWidth;
    return width && (left < -0.5 || right > screen + 0.5 || scrolls);
}).map(e => e.tagName + ': ' + e.textContent.slice(0, 50))"""
FLOATING = """() => [...document.querySelectorAll('body *')]
    .filter(e => e.checkVisibility() && getComputedStyle(e).position === 'fixed')
    .filter(e => e.innerText).map(e => e.className)"""


# Ways in which the notebooks ask for something that needs Python
NEEDS_PYTHON = re.compile(
    r"Run All|Double-click|[Dd]rag (the|any|it) (?!noise)|YOUR CODE|Write your code|Your turn"
    r"|Misprint hunt|Look for files|Shift \+ Enter|To do:|Not yet|[Tt]ype (it|your|each)"
)


@cache
def axe_core():
    return npm_file("axe-core/axe.min.js").read_text("utf-8")


def serious_findings(page):
    page.evaluate(axe_core())
    options = "{rules: {'target-size': {enabled: true}}, resultTypes: ['violations']}"
    findings = page.evaluate(f"axe.run({options}).then(result => result.violations)")
    serious = [k for k in findings if k["impact"] in ("serious", "critical")]
    return [(finding["id"], finding["nodes"][0]["html"]) for finding in serious]


def build(*options):
    command = [sys.executable, "-m", "tools.book", *options]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = tmp_path_factory.mktemp("host") / "my-course"
    done = build("--output", site, "--repository", "OWNER/REPO")
    assert done.returncode == 0, done.stderr
    return site


@pytest.fixture(scope="module")
def address(site):
    with static_host(site) as address:
        yield address


@pytest.fixture
def visit(browser, address):
    """Open a page. Any failed request, script error or request to another host is a fault."""
    contexts, faults = [], []

    def visit(name, width=1366, height=768, settled=False, **options):
        size = {"width": width, "height": height}
        contexts.append(browser.new_context(viewport=size, **options))
        page = contexts[-1].new_page()
        page.requested = []
        page.route(
            lambda url: not url.startswith((address, "file:")),
            lambda route: (faults.append(route.request.url), route.abort()),
        )
        page.on("request", lambda request: page.requested.append(request.url))
        page.on("response", lambda answer: answer.ok or faults.append(answer.url))
        page.on("pageerror", faults.append)
        url = name if name.startswith("file:") else address + name
        page.goto(url, wait_until="networkidle" if settled else "load")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


def soup(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


def test_its_size_its_links_and_no_solution(site):
    files = [path for path in site.rglob("*") if path.is_file()]
    assert sum(path.stat().st_size for path in files) < 100e6
    parsed = {name: soup(site / name) for name in EVERY}
    for name, page in parsed.items():
        for link in page.select("a[href]"):
            target, anchor = urldefrag(unquote(link["href"]))
            target, _, opened = target.partition("?path=")
            assert not opened or (site / "run/files" / opened).is_file()
            if "://" not in target:
                assert (site / (target or name)).is_file(), (name, target)
                assert not anchor or parsed[target or name].find(id=anchor), (name, anchor)
            elif "/blob/HEAD/" in target:
                assert (ROOT / target.partition("/blob/HEAD/")[2]).is_file(), target
    for path in STUDENT_NOTEBOOKS:
        links = {link["href"] for link in parsed[f"{path.stem}.html"].select("article a")}
        binder = "https://mybinder.org/v2/gh/OWNER/REPO/HEAD?urlpath=lab/tree/notebooks/"
        assert {binder + path.name, f"notebooks/{path.name}"} <= links
        (button,) = parsed[f"{path.stem}.html"].select("a.run")
        assert button.text == "Run this page" and button["href"].endswith(path.name)
        for folder in "notebooks", "run/files":
            assert (site / folder / path.name).read_bytes() == path.read_bytes()

    master = NOTEBOOKS / "solutions/07_exercise_5_2.ipynb"
    answers = [c for c in cells(master, "markdown") if c.metadata["nbgrader"]["solution"]]
    phrases = [max(re.findall(r"[a-z ]+", cell.source), key=len) for cell in answers]
    for path in (p for p in files if p.suffix in (".html", ".ipynb", ".txt", ".md")):
        text = path.read_text("utf-8")
        assert not any(words in text for words in [*phrases, "BEGIN SOLUTION"]), path
    assert "The slope is b = 1.029" in parsed["09_your_own_data.html"].text
    assert "Shift + Enter" not in parsed["00_start_here.html"].text  # It is tagged not-in-book.
    numbers = "".join(tag.text for k in LESSON for tag in parsed[k].select(".katex-html"))
    assert all(f"(5.{number})" in numbers for number in range(58, 74))


def test_with_no_repository_there_is_no_link_to_binder(tmp_path):
    page = pages._page(notebook("09"), tmp_path, None)
    assert "mybinder" not in str(page) and "download the notebook" in str(page)
    assert pages._with_links("See [this](grading.md#x).", ["a"], None) == "See this."


def test_it_replaces_no_folder_but_its_own(tmp_path):
    (mine := tmp_path / "notes.txt").write_text("mine")
    assert "something other than the book" in build("--output", tmp_path).stderr
    assert mine.exists()
    assert "no Pyodide distribution" in build("--pyodide", tmp_path).stderr
    assert "OWNER/NAME" in build("--repository", "https://example.org/a/b").stderr


@pytest.mark.parametrize("name", EVERY)
def test_a_page_on_a_phone_and_on_paper(visit, site, address, name):
    page = visit(name, 390, 844, settled=True, is_mobile=True, has_touch=True)
    loaded = {site / url.removeprefix(address).partition("?")[0] for url in page.requested}
    assert sum(len(gzip.compress(path.read_bytes())) for path in loaded) < 1.5e6
    page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
    assert page.evaluate(CUT_OFF) == []
    prose = page.locator("article :is(p, li, td)").filter(has_not=page.locator("code, .katex"))
    assert prose.filter(has_text=re.compile(r"\$|\*\*")).all_inner_texts() == []
    assert serious_findings(page) == []
    for picture in page.locator(".picture").all():
        assert len(picture.get_attribute("aria-label")) > 20
        for image in picture.locator("img").all():
            assert image.evaluate("e => e.naturalWidth") > 0
            assert image.bounding_box()["width"] / 7.6 * 10 / 72 >= 10, (
                "10-point type, in pixels"
            )

    page = visit(name, 720, 1000)
    page.emulate_media(media="print")
    assert page.evaluate(CUT_OFF) == []
    for answer in page.locator("article details:not(.hide) > :not(summary)").all():
        assert answer.is_visible()
    assert page.locator(".explorer button:visible").count() == 0
    assert page.evaluate(FLOATING) == [], "it would be printed over the text of every sheet"


@pytest.mark.parametrize("path", STUDENT_NOTEBOOKS, ids=number_of)
def test_every_control_shows_what_the_notebook_does(visit, path):
    page = visit(f"{path.stem}.html")
    sources = [c.source for c in cells(path, "code") if "check_step(" not in c.source]
    originals = [explorer for explorer in run(sources) if hasattr(explorer, "scene")]
    for original, explorer in zip(originals, page.locator(".explorer").all(), strict=True):
        caption, start = explorer.locator(".numbers"), original.settings

        def same(original=original, explorer=explorer, caption=caption):
            expect(caption).to_have_text(str(original))
            for panel in explorer.locator(".panel").all():
                drawn = panel.locator("path").evaluate_all(
                    "p => p.map(e => e.getAttribute('d'))"
                )
                assert drawn == original.live.frame["paths"][: len(drawn)] != []

        same()
        for slider in explorer.get_by_role("slider").all():
            label = slider.locator("xpath=../span[1]").inner_text()
            (key,) = (k for k, s in original.sliders.items() if s.description == label)
            live = original.sliders[key]
            for press, end in ("Home", live.min), ("End", live.max):
                slider.press(press)
                original.set(**{key: 2**end if hasattr(live, "base") else end})
                same()
        for button in original.buttons[::-1]:  # New sample comes last, after a case
            if button.description != "New sample":
                original.set(**start)
            button.click()
            explorer.get_by_role("button", name=button.description, exact=True).click()
            same()


def test_three_sliders_together_by_finger_and_by_mouse(visit):
    for options, move in ({"width": 390, "has_touch": True}, swipe), ({}, pull):
        explorer = visit(LABORATORY, **options).locator(".explorer").first
        scroll_to(explorer.locator(".sliders"))
        for name, share in ("noise", 1), ("slope", 0), ("error ratio", 1):
            slider = explorer.get_by_role("slider", name=name)
            box, at = (
                slider.bounding_box(),
                int(slider.input_value()) / int(slider.get_attribute("max")),
            )
            knob = box["x"] + 8 + at * (box["width"] - 16), middle(slider)[1]
            move(explorer.page, knob, (box["x"] + share * box["width"], knob[1]))
        sigma_x = 1.5 / 65**0.5
        expect(explorer.locator(".numbers")).to_contain_text(
            f"σx = {sigma_x:.2f}, σy = {8 * sigma_x:.2f}. Slopes: true line −3.00"
        )


def test_it_works_from_a_disk_too(visit, site):
    explorer = visit((site / LABORATORY).as_uri()).locator(".explorer").first
    explorer.get_by_role("button", name="Noisier y").click()
    expect(explorer.locator(".numbers")).to_contain_text("orthogonal 2.31")


@pytest.mark.parametrize("name", LESSON)
def test_a_section_that_asks_for_python_leads_to_it(site, name):
    page = soup(site / name)
    for section in reversed(page.select("article section")):
        section.extract()
        if asked := NEEDS_PYTHON.search(section.text):
            links = section.select("a[href^='run/']:not(.limit a)")
            assert links, (section["id"], asked[0])
        assert not section.select("[data-grip], [stroke='#e69f0055']"), "a halo that is dead"


def test_no_serious_finding_at_a_desk_in_the_dark(visit):
    for name in "index.html", "04_minimizing_chi_square.html", "search.html?q=slope":
        assert serious_findings(visit(name, color_scheme="dark")) == []


def test_the_page_says_what_its_sliders_cannot_do_and_the_buttons_stay_put(visit):
    explorer = visit(LABORATORY, 390, 844).locator(".explorer").first
    explorer.get_by_role("button", name="Equal errors").click()
    expect(explorer.locator(".value").last).to_have_text("2000")
    expect(explorer.locator(".limit")).to_be_hidden()
    places = "all => all.map(e => [e.offsetLeft, e.offsetTop, e.offsetWidth])"
    before = explorer.locator("button").evaluate_all(places)
    explorer.get_by_role("slider", name="noise").press("ArrowRight")
    expect(explorer.get_by_role("status")).to_contain_text("only with points at 60")
    explorer.get_by_role("button", name="New sample").click()
    expect(explorer.get_by_role("status")).to_contain_text("no new samples")
    assert explorer.locator("button").evaluate_all(places) == before


def test_a_finger_that_scrolls_from_a_slider_leaves_its_value(visit):
    page = visit(LABORATORY, 390, 844, is_mobile=True, has_touch=True)
    slider, caption = page.get_by_role("slider").first, page.locator(".numbers").first
    scroll_to(slider)
    before, top = (slider.input_value(), caption.inner_text()), page.evaluate("scrollY")
    x, y = slider.bounding_box()["x"] + 10, middle(slider)[1]
    swipe(page, (x, y), (x + 4, y - 150))
    page.wait_for_timeout(500)
    assert page.evaluate("scrollY") > top
    assert (slider.input_value(), caption.inner_text()) == before
    scroll_to(slider)
    page.touchscreen.tap(x, middle(slider)[1])
    expect(caption).to_contain_text("σx = 0.00")


def test_a_slow_or_lost_frame_shows_at_the_picture(visit):
    page, held = visit(LABORATORY), []
    page.route("**/case-*.js", lambda route: held.append(route))
    says = "words => getComputedStyle(document.querySelector('.picture'), '::after')"
    says += ".content.includes(words)"
    page.get_by_role("button", name="Noisier y").click()
    page.wait_for_function(says, arg="Loading")
    page.wait_for_timeout(100)
    held.pop().abort()
    page.wait_for_function(says, arg="did not load")
    page.unroute("**/case-*.js")
    page.get_by_role("button", name="Noisier y").click()
    expect(page.locator(".numbers").first).to_contain_text("orthogonal 2.31")
    assert not page.evaluate(says, "did not load")


@pytest.mark.parametrize(
    ("query", "place"),
    [("5.65", "The cubic collapses"), ("deming", "Glossary"), ("Jackknife", "the jackknife")],
)
def test_search_shows_the_words_and_jumps_to_them(visit, query, place):
    page = visit("index.html")
    page.get_by_placeholder("Search").fill(query)
    page.keyboard.press("Enter")
    results = page.locator("#search-results li")
    expect(results.first.locator("mark")).to_have_text(re.compile(f"^{query}$", re.I))
    assert "\\" not in "".join(results.all_inner_texts())
    results.filter(has_text=place).first.get_by_role("link").click()
    expect(page.get_by_role("heading", name=place)).to_be_in_viewport()


def test_a_query_stays_text_and_an_answer_stays_folded(visit):
    page = visit("search.html?q=<b>four times as many")
    expect(page.get_by_role("status")).to_have_text(
        "Sections with “<b>four times as many”: none."
    )
    page = visit("08_how_sure_is_the_slope.html")
    answer = page.get_by_text("About four times as many")
    expect(answer).to_be_hidden()
    page.get_by_text("Answer", exact=True).first.click()
    expect(answer).to_be_visible()


def test_the_button_opens_the_notebook_and_says_when_python_cannot_load(browser, address):
    with browser.new_context(service_workers="block") as context:
        page, held = context.new_page(), []
        context.route(lambda url: not url.startswith(address), lambda route: held.append(route))
        page.goto(address + LABORATORY)
        page.locator("a.run").click()
        expect(page.locator(".jp-RenderedMarkdown h1")).to_contain_text("06 Noise")
        expect(page.locator(".jp-RenderedImage img").first).to_be_visible()
        expect(page.locator("#python-status")).to_contain_text("Python is loading")
        while not held:
            page.wait_for_timeout(100)
        assert held[0].request.url.endswith("/pyodide/v314.0.8/full/pyodide.mjs")
        held[0].abort()
        expect(page.locator("#python-status")).to_contain_text("Python could not load")


def test_from_a_disk_the_button_says_why_python_cannot_run(browser, site):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((site / LABORATORY).as_uri())
        page.locator("a.run").click()
        expect(page.locator("#python-status")).to_contain_text("cannot run from a folder")


def test_the_summary_of_the_derivation_prints_on_one_sheet(visit):
    page = visit("05b_derive_it_yourself.html", 720, 1000)
    page.emulate_media(media="print")
    expect(page.locator(".new-page")).to_have_css("break-before", "page")
    summary = page.locator("section:has(> h2:has-text('Summary'))")
    assert summary.bounding_box()["height"] < 9.5 * 96  # A letter sheet has room for 10 inches.
