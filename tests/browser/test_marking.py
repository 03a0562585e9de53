"""A lecturer marks a class from the keyboard."""

import base64
import io
import signal

import pytest
from PIL import Image
from playwright.sync_api import expect

from ..grade.students import WRITTEN, Notebook, lay_out, rows, start

HOSTILE = r"""<script>document.title = "hacked"</script> <img src="x" onerror="alert(1)">
![](http://127.0.0.1:9/spy.png) [link](javascript:alert(1)) {{ 7 * 7 }}
$\text{<b>bold</b>} \href{javascript:alert(1)}{x} \style{position:fixed}{y}$ and $\frac{1$"""
DERIVATION = r"""With $u = x/\sigma_x$ and $a < b$,
$$b = \frac{\sigma_y}{\sigma_x}\,c$$
![my sketch](attachment:my%20sketch.png)"""


@pytest.fixture
def marking(browser, tmp_path):
    Image.new("RGB", (120, 80), "teal").save(png := io.BytesIO(), "png")
    ann = Notebook().write("2-derivation", DERIVATION)
    pasted = {"image/png": base64.b64encode(png.getvalue()).decode()}
    ann.cell("2-derivation")["attachments"] = {"my sketch.png": pasted}
    bo = Notebook().write("1-observations", HOSTILE).write("slopes", "import nothing")
    lay_out(tmp_path / "in", {"Ann.ipynb": ann, "Bo <i>.ipynb": bo})
    restore = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    run = start(tmp_path, "in", "--mark", "--no-browser", **restore)
    address = next(line for line in run.stdout if line.startswith("Mark at")).split()[-1]
    page, requests = browser.new_page(), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(address)
    yield page, run
    page.close()
    run.kill()
    assert all(url.startswith((address, "data:")) for url in requests)


def give(page, points, comment=None):
    expect(page.get_by_label("Points")).to_be_focused()
    page.keyboard.type(points)
    if comment:
        page.keyboard.press("Tab")
        page.keyboard.type(comment)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def test_a_class_is_marked_question_by_question(marking, tmp_path):
    (page, run), csv = marking, tmp_path / "grades.csv"
    answer = page.get_by_role("region", name="Answer")
    expect(page.get_by_role("link", name="Go on marking")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page).to_have_title("1-observations: Ann")
    expect(page.locator("aside")).to_contain_text("Marking guide. 1 point for both directions")
    for wrong in "3", "-1", "nan":
        give(page, wrong)
        expect(page.get_by_role("alert")).to_contain_text("is not a mark from 0 to 2")
    assert rows(csv)["Ann"]["1-observations"] == ""
    give(page, "1,5", "Say <why>, for $k > 1$.")
    assert rows(csv)["Ann"]["1-observations"] == "1.5"

    expect(page).to_have_title("1-observations: Bo <i>")
    expect(answer).to_contain_text('<script>document.title = "hacked"</script>')
    expect(answer).to_contain_text("{{ 7 * 7 }}")
    expect(answer.locator("script, img, a, b, [href], [style]")).to_have_count(0)
    give(page, "0", "#1")

    expect(page).to_have_title("2-derivation: Ann")
    expect(answer.locator("math")).to_have_text(["u=x/σx", "a<b", "b=σyσxc"])
    top, bottom = (part.bounding_box() for part in answer.locator("mfrac > *").all())
    assert top["y"] < bottom["y"]
    expect(answer.locator("img")).to_have_js_property("naturalWidth", 120)
    # A mark typed into the CSV meanwhile is kept, and its answer is not asked for.
    csv.write_text(csv.read_text("utf-8").replace('"0","","5"', '"0","3","5"'), "utf-8")
    give(page, "4")
    for _ in range(2):
        give(page, "3")
    expect(page).to_have_title("5-simulation: Bo <i>")
    expect(answer).to_contain_text("No module named 'nothing'")
    for _ in range(5):
        give(page, "1")
    expect(page.get_by_role("heading")).to_have_text("All marked")

    run.kill()  # not even a crash loses a mark
    table = rows(csv)
    assert [table["Ann"][part] for part in WRITTEN] == ["1.5", "4", "3", "1", "1"]
    assert [row["total"] for row in table.values()] == ["18.5", "16"]
    ann, bo = sorted((tmp_path / "grades-feedback").iterdir())
    page.set_viewport_size({"width": 320, "height": 600})
    for path, total, other in (ann, "18.5", "Bo"), (bo, "16", "Ann"):
        page.set_content(path.read_text("utf-8"))
        expect(page.locator("body")).to_contain_text(f"Total: {total} of 20")
        expect(page.locator("body")).to_contain_text("Say <why>, for k>1.")
        expect(page.locator("body")).not_to_contain_text(other)
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        assert page.locator("section p").first.bounding_box()["width"] > 270


def test_students_are_joined_picked_and_split_with_the_mouse(marking, tmp_path):
    page, _ = marking
    page.get_by_role("link", name="Bo <i>").click()
    page.get_by_label("The same person as").fill("Ann")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading")).to_have_text("Open questions: 1")
    page.keyboard.press("Enter")
    page.get_by_role("row", name="Bo <i>.ipynb").get_by_role("button").click()
    expect(page.get_by_role("row", name="Bo <i>.ipynb")).to_contain_text("graded")
    assert rows(tmp_path / "grades.csv")["Ann"]["automatic total"] == "7"
    page.get_by_role("link", name="Ann.ipynb").click()
    expect(page.get_by_alt_text("my sketch")).to_have_js_property("naturalWidth", 120)
    page.get_by_role("link", name="Files").click()
    page.get_by_label("Select Ann.ipynb").check()
    page.get_by_label("Give the selected files to").fill("Cy")
    page.keyboard.press("Enter")
    expect(page.get_by_role("row", name="Ann.ipynb")).to_contain_text("Cy")
    assert list(rows(tmp_path / "grades.csv")) == ["Ann", "Cy"]


def test_a_mark_can_be_changed_and_the_pages_are_private(marking, tmp_path):
    page, run = marking
    assert page.request.get(page.url.rsplit("/", 2)[0] + "/0/1").status == 404
    page.get_by_role("row", name="Ann").get_by_role("link", name="5", exact=True).click()
    give(page, "4.5", "A clumsy loop.")
    assert rows(tmp_path / "grades.csv")["Ann"]["automatic total"] == "7.5"
    page.get_by_role("link", name="3-function").click()
    expect(page.locator("#now")).to_have_text("now 4.5")
    give(page, "2")
    assert rows(tmp_path / "grades.csv")["Ann"]["3-function"] == "2"
    page.get_by_role("link", name="3-function").click()
    expect(page.get_by_label("Comment")).to_have_value("A clumsy loop.")
    page.get_by_label("Points").fill("-")
    page.get_by_role("button", name="Next").press("Enter")
    expect(page).to_have_title("3-function: Bo <i>")
    assert rows(tmp_path / "grades.csv")["Ann"]["3-function"] == "5"
    run.send_signal(signal.SIGINT)
    assert "Marks to give: 11" in run.communicate()[0] and run.returncode == 0
