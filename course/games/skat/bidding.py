"""What a game is worth, and how far to bid for it."""

from django.utils.translation import gettext_lazy as _

from course.games.skat.position import SkatPosition, deal
from course.lessons import Lesson, Scene
from course.steps import Choice, Exhibit, Move, Quiz, Step, Wrong
from engine.skat.cards import SUITS
from engine.skat.games import BASE_VALUES, BIDS, Game
from engine.skat.value import Result
from scoring.wording.terms import GAMES


def counted(position: SkatPosition, declaration: str) -> dict[str, object]:
    """The figures that a player says aloud: with 2, game 3, times 10, makes 30."""
    game = position.valuation(declaration)
    base, run = game.declaration.base, abs(game.matadors)
    return {"run": run, "level": game.multiplier, "base": base, "value": game.value} | {
        "one_less": game.value - base,
        "one_more": game.value + base,
    }


TWO_JACKS = (
    "CJ SJ HK HQ H9 H8 H7 CA S8 D7",
    "HJ HT CT CK C8 SA SK S9 DK D9",
    "DJ HA CQ C9 C7 ST S7 DA DT D8",
)
RED_JACKS = (
    "HJ DJ SA ST SK S9 S7 HA H9 D8",
    "CJ SQ CT CK C8 HK HQ H7 DK D9",
    "SJ S8 CA C9 C7 HT H8 DA DT D7",
)
GAP = ("CJ HJ DJ CA CK C9 C7 DA D9 S8", "SJ CQ HA HK H8 SA SK S9 DK D8", "CT C8 HT H9 H7 ST S7 DT DQ D7")
ONE_JACK = ("SJ DJ CA CT CK C8 C7 DA D9 S7", "CJ HA HT HQ H9 H8 SA S9 D8 D7", "HJ HK H7 CQ C9 ST SK S8 DK DQ")
WITH_TWO, WITHOUT_TWO, WITH_ONE = (deal(*hands, me=0) for hands in (TWO_JACKS, RED_JACKS, GAP))
BASES = [
    Exhibit(f"{SUITS[game]}7" if game in SUITS else "CJ", base, GAMES[game])
    for game, base in BASE_VALUES.items()
]

GAME_VALUE = Lesson(
    "game-value",
    _("What a game is worth"),
    _("With two, game three"),
    Scene(
        WITH_TWO,
        Step(
            _(
                "Card points decide who wins. What goes on the list is the game’s value. Each suit has a "
                "base value, and Grand has the highest. Only Null has a fixed value: %(null)s."
            ),
            chart=BASES,
        ),
        Quiz(
            _(
                "Count your top trumps from the jack of Clubs down to the first gap: the matadors. You are "
                "“with %(run)s”. Add one for the game, and multiply by the base value. What is Hearts worth?"
            ),
            Choice(
                "%(one_less)s", _("You have left out the one for the game: with %(run)s, game %(level)s.")
            ),
            Choice("%(value)s"),
            Choice(WITH_TWO.value("C"), _("That would be Clubs. The base value of Hearts is %(base)s.")),
            chart=BASES,
        ),
        Step(
            _("At the table you say: “With %(run)s, game %(level)s, times %(base)s makes %(value)s.”"),
            chart=BASES,
        ),
        figures=counted(WITH_TWO, "H") | {"null": WITH_TWO.value("N")},
    ),
    Scene(
        WITHOUT_TWO,
        Quiz(
            _(
                "No jack of Clubs? Then count the top trumps that you lack, down to your best one. “Without” "
                "is worth as much as “with”. What is Spades worth here?"
            ),
            Choice(
                "%(one_less)s",
                _("You lack the jacks of Clubs and Spades: without %(run)s. Then add one for the game."),
            ),
            Choice("%(value)s"),
            Choice(
                "%(one_more)s", _("The count stops at your jack of Hearts, so you are only without %(run)s.")
            ),
            chart=BASES,
        ),
        figures=counted(WITHOUT_TWO, "S"),
    ),
    Scene(
        WITH_ONE,
        Quiz(
            _("A new hand, with three jacks. Look closely: what is Clubs worth?"),
            Choice("%(value)s"),
            Choice(
                "%(one_more)s",
                _("Count from the top, and stop at the first gap. Do you have the jack of Spades?"),
            ),
            Choice(
                WITH_ONE.value("C") + 2 * BASE_VALUES[Game.CLUBS],
                _(
                    "It is not the number of jacks that counts, but their unbroken run. The jack of Spades "
                    "is missing."
                ),
            ),
            chart=BASES,
        ),
        Step(
            _(
                "With %(run)s, game %(level)s, times %(base)s makes %(value)s. That was the hardest sum in "
                "Skat, and it is all that you need for bidding."
            ),
            chart=BASES,
        ),
        figures=counted(WITH_ONE, "C"),
    ),
)

CALLING, LISTENING = (deal(*ONE_JACK, me=1), deal(*RED_JACKS, me=0, moves="30"))
TOO_HIGH = Wrong(
    _(
        "Your Hearts game is worth only %(value)s. At %(answer)s you would be overbid, and lose even with "
        "enough card points."
    )
)
TOO_SOON = Wrong(_("Do not give up yet. Your game is worth %(value)s, and you may go that far."), "p")

BIDDING = Lesson(
    "bidding",
    _("Bidding"),
    _("Who gets to play alone"),
    Scene(
        CALLING,
        Step(
            _(
                "Whoever bids highest is the declarer. A bid promises a game of at least that value, so the "
                "bids are the game values: %(bids)s and so on."
            )
        ),
        Move(
            _(
                "Six trumps and an ace make a good Hearts game: with %(run)s, game %(level)s, worth "
                "%(value)s. As middlehand you call first, to Frieda. Start at the bottom."
            ),
            "18",
            TOO_SOON,
            Wrong(_("That is allowed, but it tells the others about your cards. Go step by step."), "20"),
            TOO_HIGH,
            then="y",
        ),
        Move(
            _("Frieda says yes: her game is worth %(bid)s too. To outbid her, you have to go higher."),
            "20",
            TOO_SOON,
            TOO_HIGH,
            then="y",
        ),
        Move(_("She holds %(bid)s as well. And now?"), "p", TOO_HIGH),
        Step(
            _(
                "Your game was worth no more. Now Otto, as rearhand, may call to Frieda. Whoever is left "
                "plays."
            )
        ),
        figures=counted(CALLING, "H") | {"bids": ", ".join(map(str, BIDS[:7]))},
    ),
    Scene(
        LISTENING,
        Move(
            _(
                "Now you are forehand, and only have to say yes or pass. You would like to play Spades, and "
                "Otto has got to %(bid)s. Work it out!"
            ),
            "y",
            Wrong(
                _("Without %(run)s, game %(level)s, times %(base)s makes %(value)s. You can hold %(bid)s.")
            ),
            then="33",
        ),
        Move(
            _("Otto says %(bid)s."),
            "y",
            Wrong(
                _(
                    "Your game is worth exactly %(value)s, and that is enough. It is the caller who has to "
                    "go higher."
                )
            ),
            then="p p",
        ),
        Step(
            _(
                "Both pass, and the game is yours. But beware when you bid “without”: the skat counts too, "
                "and a higher jack in it lowers your game’s value."
            )
        ),
        figures=counted(LISTENING, "S"),
    ),
    Scene(
        deal(
            "CJ SJ CA CT C8 HA H9 ST S8 DK",
            "CK C9 C7 HQ H8 SK S9 S7 DQ D8",
            "HJ DJ CQ HT HK H7 SA DA D9 D7",
            me=1,
        ),
        Move(
            _("One more hand. Without any jack, it would be worth a lot on paper. What do you say?"),
            "p",
            Wrong(
                _(
                    "The value says how far you may bid, not whether you can win. With no jack, no ace and "
                    "no long suit, you cannot."
                )
            ),
        ),
        Step(
            _(
                "Passing is no disgrace. As a rule of thumb, bid with six trumps and an ace, or with five "
                "and two aces."
            )
        ),
    ),
)

HAND = deal(*TWO_JACKS, me=0, moves="36 y p p")
OVERBID = deal(
    "CJ SJ DA DK DQ CA C7 SA SK H7",
    "HJ D9 D8 CK C8 HK H8 ST S9 S8",
    "DJ DT D7 CQ C9 HA HQ H9 SQ S7",
    me=0,
    moves="30 y p p s D.CT.HT",
    tricks="CJ D8 DJ SJ D9 DT DQ HJ D7 C8 C9 CA DA S9 S7 DK H8 HQ C7 CK CQ S8 SQ",
    is_open=True,
)

HAND_AND_SCHNEIDER = Lesson(
    "hand-and-schneider",
    _("Hand and Schneider"),
    _("Two ways to a higher value"),
    Scene(
        HAND,
        Move(
            _(
                "You have held %(bid)s, but your Hearts game is worth only %(value)s. Playing Hand, with the "
                "skat left unseen, adds one more level. Its card points are still yours."
            ),
            "HH",
            Wrong(
                _(
                    "Once you have seen the skat, Hand is gone. Hearts would probably stay at %(value)s, "
                    "below your bid."
                ),
                "s",
            ),
            Wrong(
                _(
                    "An announcement adds levels, but you lose unless you make it good. Plain Hand is enough "
                    "here."
                ),
                "HHS HHZ HO",
            ),
            Wrong(_("Stay with Hearts, where you have seven trumps.")),
        ),
        Quiz(
            _(
                "Hearts Hand is worth %(hand)s. If you take %(schneider)s card points or more, the defenders "
                "are Schneider, which adds another level. What would that make?"
            ),
            Choice("%(hand)s", _("That is without Schneider. Each level adds the base value, %(base)s.")),
            Choice(HAND.valuation("HH", Result.SCHNEIDER).value),
            Choice(
                HAND.valuation("HH", Result.SCHWARZ).value,
                _("That would be Schwarz, one level more: the defenders take no trick at all."),
            ),
        ),
        figures=counted(HAND, "H") | {"hand": HAND.value("HH")},
    ),
    Scene(
        OVERBID,
        Move(
            _(
                "Here you bid %(bid)s, but your Diamonds game is worth only %(value)s. Schneider alone can "
                "save you: you have %(declarer)s card points, and need %(schneider)s."
            ),
            "SK",
            Wrong(
                _(
                    "The ace catches only a queen, and then Otto’s ten beats your king. That is no "
                    "Schneider, so you are overbid."
                )
            ),
            decides=True,
        ),
        Move(
            _("The king was enough, and Otto’s ten now stands alone."),
            "SA",
            Wrong(
                _("Frieda takes it and plays Hearts again, and your ace falls on her trick."), then="HK HA"
            ),
            decides=True,
            then="ST H9",
        ),
        Step(_("You kept the ace back to catch the ten. That is called a finesse."), then="H7 HK HA"),
        Step(
            _(
                "With %(declarer)s card points it is Schneider, and the game is worth %(one_more)s: enough "
                "for your bid. Taking every trick is called Schwarz, and adds one more level."
            )
        ),
        figures=counted(OVERBID, "D"),
    ),
)
