"""What a student does to an explorer, with a real pointer and real keys."""

from playwright.sync_api import expect

from tools import browser

expect.set_options(timeout=15_000)
PICTURE = ".linefit-layers > svg"
# Where a grip is uppermost on the screen: a line's middle may lie under a knob.
FREE_PLACE = """grip => {
    for (const share of [0.3, 0.7, 0.15, 0.85, 0.4, 0.6]) {
        const {x, y} = grip.getPointAtLength(share * grip.getTotalLength())
            .matrixTransform(grip.getScreenCTM());
        if (document.elementFromPoint(x, y) === grip) return [x, y];
    }
}"""


def write_notebook(path, *sources):
    return browser.write_notebook(path, "from linefit_lesson import data, explorers", *sources)


def scroll_to(part):
    """Cells take their true heights only as they come into view, so scroll until it stays."""
    place = None
    while place != (place := part.bounding_box()):
        part.evaluate("e => e.scrollIntoView({block: 'center'})")
        part.page.wait_for_timeout(150)


def settle(explorer):
    """Wait until Python has dealt with all that was sent, twice over for what was waiting."""
    explorer.page.evaluate(
        """async () => {
            const {kernel} = jupyterapp.shell.currentWidget.sessionContext.session;
            for (const _ of [1, 2]) await kernel.requestKernelInfo();
        }"""
    )


def changes_picture(explorer, action):
    settle(explorer)
    picture = explorer.locator(PICTURE).element_handle()
    before = picture.inner_html()
    action()
    changed = "([picture, before]) => picture.innerHTML !== before"
    explorer.page.wait_for_function(changed, arg=[picture, before], timeout=15_000)


def handles(explorer):
    return explorer.locator(".noUi-handle").all()


def readouts(explorer):
    return explorer.locator(".widget-readout")


def inward_key(handle):
    """Return an arrow key that has room to move the slider."""
    at_end = handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemax")
    return "ArrowLeft" if at_end else "ArrowRight"


def middle(part):
    box = part.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def click(part):
    """Click wherever a part is, whatever may lie over it."""
    part.page.mouse.click(*middle(part))


def drag(handle, *shares, steps=3):
    """Drag a slider's handle to each of these shares of its track's length."""
    handle.scroll_into_view_if_needed()
    handle.hover()
    track = handle.locator("xpath=ancestor::*[contains(@class, 'noUi-base')]").bounding_box()
    places = [(track["x"] + share * track["width"], track["y"]) for share in shares]
    pull(handle.page, middle(handle), *places, steps=steps)


def pull(page, start, *places, steps=3):
    page.mouse.move(*start)
    page.mouse.down()
    for place in places:
        page.mouse.move(*place, steps=steps)
    page.mouse.up()


def swipe(page, start, end, steps=6):
    """Drag with a finger."""
    screen = page.context.new_cdp_session(page)
    for i in range(steps + 1):
        x, y = (a + (b - a) * i / steps for a, b in zip(start, end, strict=True))
        touch = {"type": "touchMove" if i else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        screen.send("Input.dispatchTouchEvent", touch)
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def type_value(explorer, index, value, then="Enter"):
    readout = readouts(explorer).nth(index)
    readout.scroll_into_view_if_needed()
    click(readout)
    keyboard = explorer.page.keyboard
    keyboard.press("ControlOrMeta+a")
    keyboard.type(str(value))
    keyboard.press(then)


def works_by_pointer(explorer):
    """Drag each handle and slider, and click each button. Each must move the picture."""
    page = explorer.page
    for grip in explorer.locator("[data-grip]").all():
        settle(explorer)
        x, y = grip.evaluate(FREE_PLACE)
        values = readouts(explorer).all_inner_texts()
        changes_picture(explorer, lambda x=x, y=y: pull(page, (x, y), (x + 25, y + 25)))
        if values:
            expect(readouts(explorer)).not_to_have_text(values)
    for handle in handles(explorer):
        settle(explorer)
        changes_picture(explorer, lambda h=handle: h.press(inward_key(h)))
        far = 0.83 if float(handle.get_attribute("aria-valuenow")) < _halfway(handle) else 0.27
        changes_picture(explorer, lambda h=handle, far=far: drag(h, far))
    for button in explorer.locator(".widget-button").all():
        if button.inner_text() not in ("Look for files", "Save figure"):
            changes_picture(explorer, lambda b=button: click(b))


def _halfway(handle):
    return sum(float(handle.get_attribute(f"aria-value{end}")) for end in ("min", "max")) / 2


def every_explorer_answers(tab):
    for explorer in tab.explorers():
        handle = handles(explorer)[0]
        changes_picture(explorer, lambda h=handle: h.press(inward_key(h)))
