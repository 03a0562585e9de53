"""The web book: the same notebooks as a static site, with sliders that need no server."""
