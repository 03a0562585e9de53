"""What `analyze` returns."""

from html import escape
from typing import TYPE_CHECKING, Any

from .findings import Findings
from .sentence import sentences
from .table import Table, table

if TYPE_CHECKING:
    from ...figures.picture import Picture


class Analysis(Findings):
    """The findings, which can show themselves. `str` gives the words for a lab report."""

    def figure(self) -> "Picture":
        """Return a matplotlib figure of the points, the line, its band and the residuals."""
        from .figure import analysis  # matplotlib takes a moment to load.

        return analysis(self).still(result=self)

    def table(self) -> Table:
        """Return the numbers behind the words, as a dict that displays itself."""
        return table(self)

    def html(self) -> str:
        """Return the words as a paragraph, in which no name is taken for markup or LaTeX."""
        return f'<p class="tex2jax_ignore mathjax_ignore">{escape(str(self))}</p>'

    def __repr__(self) -> str:
        return " ".join(sentences(self))

    def _ipython_display_(self) -> None:
        import IPython.display

        display: Any = IPython.display.display
        display(self.figure())
        display({"text/plain": str(self), "text/html": self.html()}, raw=True)
