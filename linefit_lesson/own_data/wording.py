"""Small helpers for messages."""

from collections.abc import Sequence


def listed(items: Sequence[str], conjunction: str = "and", most: int = 10) -> str:
    """Join items as a sentence does, and count any that are too many to name.

    Examples
    --------
    >>> listed(["a", "b", "c"]), listed(["a", "b", "c"], most=2)
    ('a, b and c', 'a, b and 1 more')
    """
    if len(items) > most:
        items = [*items[:most], f"{len(items) - most:,} more"]
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"


def short(text: object, most: int = 40) -> str:
    """Shorten text for a message or a menu. Names differ most at their ends, so those stay."""
    words = " ".join(str(text).split())
    return words if len(words) <= most else f"{words[: most // 2]}…{words[1 - most // 2 :]}"
