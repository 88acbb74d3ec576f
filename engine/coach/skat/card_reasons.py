"""What sets a better card apart from the one that was played.

Each reason states only what the seat could see. The figures, not the reason, decide which card is better.
Where nothing telling is true there is no reason, and the review shows the line that follows.
"""

from engine.bots.skat.reading import Reading, is_fat
from engine.bots.skat.seen import Seen
from engine.coach.findings import Why, why
from engine.coach.skat.ideas import ideas
from engine.skat.cards import Card, card_points
from engine.skat.games import Game


def explain(seen: Seen, played: Card, better: Card) -> Why | None:
    at = Reading(seen)
    if seen.game is Game.NULL:
        return _in_null(at, played, better) or _idea(seen, played, better)
    if seen.trick:
        return _idea(seen, played, better) or _following(at, played, better) or _keeping(at, played, better)
    return _risk(at, played, better) or _idea(seen, played, better) or _keeping(at, played, better)


def _idea(seen: Seen, played: Card, better: Card) -> Why | None:
    """An idea that is true of both cards does not tell them apart."""
    shared = {each.code for each in ideas(seen, played)}
    return next((each for each in ideas(seen, better) if each.code not in shared), None)


def _risk(at: Reading, played: Card, better: Card) -> Why | None:
    """The points that the played card puts in danger, or lets an opponent's trump bring home."""
    if at.declares and {played, better} <= at.trumps:
        fat = [card for card in sorted(at.above(played) - at.above(better)) if is_fat(card)]
        if fat:
            return why("draws_high", card=fat[0])
    if not is_fat(played) or is_fat(better):
        return None
    if at.declares and better in at.trumps and played not in at.trumps and at.trumps_out:
        return None
    if at.may_be_trumped(played):
        return why("may_be_trumped")
    return why("may_be_caught") if at.above(played) else None


def _following(at: Reading, played: Card, better: Card) -> Why | None:
    seen, gain = at.seen, card_points([better]) - card_points([played])
    played_holds, better_holds = at.holder(played), at.holder(better)
    played_ours, better_ours = at.is_ours(played_holds), at.is_ours(better_holds)
    if played_ours != better_ours:
        return why("goes_over") if better_ours else None
    if not better_ours:
        return why("gives_less", count=-gain) if gain < 0 else None
    if played_holds != better_holds:
        return why("takes_over" if better_holds == seen.seat else "leaves_to_partner")
    if better_holds == seen.seat and not at.is_last and at.beats(better, played):
        return why("harder_to_beat")
    if gain > 0:
        return why("adds_points", count=gain)
    if better_holds == seen.seat and at.is_last and at.beats(played, better):
        return why("lower_is_enough")
    return why("risks_less", count=-gain) if gain < 0 and not at.is_last else None


def _keeping(at: Reading, played: Card, better: Card) -> Why | None:
    """What the played card was still needed for."""
    seen, rest, ten = at.seen, at.rest(played), played[0] + "T"
    if played in at.trumps:
        if better in at.trumps:
            is_top = at.trumps_out and at.above(better) and not at.above(played)
            return why("keeps_top_trump") if is_top else None
        if at.declares and not seen.trick and not at.trumps_out:
            return why("no_trumps_to_draw")
        return why("keeps_last_trump") if not rest else None
    if rest == [ten] != [better] and played[0] + "A" in at.out:
        return why("bares_ten")
    if played[1] == "A" and ten in at.out and not at.may_be_trumped(played):
        return why("ace_waits", suit=played[0])
    is_only_top = not at.above(played) and all(map(at.above, rest))
    if is_only_top and at.above(better) and not at.may_be_trumped(played):
        return why("keeps_top_card")
    return None


def _in_null(at: Reading, played: Card, better: Card) -> Why | None:
    seen, same_suit = at.seen, played[0] == better[0]
    if seen.trick and at.holder(played) != at.holder(better):
        if at.declares and at.holder(played) == seen.seat:
            return why("stays_under")
        if not at.declares and at.holder(better) == seen.declarer:
            return why("leaves_to_declarer")
    if same_suit and at.beats(better, played):
        return why("sheds_high")
    if not at.declares and not seen.trick:
        if at.is_void(seen.declarer, played) and not at.is_void(seen.declarer, better):
            return why("free_discard")
        if same_suit:
            return why("leads_low")
    return None
