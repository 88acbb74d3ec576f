from django.utils.translation import gettext_lazy as _

from engine.skat.cards import SUITS

# U+FE0E keeps phones from drawing the suits as emoji.
SUIT_SIGNS = {"C": "♣\ufe0e", "S": "♠\ufe0e", "H": "♥\ufe0e", "D": "♦\ufe0e"}
GAME_SIGNS = {game.value: SUIT_SIGNS[letter] for game, letter in SUITS.items()} | {"grand": "G", "null": "N"}

GAMES = {
    "diamonds": _("Diamonds"),
    "hearts": _("Hearts"),
    "spades": _("Spades"),
    "clubs": _("Clubs"),
    "grand": _("Grand"),
    "null": _("Null"),
    "passed": _("Passed in"),
    "ramsch": _("Ramsch"),
}

FLAGS = {
    "game": _("game"),
    "hand": _("Hand"),
    "schneider": _("Schneider"),
    "schneider_announced": _("Schneider announced"),
    "schwarz": _("Schwarz"),
    "schwarz_announced": _("Schwarz announced"),
    "ouvert": _("Ouvert"),
    "kontra": _("Kontra"),
    "re": _("Re"),
    "bock": _("Bock"),
    "ramsch": _("Ramsch"),
    "schieberamsch": _("Schieberamsch"),
}

ENDINGS = {
    "conceded": _("declarer gave up"),
    "defenders_conceded": _("defenders gave up"),
    "declarer_fault": _("declarer broke a rule"),
    "defenders_fault": _("defenders broke a rule"),
    "null_overbid": _("replaces an overbid Null"),
}

POSITIONS = {
    "back": _("Back"),
    "middle": _("Middle"),
    "front": _("Front"),
    "stairs": _("Stairs"),
    "off": _("Off the bus"),
}


def card_text(card: str) -> str:
    return SUIT_SIGNS[card[0]] + card[1].replace("T", "10")
