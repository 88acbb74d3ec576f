"""How hands, lives and a player's columns are written. What is none raises ValueError."""

import re
from collections.abc import Collection

from engine.thirty_one.hands import FIRE, Card
from imports.reading.values import figure, fold, is_blank, reads_as, remembered
from imports.reading.words import game_name, vocabulary

Hand = float | list[Card]

MOST_LIVES = 9

_SUITS = {"clubs": "C", "spades": "S", "hearts": "H", "diamonds": "D"}
_RANKS = vocabulary(
    A="a as ass ace daus sau",
    K="k könig king",
    Q="q d o dame ober queen",
    J="j b u bube unter jack",
    T="t 10",
    **{str(pips): str(pips) for pips in range(2, 10)},
)
_THIRTY_AND_A_HALF = re.compile("30(?:[.,]50*| ?1[/\u2044]2)|3[.,]050*[Ee][+]01")  # tidied, ½ is three signs
_OUT = vocabulary({"": "x raus aus out tot ausgeschieden"})
_LAST_LIFE = vocabulary({"": "s schwimmt schwimmer swimming county"})
_NO_NAME = vocabulary(
    nobody="0 nein no false falsch keiner niemand nobody none",
    the_rest="alle alle_anderen all all_others everybody",  # after a 31, as the engine knows
    somebody="x ja yes true wahr ✓ ✔",
)
_OF_A_PLAYER = vocabulary(
    player_hand="blatt hand karten cards wert value augen",
    player_lives="leben lives",
    player_points="punkte points stand score",
    seat_name="seat sitz platz spieler player",
)


@remembered
def hand(text: str) -> Hand | None:
    """Reads its value, or cards such as "♠A ♠10 ♥7", "Pik Ass, Pik 10, Herz 7" and "SA ST H7"."""
    if is_blank(text) or fold(text) in _OUT:
        return None
    if _THIRTY_AND_A_HALF.fullmatch(text):
        return 30.5
    if fold(text) in (fold("feuer"), "fire"):
        return FIRE
    if reads_as(figure, text):
        return figure(text)
    codes = re.findall(r"\w+", text.upper().replace("10", "T"))
    if codes and all(re.fullmatch("[CSHD][AKQJT2-9]", each) for each in codes):
        return codes
    parts = re.findall(r"[^\W\d_]+|[0-9]+|[♠-♧]", text)
    suits = [_SUITS.get(game_name(each)) for each in parts if fold(each) not in _RANKS]
    ranks = [_RANKS[fold(each)] for each in parts if fold(each) in _RANKS]
    if not suits or None in suits:
        raise ValueError(text)
    return [f"{suit}{rank}" for suit, rank in zip(suits, ranks, strict=True)]


def lives(text: str) -> int | None:
    """Clubs differ on whether a swimmer has one life or none, so that word is no figure."""
    return 0 if fold(text) in _OUT else None if fold(text) in _LAST_LIFE else figure(text)


def lives_left(text: str) -> int | None:
    """At the end of a game, a swimmer has outlasted all who are out."""
    return 1 if fold(text) in _LAST_LIFE else lives(text)


def names(text: str, seated: Collection[str], known: Collection[str]) -> list[str]:
    """Says whom a cell such as "Anna und Bert" names. `seated` and `known` are in lower case."""
    for parts in ([text], text.split(" / ")):
        if all(part.casefold() in seated for part in parts):
            return parts
    if _NO_NAME.get(fold(text)) == "somebody":
        raise ValueError(text)
    if fold(text) in _NO_NAME:
        return []
    parts = re.split(" ?[/;+&] ?| und | and ", text)
    return [name for part in parts for name in _at_commas(part, (seated, known)) if not is_blank(name)]


def _at_commas(text: str, known: tuple[Collection[str], ...]) -> list[str]:
    """A comma may be part of one name, so it parts only names that the list has."""

    def is_known(name: str) -> bool:
        return not is_blank(name) and any(name.casefold() in each for each in known)

    parts = re.split(", ?", text)
    return parts if not is_known(text) and any(map(is_known, parts)) else [text]


def owned(heading: str) -> tuple[str | None, str]:
    """Says what a column such as "Leben Anna" or "Blatt 2" holds, and whose it is."""
    parts = re.split(r"[ _]|(?<=[a-z])(?=[1-9]$)", heading)
    for at in (0, -1) if len(parts) > 1 else ():
        if meaning := _OF_A_PLAYER.get(fold(parts[at])):
            owner = " ".join(parts[1:] if at == 0 else parts[:-1])
            return meaning, owner[1:-1] if re.fullmatch(r"\(.*\)", owner) else owner
    return None, heading
