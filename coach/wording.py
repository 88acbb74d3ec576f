"""The coach's verdicts and reasons in the players' words. In a reason, "it" is the better move."""

from django.utils.translation import gettext_lazy as _

from engine.coach.findings import Verdict
from engine.coach.themes import Part, Theme
from play.reasons import REASONS

VERDICTS = {
    Verdict.SOUND: _("Sound"),
    Verdict.BAD_LUCK: _("Bad luck"),
    Verdict.SLIP: _("Slip"),
    Verdict.MISTAKE: _("Mistake"),
}

# What sets two moves apart. The ideas that a hint names too are in REASONS.
TEXTS = REASONS | {
    # Leading
    "may_be_trumped": _("An opponent had run out of your card’s suit, and might trump its points."),
    "may_be_caught": _("Your card carries many points, and a higher one might still be out."),
    "draws_high": _("Draw with a high trump: the %(card)s may be out, and cannot win against it."),
    # Following
    "goes_over": _("It beats what lies on the table, and your card does not."),
    "gives_less": _("The other side holds the trick either way. Card points that it saves: %(count)s."),
    "takes_over": _("It takes the trick over from your partner."),
    "leaves_to_partner": _("Your partner already held the trick, and can keep it."),
    "harder_to_beat": _("It is harder to beat for the player behind you."),
    "adds_points": _("Your side holds the trick. Card points that it adds: %(count)s."),
    "lower_is_enough": _("The lower card takes the trick too, and you keep the higher one."),
    "risks_less": _("An opponent is still to play, and it puts fewer points at risk."),
    # What stays in the hand
    "keeps_top_card": _("Keep control of the suit: no opponent has a higher card in it than yours."),
    "keeps_top_trump": _("Keep the top trump: with it you can take the lead when you need it."),
    "keeps_last_trump": _("Keep your last trump: without it you cannot trump any more."),
    "no_trumps_to_draw": _("The defenders have no trumps left. Keep yours to get the lead back."),
    "ace_waits": _("Let the ace wait: the ten of %(suit)s is still out, and the ace can catch it."),
    "bares_ten": _("Your card left the ten alone in its suit, with the ace not yet seen."),
    "keeps_trump": _("It keeps a trump in your hand."),
    # Null
    "free_discard": _("The declarer has run out of the suit that you led, and can throw away any card."),
    # Bids, games and discards
    "worth_a_bid": _("At %(bid)s your hand was worth playing: %(game)s wins about %(chance)s times in 100."),
    "certain_bid": _("At %(bid)s you had a game that cannot be lost: %(game)s."),
    "bid_too_high": _("At %(bid)s your best game was %(game)s, which wins about %(chance)s times in 100."),
    "needs_the_skat": _(
        "%(game)s wins about %(chance)s times in 100. The skat is worth more than that risk."
    ),
    "better_hand_game": _("%(game)s wins about %(chance)s times in 100, and brings more on average."),
    "certain_game": _("%(game)s cannot be lost, however the cards lie, and brings more on average."),
    "skat_brings_more": _("%(game)s cannot be lost, but with the skat you score more on average."),
    "overbid": _("Without Schneider your game was worth only %(value)s, and you had bid %(bid)s."),
    "other_game": _("That game is worth %(better_value)s, and yours %(value)s."),
    "saves_ten": _("It leaves you with fewer tens that stand alone."),
    "fewer_suits": _("It leaves you with fewer suits to follow."),
    "banks_more": _("Points in the skat are safe. Card points that it adds there: %(count)s."),
    "closes_gap": _("It closes your gap in %(suit)s: you can then stay under every card there."),
    "keeps_winner": _("It keeps the %(card)s, which no card of its suit can beat."),
    # 31
    "stand_pat": _("Standing leaves the open card where it is. A new one might help the next player more."),
    "denies_upcard": _("It takes the open card away from the next player."),
    "gives_lower": _("It leaves the next player a lower card."),
    "upcard_helps": _("The open card would have raised your hand from %(value)s to %(better_value)s."),
    "upcard_helps_little": _("The open card raised your hand only from %(value)s to %(better_value)s."),
    "upcard_useless": _("The open card did not raise your hand."),
    "knock_too_early": _("%(value)s was too little for a knock at this point."),
    "time_to_knock": _("%(value)s was enough for a knock, and every further round lets the others improve."),
    "draw_is_free": _("A draw cannot lower your hand: you may throw the new card away."),
    "keeps_more": _("It leaves you with %(better_value)s instead of %(value)s."),
    "feeds_next": _("The next player had taken a card of the suit that you threw."),
    "more_helpers": _(
        "After it, %(better_value)s of the unseen cards improve your hand, instead of %(value)s."
    ),
    # Bad luck
    "hidden_cards": _("It wins as the cards lay, but on what you could know your choice was sound."),
    "cards_lay_badly": _("A sound choice, but as the cards lay this game loses against the best defence."),
    "would_have_been_safe": _(
        "Your choice was sound. In a replay with the same cards, this one happened to save your life."
    ),
}


PARTS = {
    Part.BIDDING: _("Bidding"),
    Part.DECLARING: _("As declarer"),
    Part.DEFENDING: _("As defender"),
    Part.THIRTY_ONE: _("Playing 31"),
}

# Each kind of mistake has its name, and a rule of thumb.
THEMES = {
    Theme.TOO_TIMID: (
        _("Passing too early"),
        _("Count on the skat: it improves most hands, and a won game brings a bonus too."),
    ),
    Theme.TOO_BOLD: (
        _("Bidding too high"),
        _("Work out your game’s value before you bid, and remember that a lost game counts double."),
    ),
    Theme.GAME: (
        _("Choosing the game"),
        _("Look at every game again once you have the skat, and play Hand only if you do not need it."),
    ),
    Theme.DISCARDS: (
        _("Putting two cards away"),
        _("Put away tens that have no ace, and empty a suit so that you can trump it."),
    ),
    Theme.TRUMPS: (
        _("When to lead trumps"),
        _("Count the trumps. The declarer mostly draws them first, and a defender seldom leads one."),
    ),
    Theme.LEADS: (
        _("Which suit to lead"),
        _("Remember who is out of which suit. As a defender: short way, long suit; long way, short suit."),
    ),
    Theme.TAKING: (
        _("Taking a trick or leaving it"),
        _("Ask what the trick is worth, how high you must go, and who should lead next."),
    ),
    Theme.SMEARING: (
        _("Smearing and saving points"),
        _("Give points to the tricks that your side takes, and blanks to the others."),
    ),
    Theme.KEEPING: (
        _("Which card to keep"),
        _("Keep a small card beside a ten, and throw from the suit that you want to trump."),
    ),
    Theme.NULL: (_("Playing Null"), _("Get rid of high cards while that is safe, and keep the low ones.")),
    Theme.KNOCKING: (
        _("When to knock"),
        _("Early in a deal a modest hand is enough. With every round you need more."),
    ),
    Theme.DRAWING: (
        _("Open card or stock"),
        _("Take the open card only if it brings more than you can expect from the stock."),
    ),
    Theme.THROWING: (
        _("Which card to throw in 31"),
        _("Keep your best suit, and do not feed the suit that the next player collects."),
    ),
}
