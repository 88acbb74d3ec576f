"""What players write about a game, such as "Herz mit 2 Hand" or "Null ouvert, lost"."""

import re
from collections.abc import Mapping
from typing import Any

from engine.skat.facts import Ending
from engine.skat.games import BASE_VALUES, NULL_VALUES
from engine.skat.line import PASSED
from imports.reading.values import attempt, figure, fold, is_blank, look_up, reads_as, remembered, tick

Facts = dict[str, Any]


def vocabulary(words: Mapping[str, str] | None = None, /, **more: str) -> dict[str, str]:
    """Maps each of a meaning's words, folded, to that meaning. It is called as `dict` is."""
    meanings = {**(words or {}), **more}
    return {fold(word): meaning for meaning, listed in meanings.items() for word in listed.split()}


_GAMES = vocabulary(
    diamonds="diamonds diamond karo caro schellen schell ka ♦ ♢",
    hearts="hearts heart herz rot he ♥ ♡",
    spades="spades spade pik pique grün blatt schippe schippen laub pi ♠ ♤",
    clubs="clubs club kreuz eichel eicheln treff kr ♣ ♧",
    grand="grand gr",
    null="null nullspiel",
    ramsch="ramsch schieberamsch",
    passed="passed passed_in pass passe passen eingepasst gepasst eingemischt",
)
_GAME_LETTERS = {"g": "grand", "n": "null", "r": "ramsch", "e": "passed"}
FLAGS = vocabulary(
    hand="hand handspiel",
    schneider="schneider schn",
    schwarz="schwarz schw",
    schneider_announced="schneider_announced schneider_angesagt schneider_ang schn_ang",
    schwarz_announced="schwarz_announced schwarz_angesagt schwarz_ang schw_ang",
    ouvert="ouvert overt offen open ouv",
    kontra="kontra contra",
    re="re rekontra",
    bock="bock bockrunde bockspiel bock_round",
    overbid="overbid überreizt",
)
_OUTCOMES = vocabulary(
    won="won win gewonnen gew sieg durchmarsch made",
    lost="lost loss lose verloren verl verlust niederlage down",
)
_OUTCOME_LETTERS = {"g": True, "w": True, "v": False, "l": False}
_PLAIN = vocabulary({"": "einfach normal simple plain spiel game keine none und and jungfrau"})
_ENDINGS = vocabulary(
    {
        Ending.CONCEDED: "conceded declarer_gave_up aufgegeben alleinspieler_gab_auf alleinspieler_gibt_auf",
        Ending.DEFENDERS_CONCEDED: "defenders_conceded defenders_gave_up geschenkt gegenspieler_gaben_auf",
        Ending.DECLARER_FAULT: "declarer_fault declarer_broke_a_rule regelverstoß_des_alleinspielers",
        Ending.DEFENDERS_FAULT: "defenders_fault defenders_broke_a_rule regelverstoß_der_gegenspieler",
        Ending.NULL_OVERBID: "null_overbid replaces_an_overbid_null ersatz_für_überreizten_null",
        "": "played_out ausgespielt",
    }
)
_BASES: dict[int, Facts] = {value: {"game": game.value} for game, value in BASE_VALUES.items()} | {
    value: {"game": "null", "hand": hand, "ouvert": ouvert} for (hand, ouvert), value in NULL_VALUES.items()
}
_COUNTS = vocabulary(
    {"1": "einem einen eins one", "2": "zwei zweien two", "3": "drei dreien three", "4": "vier vieren four"}
)
_SIGNS = {"mit": 1, "m": 1, "with": 1, "ohne": -1, "o": -1, "without": -1, "against": -1}
_WORD = re.compile(r"[^\W\d_]+|[0-9]+|[♠-♧]")


@remembered
def phrase(text: str) -> Facts:
    """The answer is shared, so callers copy it."""
    words, facts = _WORD.findall(text), Facts()
    if not words and not is_blank(text):
        raise ValueError(text)
    while words:
        word = words.pop(0)
        pair = _pair(word, words[0]) if words else None
        if pair:
            words.pop(0)
        said = pair or _word(fold(word))
        if any(facts.get(name, value) != value for name, value in said.items()):
            raise ValueError(text)
        facts |= said
    return facts


def _pair(first: str, second: str) -> Facts | None:
    count = _COUNTS.get(fold(second), second)
    if fold(first) in _SIGNS and count.isdecimal() and len(count) < 3:
        return {"matadors": _SIGNS[fold(first)] * int(count)}
    both = fold(first + second)
    return _word(both) if both in FLAGS or both in _GAMES else None


def _word(word: str) -> Facts:
    if word in _GAMES:
        return {"game": _GAMES[word]}
    if word in FLAGS:
        return {FLAGS[word]: True}
    if word in _OUTCOMES:
        return {"won": _OUTCOMES[word] == "won"}
    if word in _PLAIN:
        return {}
    for name in ("grand", "null"):  # "Grandhand"
        if word.startswith(name) and word.removeprefix(name) in FLAGS:
            return {"game": name} | _word(word.removeprefix(name))
    raise ValueError(word)


@remembered
def game(text: str) -> Facts:
    """Reads a game's name or, as on the paper list, its base value."""
    if (base := attempt(figure, text)) in (0, *_BASES):
        return _BASES[base] if base else {}
    return {"game": _GAME_LETTERS[fold(text)]} if fold(text) in _GAME_LETTERS else phrase(text)


def game_name(text: str) -> Any:
    return phrase(text).get("game")


@remembered
def outcome(text: str) -> Facts:
    if (letter := text.casefold().rstrip(".")) in _OUTCOME_LETTERS:
        return {"won": _OUTCOME_LETTERS[letter]}
    return {"won": tick(text)} if reads_as(tick, text) else phrase(text)


@remembered
def matadors(text: str) -> Facts:
    return {"matadors": figure(text)} if reads_as(figure, text) else phrase(text)


def ending(text: str) -> Facts:
    return {"ending": str(look_up(_ENDINGS, text))}


def figures(text: str) -> list[int | None]:
    """Reads a Ramsch's card points by seat, such as "70/30/-/20"."""
    parts = re.split(r" ?[/;,|:] ?| ", text.strip("[]"))
    return [None if part.casefold() in ("null", "none") else figure(part) for part in parts]


def says_passed(text: str) -> bool:
    return attempt(game_name, text) == PASSED
