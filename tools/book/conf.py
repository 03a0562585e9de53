"""Sphinx's settings for the book."""

project = html_title = "Fitting a line when both variables have errors"
extensions = ["myst_nb", "tools.book.katex"]

nb_execution_mode = "off"  # the saved outputs are tested by nbval
nb_render_markdown_format = "myst"
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
smartquotes = False  # a prime is not an apostrophe

html_theme = "furo"
html_theme_options = {"top_of_page_buttons": []}
html_math_renderer = "katex"
html_static_path = ["static"]
templates_path = ["templates"]
html_css_files = ["book.css"]
html_js_files = [("book.js", {"defer": "defer"})]
html_copy_source = html_show_copyright = html_use_index = False
