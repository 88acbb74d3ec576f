"""Cards and moves in the players' words."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from engine.skat.cards import SUITS
from engine.skat.games import ANNOUNCEMENTS, Declaration, Game
from engine.skat.kontra import KONTRA, REKONTRA
from engine.skat.notation import HOLD, PASS, PICK_UP, PUSH, RESIGN, SHOW, read_declaration
from engine.thirty_one.hands import DECK
from engine.thirty_one.outcome import Showdown
from engine.thirty_one.schwimmen import ALL, KEEP, SPARE
from play.models import Outcome
from scoring.wording.deals import signed, with_and
from scoring.wording.rules import figure
from scoring.wording.terms import FLAGS, GAMES

Seat = dict[str, Any]

SUIT_NAMES = {letter: GAMES[game] for game, letter in SUITS.items()}
_RANKS = {"J": _("Jack"), "Q": _("Queen"), "K": _("King"), "A": _("Ace"), "T": "10"}

POSITIONS = (_("Forehand"), _("Middlehand"), _("Rearhand"))


# What somebody else has done, and what the viewer has.
_TOLD = {
    PASS: (_("%(name)s passes."), _("You pass.")),
    HOLD: (_("%(name)s says yes."), _("You say yes.")),
    PICK_UP: (_("%(name)s picks up the skat."), _("You pick up the skat.")),
    RESIGN: (_("%(name)s resigns."), _("You resign.")),
    SHOW: (_("%(name)s claims the rest."), _("You claim the rest.")),
    "stock": (_("%(name)s draws from the stock."), _("You draw from the stock.")),
    "knock": (_("%(name)s knocks."), _("You knock.")),
    "knocked": (_("%(name)s knocks with %(what)s."), _("You knock with %(what)s.")),
    "stand": (_("%(name)s stands."), _("You stand.")),
    "bid": (_("%(name)s bids %(what)s."), _("You bid %(what)s.")),
    "play": (_("%(name)s plays %(what)s."), _("You play %(what)s.")),
    "pile": (_("%(name)s takes %(what)s."), _("You take %(what)s.")),
    "discard": (_("%(name)s discards %(what)s."), _("You discard %(what)s.")),
    "trick": (_("%(name)s takes the trick."), _("Your trick.")),
    KONTRA: (_("%(name)s says Kontra."), _("You say Kontra.")),
    REKONTRA: (_("%(name)s says Re."), _("You say Re.")),
    PUSH: (_("%(name)s pushes."), _("You push.")),
    "pass_on": (_("%(name)s passes two cards on."), _("You pass two cards on.")),
    KEEP: (_("%(name)s keeps the first three cards."), _("You keep your cards.")),
    SPARE: (_("%(name)s takes the other three."), _("You take the other three.")),
    ALL: (_("%(name)s swaps all three."), _("You swap all three.")),
    "swap": (_("%(name)s swaps %(what)s."), _("You swap %(what)s.")),
}

SAYINGS = {PASS: _("Pass"), HOLD: _("Yes"), "knock": _("Knock!"), "stand": _("I stand"), PUSH: _("I push")}

_BUTTONS = {
    PASS: _("Pass"),
    HOLD: _("Yes"),
    PICK_UP: _("Pick up the skat"),
    RESIGN: _("Resign"),
    "stock": _("Draw from the stock"),
    "pile": _("Take the discard"),
    "knock": _("Knock"),
    "stand": _("Stand"),
    KONTRA: FLAGS["kontra"],
    REKONTRA: FLAGS["re"],
    PUSH: _("Push"),
    KEEP: _("Keep my cards"),
    SPARE: _("Take the other three"),
    ALL: _("Swap all three"),
}


def card_name(card: str) -> str:
    suit, rank = card[0], card[1]
    return gettext("%(rank)s of %(suit)s") % {"rank": _RANKS.get(rank, rank), "suit": SUIT_NAMES[suit]}


def card_index(card: str) -> str:
    letters = dict(zip("JQKA", gettext("J Q K A").split(), strict=True))
    return letters.get(card[1], card[1].replace("T", "10"))


def game_name(declaration: Declaration) -> str:
    """The highest announcement says all the ones below it."""
    flags = [flag for flag in ANNOUNCEMENTS if getattr(declaration, flag)]
    named = reversed(flags) if declaration.game is Game.NULL else flags[-1:]
    return " ".join(map(str, [GAMES[declaration.game], *(FLAGS[flag] for flag in named)]))


def tricks_text(tricks: int) -> str:
    return ngettext("%(count)s trick", "%(count)s tricks", tricks) % {"count": tricks}


def told(seat: Seat, what_happened: str, what: str = "") -> str:
    of_another, of_me = _TOLD[what_happened]
    return str(of_me if seat["is_me"] else of_another) % {"name": seat["name"], "what": what}


def won_or_lost(declarer: Seat, declaration: Declaration, *, won: bool) -> str:
    if declarer["is_me"]:
        text = gettext("You win %(game)s") if won else gettext("You lose %(game)s")
    else:
        text = gettext("%(name)s wins %(game)s") if won else gettext("%(name)s loses %(game)s")
    return text % {"name": declarer["name"], "game": game_name(declaration)}


def safe_or_lost(lives: int) -> str:
    if not lives:
        return gettext("You are safe")
    return ngettext("You lose %(count)s life", "You lose %(count)s lives", lives) % {"count": lives}


def showdown_sentences(showdown: Showdown, seats: Sequence[Seat]) -> Iterator[str]:
    """The viewer's own loss is left to the headline."""

    def others(numbers: Sequence[int]) -> list[str]:
        return [seats[each - 1]["name"] for each in numbers if not seats[each - 1]["is_me"]]

    holders, losers = others(showdown.thirty_one), others(list(showdown.losses))
    if showdown.fire:
        has_it = others([showdown.fire])
        yield gettext("%(name)s has Feuer.") % {"name": has_it[0]} if has_it else gettext("You have Feuer.")
    elif showdown.thirty_one:
        if len(holders) < len(showdown.thirty_one):
            yield gettext("You have 31.")
        if holders:
            yield ngettext("%(names)s has 31.", "%(names)s have 31.", len(holders)) % {
                "names": with_and(holders)
            }
    elif showdown.knocker:
        yield told(seats[showdown.knocker - 1], "knocked", figure(showdown.values[showdown.knocker]))
    elif showdown.lowest:
        yield gettext("The cards are shown.")
    else:
        yield gettext("The stock ran out. The deal is drawn.")
        return
    if showdown.replayed:
        yield gettext("Everyone would be out, so the deal is played again.")
    elif not showdown.losses:
        yield gettext("Nobody loses a life.")
    elif 2 in showdown.losses.values():
        yield gettext("That is the lowest hand, and costs two lives.")
    elif losers:
        text = ngettext("%(names)s loses a life.", "%(names)s each lose a life.", len(losers))
        yield text % {"names": with_and(losers)}


def advice(move: str) -> str:
    """Words a move for a hint, or for the list of what a stand-in did."""
    if move in _BUTTONS:
        return str(_BUTTONS[move])
    if move in DECK:
        return card_name(move)
    if move.isdecimal():
        return gettext("Bid %(bid)s") % {"bid": move}
    game, *discards = move.split(".")
    if game in DECK:  # two cards that are passed on before a Ramsch, or swapped in Schwimmen
        return with_and(map(card_name, (game, *discards)))
    name = game_name(read_declaration(game))
    if not discards:
        return name
    one, two = map(card_name, discards)
    return gettext("Discard %(one)s and %(two)s, then play %(game)s") % {"one": one, "two": two, "game": name}


def outcome_text(outcome: Outcome) -> str:
    """How a deal of a Daily went."""
    match outcome.kind:
        case "safe":
            return gettext("Safe")
        case "lost":
            lives = -outcome.score
            return ngettext("Lost %(count)s life", "Lost %(count)s lives", lives) % {"count": lives}
        case "defended":
            return gettext("Beat the declarer") if outcome.verdict > 0 else gettext("Defended in vain")
    return f"{GAMES[outcome.kind]} {signed(outcome.score) if outcome.score else ''}".strip()
