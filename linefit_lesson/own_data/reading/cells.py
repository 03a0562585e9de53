"""What a cell looks like."""

import re
from functools import lru_cache

LIMIT_MB = 250
MISSING = {"", "NA", "Na", "na", "N/A", "n/a", "#N/A", "NaN", "NAN", "Nan", "nan"}  # not nA

_WHOLE = r"(?:\d+|[1-9]\d{{0,2}}(?:[{0} '’]\d{{3}})+)"  # perhaps in groups of three
_NUMBER = r"[-+]?(?:" + _WHOLE + r"(?:[{1}]\d{2})?|[{1}]\d+)(?:[eE][-+]?\d+)?"
# "5." is a number, but "5," is more likely a number and a separator.
WITH_POINT, WITH_COMMA = _NUMBER.format(",", ".", "*"), _NUMBER.format(".", ",", "+")
TYPOGRAPHY = str.maketrans({"−": "-", "–": "-", "\u00a0": " ", "\u202f": " ", "\u2009": " "})
COMMENT = r"[ \t]*#(?!N/A|[A-Z/0]+[!?]|#+[,;\t])"  # not a spreadsheet's #N/A, #REF! or ####

_EITHER = re.compile(f"{WITH_POINT}|{WITH_COMMA}")
# "12 kg", "1/8", "£5", "#DIV/0!" and "=A2*2" are readings gone wrong.
# "1/s", "10^3 m", "[1]" and "±0.1" are units.
_SPOILED = re.compile(
    r"#[A-Z#]|=|[-+−–—<>~]? ?[.,]?\d[\d.,]*+(?![/^])|[-+]?inf$"
    r"|(?!±|[(\[]1[)\]]|#)\W*+\d[\W\d]*+$",
    re.IGNORECASE,
)
_UNIT = re.compile(
    r"[(\[±].*|10\^.*|\S*[/%°^²³]\S*|\W+"
    r"|[fpnµμumcdhkMG]?(m|g|s|A|V|N|J|W|K|C|F|H|T|Hz|Pa|l|L|M|Ω|eV|mol)"
    r"|(?i:ohms?|volts?|amps?|sec\w*|min\w*|h|hours?|days?|deg\w*|rad|pp[mb]|counts?|in|a\.?u\.?)"
)


class Stored(str):
    """A number from a workbook, whose point is always a decimal point."""


@lru_cache(4096)
def is_number(cell: str) -> bool:
    """Tell whether a cell is a number, with a decimal point or comma."""
    return bool(_EITHER.fullmatch(cell if cell.isascii() else cell.translate(TYPOGRAPHY)))


@lru_cache(4096)
def is_word(cell: str) -> bool:
    """Tell whether a cell could be a name or a unit, and is no attempt at a reading."""
    return cell not in MISSING and not _SPOILED.match(cell)


def is_unit(cell: str) -> bool:
    """Tell whether a cell looks like a unit, or a rule drawn under a name."""
    return bool(_UNIT.fullmatch(cell))


def short(text: object, most: int = 40) -> str:
    """Shorten text for a message or a menu. Names differ most at their ends, so those stay."""
    words = " ".join(str(text).split())
    return words if len(words) <= most else f"{words[: most // 2]}…{words[1 - most // 2 :]}"


def check_size(size: int) -> None:
    """Refuse an empty file, and one that would not fit in the 2 GB that Binder allows."""
    if not size:
        raise ValueError("it is empty")
    if size > LIMIT_MB * 10**6:
        raise ValueError(f"it holds {size / 10**6:.1f} MB, and the limit is {LIMIT_MB} MB")
