from collections.abc import Collection, Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _

from engine.skat.cards import DECK
from engine.skat.deal import Deal
from engine.skat.kontra import DOUBLINGS
from engine.skat.line import PASSED
from engine.skat.notation import RESIGN, SHOW
from engine.skat.rules import PRESETS
from engine.skat.table import playing
from engine.skat.table_rules import PLAIN, TableRules
from engine.skat.view import Log
from play.games import skat_page
from play.games.base import OnlineGame, SecondTry, Setup
from play.models import HOST, Outcome
from scoring.games.skat.state import SkatState
from scoring.models import Facts


class Skat(OnlineGame[Log]):
    slug, short_name = "skat", "Skat"
    deck = DECK
    seats = range(3, 5)
    presets = tuple(name for name, rules in PRESETS.items() if not rules.stake)
    lobby_cards = ("CJ", "SJ", "HJ", "DJ")
    tagline = _("Nine deals against two bots")
    own_table_label = _("Friends, bots and house rules")
    has_records = True
    table_context = staticmethod(skat_page.table_context)

    def next_setup(self, state: SkatState) -> Setup:
        """A stored deal keeps its result. Without `official` it was scored as on the Skat Server.

        Without `rules` it had no Kontra and no Ramsch, whatever its sheet allowed.
        """
        rules = TableRules.of(state.tally.rules, state.tally.seats)
        setup = {"order": list(state.tally.playing), "official": True}
        return setup if rules == PLAIN else setup | {"rules": rules.written}

    def start(self, rules: Mapping[str, Any], setup: Setup, cards: list[str]) -> Log:
        in_force = TableRules.read(setup.get("rules", {}))
        return Log(Deal.start(cards, official=setup.get("official", False), rules=in_force))

    def daily_result(self, state: SkatState) -> tuple[int, list[Outcome]]:
        outcomes = []
        for line in (tally.line for tally in state.tallies[1:]):
            played = line.facts and (line.facts.game.value if line.declarer == HOST else "defended")
            outcomes.append(Outcome(played or PASSED, line.score))
        return state.standings[HOST - 1].total, outcomes

    def second_try(self, log: Log) -> SecondTry:
        seats = dict(enumerate(playing(3, 1)))
        return SecondTry(log.deal.rules.for_sheet, seats, {at: at for at in seats})

    def offers(self, log: Log, position: int) -> list[str]:
        return log.offers(position)

    def after_persons_move(self, log: Log, bots: Collection[int]) -> Log:
        """A person decides whether to resign too, and a bot goes along."""
        return log.settled(bots) if log.moves[-1].move in (RESIGN, SHOW) else log

    def forfeit(self, log: Log, position: int) -> Log | None:
        """A defender takes the partner along."""
        resigned = log.after(position, RESIGN) if RESIGN in log.offers(position) else log
        lost = resigned.settled(range(3))
        return lost if log.to_move is not None and lost.to_move is None else None

    def needs_a_pause(self, log: Log) -> bool:
        is_doubled = any(each.move in DOUBLINGS for each in log.moves[-1:])
        return is_doubled or (bool(log.deal.tricks) and not log.deal.trick)

    def facts(self, log: Log, order: list[int]) -> Facts:
        facts, declarer = log.facts, log.deal.declarer
        if log.deal.is_ramsch:
            points = dict(zip(order, facts["card_points"], strict=True))
            return facts | {
                "card_points": [points.get(seat) for seat in range(1, log.deal.rules.seats + 1)],
                "no_trick": sorted(order[place - 1] for place in facts["no_trick"]),
            }
        return facts | ({} if declarer is None else {"declarer": order[declarer]})
