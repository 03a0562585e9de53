"""What a cell looks like."""

import re
from functools import lru_cache

from .refusal import Refusal

LIMIT_MB = 250
# The list has no "nA", which is a unit.
MISSING = {"", "NA", "Na", "na", "N/A", "n/a", "#N/A", "NaN", "NAN", "Nan", "nan"}

_WHOLE = r"(?:\d+|[1-9]\d{{0,2}}(?:[{0} '’]\d{{3}})+)"  # The digits may be in groups of three.
_NUMBER = r"[-+]?(?:" + _WHOLE + r"(?:[{1}]\d{2})?|[{1}]\d+)(?:[eE][-+]?\d+)?"
# "5." is a number, but "5," is more likely a number and a separator.
WITH_POINT, WITH_COMMA = _NUMBER.format(",", ".", "*"), _NUMBER.format(".", ",", "+")
TYPOGRAPHY = str.maketrans({"−": "-", "–": "-", "\u00a0": " ", "\u202f": " ", "\u2009": " "})
# A spreadsheet's #N/A, #REF! or #### begins no comment.
COMMENT = r"[ \t]*#(?!N/A|[A-Z/0]+[!?]|#+[,;\t])"
SUMMARY_WORD = re.compile(
    r"total|sum(?:m?[ae])?|somme|mean|average|avg|medi(?:an|a)|mittel(?:wert)?|moyenne|promedio"
    r"|min(?:imum)?|max(?:imum)?|sd|std?\.? ?dev[a-z]*|standard (?:deviation|error)|variance"
    r"|count|uncertainty|slope|gradient|intercept"
)
_SUMMARY_CELL = re.compile(
    rf"(grand |sub-?)?({SUMMARY_WORD.pattern})s?\.?( values?)?( ?[(\[].*[)\]])? ?[:=]?"
)

_EITHER = re.compile(f"{WITH_POINT}|{WITH_COMMA}")
# "12 kg", "1/8", "£5", "#DIV/0!", "=A2*2", "<LOD" and "ND" are readings gone wrong.
# "1/s", "10^3 m", "[1]" and "±0.1" are units.
_SPOILED = re.compile(
    r"#[A-Z#]|=|[-+−–—<>~]? ?[.,]?\d[\d.,]*+(?![/^])|[-+]?inf$|[<>≤≥] ?\w+$|n\.?d\.?$"
    r"|(?!±|[(\[]1[)\]]|#)\W*+\d[\W\d]*+$",
    re.IGNORECASE,
)
_SYMBOL = (
    r"(?:[fpnµμumcdhkMG]?(?:m|g|s|A|V|N|J|W|K|C|F|H|T|Hz|Pa|l|L|M|Ω|eV|mol)"
    r"|(?i:ohms?|volts?|amps?|sec\w*|min\w*|h|hours?|days?|deg\w*|rad|pp[mb]|counts?|in|a\.?u\.?))"
)
# "m/s" is a unit, but "load/N" is a name.
_UNIT = re.compile(rf"[(\[±].*|10\^.*|[^\s/]*[%°^²³]\S*|\W+|(1|{_SYMBOL})?/\S+|{_SYMBOL}")


class Stored(str):
    """A number from a workbook, whose point is always a decimal point."""


class Percentage(Stored):
    """A number that a workbook shows as a percentage, so that 0.05 is seen as 5%."""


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


def is_summary_word(cell: str) -> bool:
    """Tell whether a cell says no more than Total, Mean (g) or the like."""
    return not cell[:1].isdigit() and bool(_SUMMARY_CELL.fullmatch(cell.lower()))


@lru_cache(4096)
def label_kind(cell: str) -> str:
    """Return what a cell is like. B is like A, and "run 12" is like "run 11"."""
    if not cell:
        return "empty"
    if not is_word(cell):
        return "number"
    if not re.search(r"[\wΣ∑]", cell):  # A ditto mark stands for whatever is above it.
        return "mark"
    return "label " + re.sub(r"\d+|\b[a-z]\b|[\W_]", "", cell.lower())


def check_size(size: int) -> None:
    """Refuse an empty file, and one that would not fit in the 2 GB that Binder allows."""
    if not size:
        raise Refusal("it is empty")
    if size > LIMIT_MB * 10**6:
        raise Refusal(f"it holds {size / 10**6:.1f} MB, and the limit is {LIMIT_MB} MB")
