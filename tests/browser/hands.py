"""What a student does to an explorer."""

from playwright.sync_api import expect

expect.set_options(timeout=15_000)
PICTURE = "svg[role=img]"


def changes_picture(explorer, action):
    before = explorer.locator(PICTURE).inner_html()
    action()
    expect(explorer.locator(PICTURE)).not_to_have_js_property("innerHTML", before)


def handles(explorer):
    return explorer.locator(".noUi-handle").all()


def inward_key(handle):
    """Return an arrow key that has room to move the slider."""
    at_end = handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemax")
    return "ArrowLeft" if at_end else "ArrowRight"


def drag(handle, *shares, steps=3):
    """Drag a handle to each of these shares of its track's length."""
    handle.scroll_into_view_if_needed()
    handle.hover()
    track = handle.locator("xpath=ancestor::*[contains(@class, 'noUi-base')]").bounding_box()
    mouse = handle.page.mouse
    mouse.down()
    for share in shares:
        mouse.move(track["x"] + share * track["width"], track["y"], steps=steps)
    mouse.up()


def type_value(explorer, index, value):
    readout = explorer.locator(".widget-readout").nth(index)
    readout.fill(str(value))
    readout.press("Enter")
