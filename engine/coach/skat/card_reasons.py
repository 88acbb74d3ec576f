"""What sets a better card apart from the one that was played.

Each reason states only what the seat could see. The figures, not the reason, decide which card is better.
"""

from engine.bots.skat.seen import FOLLOWERS, Seen
from engine.coach.findings import Why, why
from engine.skat.cards import TRUMPS, Card, card_points, winning_card, winning_seat
from engine.skat.games import Game

_FAT = 10


def explain(seen: Seen, played: Card, better: Card) -> Why | None:
    if seen.game is Game.NULL:
        return _in_null(seen, played, better)
    found = _following(seen, played, better) if seen.trick else _leading(seen, played, better)
    return found or _what_stays(seen, played, better)


def _leading(seen: Seen, played: Card, better: Card) -> Why | None:
    trumps = TRUMPS[seen.game]
    rivals = [seat for seat in range(3) if (seat == seen.declarer) != (seen.seat == seen.declarer)]
    out = {card for seat in rivals for card in seen.may_hold(seat)}
    trumps_out = len(out.intersection(trumps))

    def is_top(card: Card) -> bool:
        return not any(_beats(seen, other, card) for other in out & FOLLOWERS[seen.game][card])

    def may_be_trumped(card: Card) -> bool:
        return card not in trumps and any(
            card in seen.lacks[seat] and set(seen.may_hold(seat)).intersection(trumps) for seat in rivals
        )

    if better in trumps and played not in trumps and seen.seat == seen.declarer and trumps_out:
        return why("draws_trumps", count=trumps_out)
    if card_points([played]) >= _FAT > card_points([better]) and may_be_trumped(played):
        return why("may_be_trumped")
    if card_points([played]) >= _FAT > card_points([better]) and not is_top(played):
        return why("may_be_caught")
    if may_be_trumped(better) and not may_be_trumped(played) and seen.seat != seen.declarer:
        return why("forces")
    if is_top(better) and not is_top(played):
        return why("top_trump" if better in trumps else "top_card")
    if played in trumps and better not in trumps:
        return why("keeps_trump")
    return why("keeps_top_card") if is_top(played) and not is_top(better) else None


def _following(seen: Seen, played: Card, better: Card) -> Why | None:
    last, gain = len(seen.trick) == 2, card_points([better]) - card_points([played])
    played_holds, better_holds = _holder(seen, played), _holder(seen, better)
    played_ours, better_ours = (
        (holder == seen.declarer) == (seen.seat == seen.declarer) for holder in (played_holds, better_holds)
    )
    if better_ours and not played_ours:
        return why("takes_trick", count=card_points([*seen.trick, better])) if last else why("goes_over")
    if played_ours and not better_ours:
        return why("lets_go")
    if not better_ours:
        return why("gives_less", count=-gain) if gain < 0 else None
    if played_holds != better_holds:
        return why("takes_over" if better_holds == seen.seat else "leaves_to_partner")
    if better_holds == seen.seat and not last and _beats(seen, better, played):
        return why("harder_to_beat")
    if gain > 0:
        return why("adds_points", count=gain)
    if better_holds == seen.seat and _beats(seen, played, better):
        return why("lower_is_enough" if last else "holds_back")
    return why("risks_less", count=-gain) if gain < 0 and not last else None


def _what_stays(seen: Seen, played: Card, better: Card) -> Why | None:
    trumps = TRUMPS[seen.game]
    if played in trumps and better not in trumps:
        return why("keeps_trump")
    rest, ace = _same_suit(seen, played), played[0] + "A"
    if played not in trumps and rest == [played[0] + "T"] != [better] and ace in seen.elsewhere:
        return why("bares_ten")
    if better not in trumps and not _same_suit(seen, better) and rest and set(seen.hand).intersection(trumps):
        return why("frees_suit")
    if better in rest:
        return why("holds_back") if _beats(seen, played, better) else why("higher_now")
    return why("spares_suit", suit=played[0]) if played not in trumps else None


def _in_null(seen: Seen, played: Card, better: Card) -> Why | None:
    declares, same_suit = seen.seat == seen.declarer, played[0] == better[0]
    if seen.trick and _holder(seen, played) != _holder(seen, better):
        if declares and _holder(seen, played) == seen.seat:
            return why("stays_under")
        if not declares and _holder(seen, better) == seen.declarer:
            return why("leaves_to_declarer")
    if same_suit and _beats(seen, better, played):
        return why("sheds_high")
    if not declares and not seen.trick:
        if played in seen.lacks[seen.declarer] and better not in seen.lacks[seen.declarer]:
            return why("free_discard")
        if same_suit:
            return why("leads_low")
    return why("holds_back") if same_suit else why("spares_suit", suit=played[0])


def _beats(seen: Seen, card: Card, other: Card) -> bool:
    return winning_card([other, card], seen.game) == card


def _holder(seen: Seen, card: Card) -> int:
    """Who has the best card in the trick, once this one is in it."""
    return winning_seat([*seen.trick, card], seen.leader, seen.game)


def _same_suit(seen: Seen, card: Card) -> list[Card]:
    """The other cards of its suit in the hand."""
    return [each for each in seen.hand if each != card and each in FOLLOWERS[seen.game][card]]
