"""The reasons for a hint in the players' words. The coach's reviews name the same ideas."""

from collections.abc import Callable, Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _

from engine.coach.findings import Why
from engine.coach.hints import Hint
from engine.skat.notation import read_declaration
from play.wording import SUIT_NAMES, card_name, game_name
from scoring.wording.deals import matadors_text, with_and
from scoring.wording.rules import figure

REASONS = {
    # Leading a trump
    "draws_trumps": _("Draw trumps: the defenders may still hold up to %(count)s."),
    "top_trump": _("Keep the lead: no opponent has a higher trump."),
    "cheap_trump": _("Draw with a cheap trump: a higher one may be out, and would catch few points."),
    "trump_through": _("Trumps through the declarer: he has to play before your partner."),
    # Leading a suit
    "keeps_the_lead": _("Keep the lead: no opponent can beat or trump this card."),
    "forces": _("Force the declarer: he is out of this suit, and must spend a trump or let the trick go."),
    "forces_defender": _("Force out a trump: only a trump can beat this card."),
    "partner_may_trump": _("Play for your partner’s trump: your partner is out of %(suit)s."),
    "cashes": _("Cash the top card in %(suit)s while the other side may still have to follow."),
    "drives_out": _("Set up your %(suit)s: once the %(card)s is out, you hold the top card."),
    "long_suit": _("Work on your long suit: when the others run out of %(suit)s, only trumps beat it."),
    "gives_up_the_lead": _(
        "Get off lead with a blank: it costs none of your points, and they must come to you."
    ),
    "short_way": _("Short way, long suit: the declarer plays next, and you are longest in %(suit)s."),
    "long_way": _("Long way, short suit: the declarer plays last, and you are shortest in %(suit)s."),
    "returns_suit": _("Return your partner’s suit: your partner has led %(suit)s."),
    "stays_with_suit": _(
        "Stay with %(suit)s: you have led it before, and open no new suit for the declarer."
    ),
    "loser_first": _("Give up your loser early, while you have a trump to get the lead back."),
    "frees_suit": _("Free a suit: it is your last card of it, and you can trump it from then on."),
    # Following
    "smears": _("Smear: the trick is your partner’s, and you add %(count)s card points."),
    "smears_in_hope": _(
        "Smear: your partner holds the trick so far, although the declarer is still to play."
    ),
    "smears_for_partner": _("Smear in hope: your partner plays last, and may beat the declarer’s card."),
    "waits_with_points": _("Do not smear yet: the declarer plays after you, and may take the trick."),
    "keeps_in_the_middle": _("Leave the trick to your partner: then the declarer sits in the middle."),
    "puts_in_the_middle": _("Put the declarer in the middle: you take the trick, and he must play second."),
    "throws_off": _(
        "Throw off instead of trumping: the trick is meagre. Card points in it so far: %(count)s."
    ),
    "ducks": _("Duck: leave this trick alone, and keep your stronger card for a later one."),
    "gives_least": _("Give nothing away: the other side holds the trick, and this is your cheapest card."),
    "finesse": _("Finesse: play low in %(suit)s, and keep the ace to catch the ten."),
    "trumps_in": _("Trump it: you cannot follow suit. Card points in the trick with yours: %(count)s."),
    "brings_home": _("Bring it home: you play last, and later a higher card could catch this one."),
    "takes_it": _("Take the trick: nobody can beat this card. Card points in it with yours: %(count)s."),
    "covers": _("Go over: it beats the card that was led."),
    "makes_him_pay": _("Go higher: the declarer plays last, and needs a better card to take the trick."),
    # Null
    "safe_lead": _("A safe lead: every card that is still out in this suit is higher."),
    "leads_singleton": _("Lead your single card: after it you can throw off on this suit."),
    "throws_danger": _("Throw off a danger: your cards in %(suit)s could be made to take a trick."),
    "highest_under": _("Stay just under: play the highest card that does not take the trick."),
    "stays_under": _("It stays under the cards on the table."),
    "partner_may_throw": _("Let your partner throw off: your partner is out of %(suit)s."),
    "null_singleton": _("Lead your single card: when %(suit)s comes again, you can throw off."),
    "leads_low": _("Lead low: that is harder for the declarer to get under."),
    "clears_suit": _("Clear your short suit: once you are out of %(suit)s, you can throw off on it."),
    "leaves_to_declarer": _("It stays under the declarer’s card."),
    "sheds_high": _("Shed the high card, and keep the low one: in Null the low cards decide."),
    "stays_low": _("Stay low: the declarer has to get under the highest card in the trick."),
    # The chances of a card
    "only_card": _("It is the only card that you may play."),
    "all_equal": _("All the cards that you may play are equal."),
    "wins_more": _(
        "Your side then wins about %(chance)s times in 100, and with the %(card)s %(other_chance)s."
    ),
    "close_choice": _("Your side wins about %(chance)s times in 100. The %(card)s wins about as often."),
    "side_wins": _("Your side then wins about %(chance)s times in 100."),
    "nearly_won": _("Your side has as good as won."),
    "nearly_lost": _("Your side can hardly win any more."),
    # What a hand is worth
    "game_worth": _("%(game)s, %(run)s, is worth %(value)s and wins about %(chance)s times in 100."),
    "null_worth": _("%(game)s is worth %(value)s and wins about %(chance)s times in 100."),
    "certain_worth": _("%(game)s is worth %(value)s and cannot be lost."),
    "cannot_lose": _("%(game)s cannot be lost, however the cards lie. It is worth at least %(value)s."),
    "suit_holding": _("Trumps: %(count)s. Jacks among them: %(jacks)s. Side aces: %(aces)s."),
    "grand_holding": _("Jacks: %(jacks)s. Aces: %(aces)s."),
    "null_gaps": _("You could be made to take a trick in %(suits)s."),
    "null_tight": _("You can stay under in every suit."),
    # Bidding
    "covers_bid": _("That is enough for %(bid)s."),
    "needs_more": _("For %(bid)s you need more: a Hand game, Schneider, or luck in the skat."),
    "worth_the_risk": _("That is a risk, but on average it brings more than passing."),
    "too_weak": _("That is your best game, and too unsafe: a lost game counts double."),
    "outbid": _("That is not enough for %(bid)s."),
    "passing_pays": _("A lost game counts double, and here passing brings more on average."),
    # The skat
    "hand_makes_bid": _("With the skat picked up, it would not be worth your bid of %(bid)s."),
    "hand_pays": _("Playing Hand raises the value, and the skat would add too little."),
    "skat_helps": _(
        "With the skat, %(game)s wins about %(chance)s times in 100, and without it %(other_chance)s."
    ),
    "skat_keeps_choice": _("With the skat you can put two cards away, and choose your game afterwards."),
    "needs_schneider": _("For your bid of %(bid)s you need Schneider at least."),
    "rescues_ten": _("The %(card)s has no ace beside it, and is safe in the skat."),
    "makes_void": _("You are then out of %(suit)s, and can trump it."),
    "banks": _("The discards count for you: %(count)s card points."),
    "keeps_strength": _("You put away two blanks, and keep your strong cards."),
    # House rules
    "doubles": _("Your side wins about %(chance)s times in 100, which is enough to double the stakes."),
    "avoids_ramsch": _("That is little, but if all pass you have to play these cards in a Ramsch."),
    "ramsch_pushes": _("Your cards are safe enough to pass the skat on unseen, which doubles the Ramsch."),
    "ramsch_picks_up": _("With the skat you can get rid of your two most dangerous cards."),
    "ramsch_passes_on": _("These two would most likely bring you tricks. Card points in them: %(count)s."),
    "ramsch_lead": _("Let another take the trick. Higher cards still out in this suit: %(count)s."),
    "ramsch_unloads": _("Unload: the trick is not yours, and you are rid of %(count)s card points."),
    "ramsch_takes": _(
        "Take this trick, and be rid of a card that could win a fatter one. Card points in it: %(count)s."
    ),
    # 31
    "knock_now": _("%(value)s is enough for a knock, and every further round lets the others improve."),
    "take_upcard": _("The open card raises your hand from %(value)s to %(better_value)s."),
    "swap_upcard": _("The open card does not raise your hand yet, but you may keep the best three of four."),
    "upcard_too_small": _("The open card would raise your hand only to %(better_value)s."),
    "no_use": _("You have %(value)s, and the open card does not raise that."),
    "stock_chances": _("Of the %(unseen)s unseen cards, %(count)s would give you more than %(value)s."),
    "keeps_best": _("It leaves you with %(value)s, the most that these cards give."),
    "gives_up_value": _("It leaves you with %(value)s instead of %(most)s, but does better when played out."),
    "starves_next": _("The next player has taken no card of this suit."),
    "helpers_left": _("Unseen cards that then improve your hand: %(count)s."),
    # Schwimmen
    "keep_hand": _("You have %(value)s, and three unseen cards would seldom be much better."),
    "take_spare": _("You have only %(value)s, so three unseen cards promise more."),
    "no_good_swap": _("You have %(value)s, and no swap promises more than waiting."),
    "swap_raises": _("The swap raises your hand from %(value)s to %(better_value)s."),
    "swap_for_later": _(
        "The swap leaves you with %(value)s for now, but promises more by the end of the deal."
    ),
    # Any move
    "experts_choice": _("That is what the expert would do with what you have seen."),
    "expert_not_ready": _("The expert is not ready yet, so this is what a club player would do."),
}


def percent(chance: float) -> int:
    return round(100 * chance)


_WRITERS: dict[str, Callable[[Any], object]] = {
    "game": lambda game: game_name(read_declaration(game)),
    "run": matadors_text,
    "card": card_name,
    "suit": SUIT_NAMES.__getitem__,
    "suits": lambda suits: with_and(str(SUIT_NAMES[each]) for each in suits),
    "chance": percent,
    "other_chance": percent,
}


def word(reason: Why, texts: Mapping[str, object] = REASONS) -> str:
    values = {name: _WRITERS.get(name, figure)(value) for name, value in reason.values.items()}
    return str(texts[reason.code]) % values


def reason_text(hint: Hint) -> str:
    return " ".join(map(word, hint.reasons))
