"""Figures and ticks as people and spreadsheets write them. What is none raises ValueError."""

import re
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar
from unicodedata import combining, normalize

Value = TypeVar("Value")

remembered = lru_cache(maxsize=8192)

MOSTLY = 0.7
MINUS = ("-", "−", "–")
_MOST = 1_000_000
_DASHES = str.maketrans("−–—‐", "----")
_BLANK = re.compile(r"[-−–—‐./]*")
_FIGURE = re.compile(
    r"(?P<open>[-+(]?) ?(?P<digits>[1-9][0-9]{0,2}(?:[.,' ’][0-9]{3})+|[0-9]+)(?:[.,]0*)?(?P<close>[-)]?)"
    r" ?(?:p|pkte?|pts?|punkte|points|augen)?\.?\*?",
    re.IGNORECASE,
)
_AMOUNT = re.compile(
    r"[€ø]? ?(-?(?:[0-9]{1,3}(?:[.,' ][0-9]{3})+|[0-9]+))(?:[.,]([0-9]+|-))? ?(?:€|%|euro?)?"
)
_SCIENTIFIC = r"-?[0-9](?:[.,][0-9]+)?[Ee]\+0[0-4]"
_YES = {"x", "j", "ja", "y", "yes", "true", "wahr", "ok", "✓", "✔", "☑", "☒", "✗", "✘", "×", "+", "*"}
_NO = {"n", "nein", "no", "false", "falsch", "☐"}


@remembered
def fold(text: str) -> str:
    """Gives the same for "Tischgröße", "TISCH_GROESSE" and "Tisch-Grösse:"."""
    letters = "".join(each for each in normalize("NFKD", text.casefold()) if not combining(each))
    return re.sub("(?<=[aou])e", "", re.sub(r"[\W_]", "", letters)) or text


def has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def fold_name(name: str) -> str:
    return name.casefold().rstrip(".")


@remembered
def is_blank(text: str) -> bool:
    return bool(_BLANK.fullmatch(text))


@remembered
def figure(text: str) -> int | None:
    """Scores are whole, so the point of 1.234 and the comma of 1,234 both mark thousands."""
    if is_blank(text):
        return None
    if re.fullmatch(_SCIENTIFIC, text):
        return figure(str(Fraction(text.replace(",", "."))))
    found = _FIGURE.fullmatch(text.translate(_DASHES))
    if not found or (size := int(re.sub("[^0-9]", "", found["digits"]))) > _MOST:
        raise ValueError(text)
    return -size if found["open"] in ("-", "(") or found["close"] == "-" else size


@remembered
def number(text: str) -> float | None:
    """Reads any number, such as an average or a sum of money. What is none gives None."""
    if (whole := attempt(figure, text)) is not None:
        return whole
    if re.fullmatch(_SCIENTIFIC, text):
        return float(text.replace(",", "."))
    found = _AMOUNT.fullmatch(text.casefold())
    if not found or len(text) > 30 or re.fullmatch(r"0[0-9]\.[0-9]{2}|[1-3][0-9]\.0[1-9]", text):  # a day
        return None
    return float(re.sub("[^-0-9]", "", found[1]) + "." + (found[2] or "").strip("-"))


@remembered
def tick(text: str) -> bool | None:
    if is_blank(text):
        return None
    word = text.casefold().rstrip(".")
    if word in _YES or word in _NO:
        return word in _YES
    if figure(text) not in (0, 1):
        raise ValueError(text)
    return figure(text) == 1


def look_up(words: Mapping[str, Value], text: str) -> Value:
    if fold(text) not in words:
        raise ValueError(text)
    return words[fold(text)]


def attempt(read: Callable[[str], Value], text: str) -> Value | None:
    """Returns None for a text that cannot be read like this."""
    try:
        return read(text)
    except ValueError:
        return None


def reads_as(read: Callable[[str], object], text: str) -> bool:
    return attempt(read, text) not in (None, {})


def share(read: Callable[[str], object], cells: Iterable[str]) -> float:
    """Says how many of the cells that hold anything can be read like this, from 0 to 1."""
    filled = [reads_as(read, cell) for cell in cells if not is_blank(cell)]
    return sum(filled) / len(filled) if filled else 0
