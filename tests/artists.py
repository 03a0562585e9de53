"""Read what a figure draws, from its artists."""

from matplotlib.lines import Line2D


def moving(explorer, label, panel=0):
    lines = explorer.picture.axes[panel].lines
    return next(k for k in lines if k.get_animated() and k.get_label() == label).get_xydata()


def still(picture, label, panel=0):
    return next(k for k in picture.axes[panel].lines if k.get_label() == label).get_xydata()


def slope_of(ends):
    (x0, y0), (x1, y1) = ends
    return (y1 - y0) / (x1 - x0)


def words(picture):
    return [text.get_text() for ax in picture.axes for text in ax.texts]


def keyed(picture):
    """Return the number beside each key, having checked that its sample matches its name."""
    inches, found = picture.dpi_scale_trans, {}
    texts = [t for ax in picture.axes for t in ax.texts if t.get_transform() is inches]
    for sample in picture.findobj(
        lambda a: isinstance(a, Line2D) and a.get_transform() is inches
    ):
        level = [t for t in texts if abs(t.get_position()[1] - sample.get_ydata()[0]) < 0.1]
        name, *number = sorted(level, key=lambda text: text.get_position()[0])
        if number:
            assert name.get_text() == sample.get_label()
            found[name.get_text()] = number[0].get_text()
    return found
