"""The template context of a Skat table."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from django.http import QueryDict
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.seen import UNSEEN
from engine.skat.cards import DECK, SUITS, Card, in_order
from engine.skat.count import count, count_cards, prospect
from engine.skat.deal import Deal, Phase
from engine.skat.games import ANNOUNCEMENTS, DECLARATIONS, Declaration, Game, declare
from engine.skat.kontra import DOUBLINGS
from engine.skat.notation import HOLD, PASS, PICK_UP, PUSH, RESIGN, SHOW, read_declaration, write_declaration
from engine.skat.ramsch import may_be_passed_on
from engine.skat.view import Log, rest_is_sure
from play import wording
from play.card_faces import face
from play.games.skat_result import skat_result
from play.wording import Seat
from scoring.games.base import Context
from scoring.wording.deals import explain_line
from scoring.wording.terms import FLAGS, GAME_SIGNS, GAMES

if TYPE_CHECKING:
    from play.match import Match

TOLD = 6  # moves that a screen reader can catch up on


def table_context(match: "Match", seat: int, seats: list[Seat], asked: QueryDict, hint: str) -> Context:
    if not isinstance(log := match.log, Log):
        return {}
    position, players = match.position(seat), [seats[each - 1] for each in match.order]
    is_turn = match.mover == seat and seat in match.present
    context = deal_context(log, players, seat, len(seats), asked if is_turn else None, hint)
    if position is not None and RESIGN in log.offers(position):
        context["resigning"] = _resigning(match, log.deal, position)
    context["bock"] = bool(match.mover) and match.is_bock
    if match.shows_result:
        line = match.state.tallies[match.table.number].line
        context["result"] = skat_result(log, line, explain_line(line, match.state.names), players)
    return context


def deal_context(
    log: Log, players: list[Seat], seat: int, seats: int, asked: QueryDict | None, hint: str = ""
) -> Context:
    """What a seat sees of a deal, at a table or in a lesson. `asked` is None unless it is to move."""
    deal, is_running = log.deal, log.to_move is not None
    position = next((at for at, each in enumerate(players) if each["number"] == seat), None)
    _describe(players, log, seat, seats)
    hand = deal.hands[position] if position is not None and is_running else ()
    context: Context = {
        "phase": deal.phase.value if is_running else "over",
        "tricks": _tricks(deal, players),
        "open_cards": [face(card) for card in log.open_cards if is_running and position != deal.declarer],
        "lies_open": bool(is_running and log.open_cards) and position == deal.declarer,
        "told": list(told(log, players, -TOLD)),
        "picked_up": deal.picked_up,
    }
    if is_running and deal.declarer is not None:
        context["contract"] = _contract(deal, players[deal.declarer])
    elif is_running and deal.is_ramsch:
        context["contract"] = _ramsch(deal)
    game = deal.declaration.game if deal.declaration else Game.GRAND
    if asked is not None:
        context |= _turn(log, hand, asked, hint)
    kept = in_order([card for card in hand if card not in context.get("discards", ())], game)
    return context | {"hand": [face(card) for card in kept]}


def _describe(players: list[Seat], log: Log, seat: int, seats: int) -> None:
    """Adds to each playing seat where it sits on the screen, and what it has said and taken."""
    deal = log.deal
    facts = count(deal) if log.to_move is None else None
    clockwise = sorted(players, key=lambda each: (each["number"] - (seat or 1)) % seats)
    sides = ("near", "left", "right") if clockwise[0]["is_me"] else ("left", "near", "right")
    for player, side in zip(clockwise, sides, strict=True):
        player["side"] = side
    for position, player in enumerate(players):
        player["role"] = wording.POSITIONS[position]
        player["backs"] = range(len(deal.hands[position]) if log.to_move is not None else 0)
        spoken = [each.move for each in log.moves if each.seat == position]
        if deal.phase is Phase.PUSHING:
            player["says"] = wording.SAYINGS[PUSH] if spoken[-1] == PUSH else ""
        elif deal.game:
            taken = sum(trick.winner == position for trick in deal.tricks)
            if facts and facts.tricks is not None and position == deal.declarer:
                taken = facts.tricks  # with those that the defenders gave up
            player["role"] = wording.tricks_text(taken)
            player["says"] = _("I resign") if position in deal.resigned and log.to_move is not None else ""
            player["says"] = player["says"] or _doubled_by(log, position)
        elif spoken and deal.declarer is None:
            player["says"] = wording.SAYINGS.get(spoken[-1], spoken[-1])
        player["declares"] = position == deal.declarer


def _doubled_by(log: Log, position: int) -> str:
    """Kontra and Re stay beside the seat until each has played another card."""
    said = zip(log.deal.doublings, DOUBLINGS, strict=False)
    since = len(log.deal.played_by) - 3 if log.to_move is not None else 30
    fresh = (word for each, word in said if each.seat == position and each.cards_played >= since)
    return next((f"{wording.advice(word)}!" for word in fresh), "")


def _resigning(match: "Match", deal: Deal, position: int) -> str:
    """Says what resigning would cost. It names no card points, which would tell of unseen cards."""
    facts = count_cards(deal.leave(position))
    assert facts
    question, saved = _("Resign this deal?"), _("A level that the cards rule out does not count.")
    if position == deal.declarer:
        if facts.ending:
            return f"{question} {_('You lose the game as you declared it.')}"
        if not facts.tricks:
            cost = _("The defenders get all the tricks. You lose, and may be Schneider and Schwarz.")
        elif facts.schneider_announced:
            cost = _("The defenders get all the remaining tricks, which may break your announcement.")
        else:
            cost = _(
                "The defenders get all the remaining tricks. "
                "You lose with fewer than 61 card points, and with 30 or fewer you are Schneider."
            )
        return f"{question} {cost} {saved}"
    if facts.game is Game.NULL:
        cost, saved = _("The declarer wins the Null."), ""
    elif facts.tricks == 10:
        cost = _("Your side has no trick yet. The declarer gets them all, so you may be Schwarz.")
    else:
        cost = _(
            "The declarer gets all the remaining tricks. "
            "With 30 card points or fewer, your side is Schneider."
        )
    partner = next(each for each in range(3) if each not in (position, deal.declarer))
    has_a_say = match.order[partner] in match.present and partner not in deal.resigned
    wait = _("Play goes on until your partner resigns too.") if has_a_say else ""
    return " ".join(filter(None, [question, cost, saved, wait]))


def _contract(deal: Deal, declarer: Seat) -> Context:
    by = _("You, at %(bid)s") if declarer["is_me"] else _("%(name)s, at %(bid)s")
    contract = {"name": _("Declarer"), "by": by % {"name": declarer["name"], "bid": deal.auction.bid}}
    if said := deal.declaration:
        contract |= {"name": wording.game_name(said), "game": said.game.value, "sign": _sign(said)}
    return contract | {"doubled": ", ".join(map(wording.advice, DOUBLINGS[: len(deal.doublings)]))}


def _ramsch(deal: Deal) -> Context:
    pushes = sum(deal.pushed)
    pushed = ngettext("pushed %(count)s time", "pushed %(count)s times", pushes) % {"count": pushes}
    return {"name": GAMES["ramsch"]} | ({"doubled": pushed} if pushes else {"by": _("Most card points lose")})


def _sign(said: Declaration) -> str:
    return GAME_SIGNS[said.game] if said.game in SUITS else ""


def _tricks(deal: Deal, players: list[Seat]) -> Context:
    """The trick on the table and the last finished one, which lies there until the next card is led."""

    def laid(cards: Sequence[Card], leader: int) -> list[dict[str, Any]]:
        return [{"face": face(card), "by": players[(leader + at) % 3]} for at, card in enumerate(cards)]

    if not deal.tricks:
        return {"open": laid(deal.trick, 0)}
    last = laid(deal.tricks[-1].cards, deal.tricks[-2].winner if len(deal.tricks) > 1 else 0)
    winner = players[deal.tricks[-1].winner]
    lying = (
        {"open": laid(deal.trick, deal.leader)} if deal.trick else {"open": last, "goes_to": winner["side"]}
    )
    return lying | {"last": last, "winner": winner}


def _turn(log: Log, hand: Sequence[Card], asked: QueryDict, hint: str) -> Context:
    deal = log.deal
    if deal.phase is Phase.AUCTION:
        return _auction(deal)
    if deal.phase is Phase.PLAYING:
        doubling = deal.open_doubling and (deal.open_doubling, wording.advice(deal.open_doubling))
        status = _("Your turn: play a card.")
        return {"picks_card": True, "sure": rest_is_sure(deal), "doubling": doubling, "status": status}
    if deal.phase is Phase.PUSHING:
        return _pushing(deal, hand, hint)
    discards = sorted(set(asked.getlist("discard")) & set(hand))
    if deal.picked_up and len(discards) != 2:
        picked = discards or hint.split(".")[1:]
        return {"step": "discard", "picked": picked, "fresh": deal.skat, "status": _("Tap two cards.")}
    choose = {"step": "games", "status": _("Choose your game.")}
    if deal.picked_up:
        games = [_game(deal, said, discards) for said in DECLARATIONS if not said.hand]
        return choose | {
            "games": games,
            "discards": discards,
            "put_back": [face(card) for card in discards],
            "chosen": urlencode({"discard": discards}, doseq=True),
        }
    level = asked.get("hand")
    if level not in ANNOUNCEMENTS:
        return {"step": "skat", "status": _("You play alone at %(bid)s.") % {"bid": deal.auction.bid}}
    trump_games = [declare(game, **{level: True}) for game in Game if game is not Game.NULL]
    nulls = [said for said in DECLARATIONS if said.game is Game.NULL and said.hand]
    return choose | {
        "games": [_game(deal, said, []) for said in trump_games + nulls],
        "levels": [(flag, _level_name(flag), flag == level) for flag in ANNOUNCEMENTS],
        "chosen": urlencode({"hand": level}),
    }


def _pushing(deal: Deal, hand: Sequence[Card], hint: str) -> Context:
    if not deal.picked_up:
        return {"step": "push", "status": _("Pushing the skat on unseen doubles the Ramsch.")}
    cards = {"gives": may_be_passed_on(hand), "picked": hint.split("."), "fresh": deal.skat}
    return cards | {"step": "pass_on", "status": _("Tap two cards, but no jack.")}


def _level_name(flag: str) -> str:
    return str(FLAGS[flag.removesuffix("_announced")])


def _auction(deal: Deal) -> Context:
    auction = deal.auction
    if auction.answering:
        return {"step": "answer", "status": _("Do you hold %(bid)s?") % {"bid": auction.bid}}
    if len(auction.bidders) == 1:
        alone = {"step": "alone", "bids": auction.legal_bids, "or_ramsch": deal.rules.ramsch != "off"}
        return alone | {"status": _("The others have passed.")}
    return {"step": "call", "bids": auction.legal_bids, "status": _("Bid or pass.")}


def _game(deal: Deal, said: Declaration, discards: list[Card]) -> Context:
    worth, is_null = prospect(deal, said), said.game is Game.NULL
    announced = [flag for flag in ANNOUNCEMENTS if flag != "hand" and getattr(said, flag)]
    return {
        "move": ".".join([write_declaration(said), *discards]),
        "game": said.game.value,
        "sign": _sign(said),
        "name": f"{GAMES[said.game]} {FLAGS['ouvert']}" if is_null and said.ouvert else GAMES[said.game],
        "announced": _level_name(announced[-1]) if announced and not is_null else "",
        "value": f"≈ {worth.value}" if said.hand and not is_null else str(worth.value),
        "overbid": worth.overbid,
        "allowed": said in deal.legal_declarations,
    }


def told(log: Log, players: list[Seat], first: int) -> Iterator[tuple[int, str]]:
    """The moves from the `first` on, each with its number, from what everyone at the table saw of them."""
    closing = {trick.cards[-1]: trick.winner for trick in log.deal.tricks}
    for at, each in list(enumerate(log.moves))[first:]:
        who, move = players[each.seat], each.public.split()[0].split(".")[0]
        if move == UNSEEN:
            text = wording.told(who, "pass_on")
        elif move in DECK:
            text = wording.told(who, "play", face(move).name)
            if move in closing:
                text += " " + wording.told(players[closing[move]], "trick")
        elif move.isdecimal():
            text = wording.told(who, "bid", move)
        elif move in (PASS, HOLD, PICK_UP, RESIGN, SHOW, PUSH, *DOUBLINGS):
            text = wording.told(who, move)
        else:
            text = wording.told(who, "play", wording.game_name(read_declaration(move)))
        yield at, text
