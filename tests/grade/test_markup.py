"""What students write is shown as they meant it, and never acts."""

from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linefit_grade.markup import prose

PIECES = [
    *["$", "$$", "{", "}", "<", ">", "&", '"', "'", "*", "`", "\\", "\n", "![", "](", ")", "x"],
    *(rf"\{name}{{" for name in ("text", "href", "style", "color", "mathop", "operatorname")),
    *(
        "<script>",
        "</math>",
        "&lt;script&gt;",
        "javascript:",
        "//a.b/c",
        '" onload="',
        "<img src=x>",
    ),
    "data:image/png;base64,",
]


class Tags(HTMLParser):
    def handle_starttag(self, tag, attributes):
        assert tag not in ("script", "a", "style", "iframe")
        for name, value in attributes:
            assert not name.startswith("on") and name not in ("href", "style")
            assert name != "src" or value.startswith("data:image/png")


@given(
    st.lists(st.sampled_from(PIECES), max_size=15),
    st.sampled_from(["{}", "${}$", r"$\text{{{}}}$"]),
)
def test_no_mixture_of_markup_comes_alive(pieces, frame):
    Tags().feed(prose(frame.format("".join(pieces))))


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("b = c*sy/sx and y0 = a*sy, x**2 + y**2", "b = c*sy/sx and y0 = a*sy, x**2 + y**2"),
        ("**No.** It is *twice* that", "<strong>No.</strong> It is <em>twice</em> that"),
        (r"$\overline{xy}$", '<mrow class="mean"><mrow><mi>x</mi><mi>y</mi></mrow></mrow>'),
        (r"$$\begin{aligned} a &= 1 \\ b &= 2 \end{aligned}$$", "</mtr><mtr>"),
        ('<img width=9 src="data:image/png;base64,AA==">', 'src="data:image/png;base64,AA==">'),
        (r"$x^$", "<code>x^</code>"),
    ],
)
def test_algebra_is_shown_as_meant(typed, shown):
    assert shown in prose(typed)
