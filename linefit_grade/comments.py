"""Reusing a comment, by its number or by a few of its letters."""

import re

NUMBER = re.compile(r"(?<!\S)#(\d{1,4})\b")
LEADING_NUMBERS = re.compile(r"(#\d{1,4}\b\s*)*")


def expanded(typed: str, earlier: list[str]) -> str:
    """Put an earlier comment in place of each number that a comment begins with.

    Examples
    --------
    >>> expanded("#2 Otherwise good.", ["Too short.", "Say why."])
    'Say why. Otherwise good.'
    """

    def comment(number: re.Match[str]) -> str:
        if not 1 <= int(number[1]) <= len(earlier):
            raise ValueError(f"there is no comment {number[0]}")
        return earlier[int(number[1]) - 1]

    rest = LEADING_NUMBERS.sub("", typed, count=1)
    numbers = typed[: len(typed) - len(rest)]
    return NUMBER.sub(comment, numbers) + rest


def perhaps_meant(typed: str, earlier: list[str]) -> str | None:
    """Return what to offer instead, if a comment may be meant to stand for an earlier one.

    Examples
    --------
    >>> perhaps_meant("numb", ["Say why.", "Numbers need units."])
    'Numbers need units.'
    >>> perhaps_meant("Good, but #1", ["say why."])
    'Good, but say why.'
    """
    if not typed or typed in earlier:
        return None
    for comment in earlier:
        if typed.casefold() in comment.casefold():
            return comment
    numbered = dict(enumerate(earlier, 1))
    filled_in = NUMBER.sub(lambda number: numbered.get(int(number[1]), number[0]), typed)
    return filled_in if filled_in != typed else None
