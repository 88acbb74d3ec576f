"""What everybody did with one deal of a finished round, in words."""

from fractions import Fraction
from itertools import takewhile
from typing import Any, cast

from django.http import Http404
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from engine.skat.cards import in_order
from engine.skat.games import Game
from engine.skat.notation import HOLD, PASS
from engine.skat.view import Log
from play import dealing, wording
from play.card_faces import face
from play.duplicate.selectors import GAME, RULES, SEATS, Played, results
from play.models import DuplicateDeal, DuplicateEntry, DuplicateRound
from scoring.wording.deals import explain_line, signed
from scoring.wording.terms import GAMES

People = dict[tuple[int, int], DuplicateEntry]  # by table and seat


def score_text(score: Fraction) -> str:
    tenths = round(score, 1)
    return "+" * (tenths > 0) + number_format(f"{float(tenths):.1f}")


def replay(deal: DuplicateDeal) -> Log:
    return cast(Log, dealing.replay_game(GAME, vars(RULES), deal.setup, deal.cards, deal.moves))


def tables_in(round: DuplicateRound, number: int) -> tuple[list[Played], People]:
    """The tables that have played this deal."""
    standings, deals = results(round)
    if number not in deals:
        raise Http404
    return deals[number], {
        (row.entry.table.number, row.entry.seat): row.entry for row in standings if row.entry.table
    }


def deal_context(round: DuplicateRound, number: int, user: object) -> dict[str, Any]:
    played, people = tables_in(round, number)
    first = played[0].deal
    dealt, order = replay(first).deal, first.setup["order"]
    hands = [
        {
            "seat": seat,
            "position": wording.POSITIONS[order.index(seat)],
            "faces": [face(card) for card in in_order(dealt.dealt_to(order.index(seat)), Game.GRAND)],
        }
        for seat in range(1, SEATS + 1)
    ]
    tables = [_table(each, people, user) for each in played]
    tables.sort(key=lambda each: (all(seat["is_bot"] for seat in each["seats"]), not each["is_own"]))
    numbers = DuplicateDeal.objects.filter(table__round=round).values("number")
    return {
        "number": number,
        "following": number + 1 if numbers.filter(number=number + 1).exists() else None,
        "hands": hands,
        "skat": [face(card) for card in dealt.dealt[-2:]],
        "tables": tables,
    }


def _table(played: Played, people: People, user: Any) -> dict[str, Any]:
    deal, log = played.deal, replay(played.deal)
    entries = [people.get((deal.table.number, seat)) for seat in range(1, SEATS + 1)]
    seats = [
        {
            "name": str(entry) if entry else _("Bot in seat %(number)s") % {"number": seat},
            "is_me": bool(entry and entry.user_id == user.pk),
            "is_bot": not entry,
            "points": signed(played.points[seat - 1]),
            "score": score_text(played.scores[seat - 1]),
            "stood_in": seat in deal.stood_in,
        }
        for seat, entry in enumerate(entries, 1)
    ]
    players = [seats[seat - 1] for seat in deal.setup["order"]]
    said, declarer = log.deal.declaration, log.deal.declarer
    table = {
        "number": deal.table.number,
        "seats": seats,
        "is_own": any(each["is_me"] for each in seats),
        "headline": GAMES["passed"],
    }
    if said and declarer is not None:
        table |= {
            "headline": wording.won_or_lost(players[declarer], said, won=played.line.won),
            "explanation": explain_line(played.line),
            "bids": _bids(log, players),
            "discards": [face(card) for card in log.deal.skat] if log.deal.picked_up else [],
            "tricks": [
                {"faces": [face(card) for card in trick.cards], "winner": players[trick.winner]["name"]}
                for trick in log.deal.tricks
            ],
        }
    return table


def _bids(log: Log, players: list[dict[str, Any]]) -> list[tuple[str, str]]:
    """How far each player went in the auction."""
    reached, bid = dict.fromkeys(range(SEATS), str(wording.SAYINGS[PASS])), ""
    for each in takewhile(lambda each: each.move.isdecimal() or each.move in (PASS, HOLD), log.moves):
        bid = each.move if each.move.isdecimal() else bid
        if each.move != PASS:
            reached[each.seat] = bid
    return [(players[at]["name"], text) for at, text in reached.items()]
