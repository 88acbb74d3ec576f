"""The cards, the trick and the trumps."""

from django.utils.translation import gettext_lazy as _

from course.games.skat.position import deal
from course.lessons import Lesson, Scene
from course.steps import Choice, Exhibit, Move, Pick, Quiz, Step, Wrong
from engine.skat.cards import TRUMPS, card_points
from engine.skat.games import Game

FRESH = deal(
    "SJ HJ CA CT C8 HA HK ST DA D8",
    "CQ C7 HQ H8 H7 SQ S9 S8 DK D7",
    "CJ CK C9 HT H9 SA SK S7 DQ D9",
    me=2,
    is_bare=True,
)

CARD_POINTS = Lesson(
    "card-points",
    _("Cards and card points"),
    _("What counts, and who wins"),
    Scene(
        FRESH,
        Step(
            _(
                "Welcome to the table! Skat is played by three, with %(pack)s cards from the seven up to the "
                "ace. Everybody gets ten. The two left over lie face down: they are the skat."
            )
        ),
        Pick(
            _(
                "You play for card points. These are the values in every suit; nines, eights and sevens "
                "count nothing. Tap your most valuable card."
            ),
            "SA",
            Wrong(_("Close: the ten counts %(worth)s. One of your cards counts even more."), "HT"),
            Wrong(
                _("The %(card)s looks grand, but counts only %(worth)s. Look at the values again."),
                "CJ CK DQ SK",
            ),
            Wrong(_("The %(card)s counts nothing at all. Look at the values again.")),
            chart=[Exhibit(card, card_points([card])) for card in ("DA", "DT", "DK", "DQ", "DJ", "D9")],
            then="p p 18 s G.DJ.DT HK HQ",
        ),
        Move(
            _(
                "Each plays one card, and the highest takes all three: a trick. The ten ranks right below "
                "the ace, above the king. Take this trick!"
            ),
            "HT",
            Wrong(
                _(
                    "The nine ranks below Otto’s king, so the trick is his. The order is ace, ten, king, "
                    "queen, nine, eight, seven."
                )
            ),
        ),
        Quiz(
            _("The trick is yours. How many card points are in it?"),
            Choice(
                card_points(["HT"]), _("That is your ten alone. The king and the queen are yours now too.")
            ),
            Choice(card_points(["HT", "HK"]), _("You have left out the queen, who counts %(queen)s.")),
            Choice("%(trick)s"),
        ),
        Quiz(
            _(
                "The pack holds %(all_points)s card points. One player, the declarer, plays alone against "
                "the other two and needs more than half. Who wins at %(half)s to %(half)s?"
            ),
            Choice(_("The declarer"), _("Half is not more than half. The declarer needs %(to_win)s.")),
            Choice(_("The other two")),
            Choice(
                _("Nobody"), _("Skat knows no draw. A declarer who does not get more than half has lost.")
            ),
        ),
        Step(
            _(
                "The declarer needs %(to_win)s, and %(half)s are enough for the two defenders. Aces and tens "
                "decide most games, so watch where they go."
            )
        ),
        figures={"queen": card_points(["HQ"])},
    ),
)

FOLLOWING_SUIT = Lesson(
    "following-suit",
    _("Following suit"),
    _("The one rule of every trick"),
    Scene(
        deal(
            "CJ SJ CK HA H7 ST SK S8 DA DT",
            "HJ DJ CA C8 HK SA SQ D9 D8 D7",
            "CT CQ C9 HT HQ H8 S9 S7 DK DQ",
            me=0,
            moves="p p 18 s G.C7.H9",
            tricks="CJ HJ HT SJ DJ CQ ST SQ S9 DA D7 DQ CK CA CT",
            is_bare=True,
        ).following("SA S7"),
        Move(
            _(
                "We join a deal halfway. The first card of a trick sets the suit, and you must follow it if "
                "you can. Otto has led the ace of Spades. Give him as little as you can."
            ),
            "S8",
            Wrong(
                _(
                    "That follows suit, but hands Otto %(worth)s more card points. You have a Spade that "
                    "costs nothing."
                )
            ),
        ),
        Step(
            _("The eight cost you nothing. Whoever takes a trick leads to the next, so it is Otto again."),
            then="C8 C9",
        ),
        Move(
            _(
                "You have no Clubs, so you may throw any card. But another suit does not take the trick, "
                "however high it is. What can you spare?"
            ),
            "H7",
            Wrong(
                _(
                    "Even an ace is powerless in another suit. Frieda’s little nine takes it, with its "
                    "%(worth)s card points."
                ),
                "HA",
            ),
            Wrong(
                _(
                    "Frieda takes the trick, and the %(card)s adds %(worth)s card points to it. Throw a card "
                    "that counts nothing."
                )
            ),
        ),
        Step(_("Frieda takes a trick with nothing in it, and leads."), then="HQ"),
        Move(_("Play goes clockwise: Frieda, you, and then Otto. Now it is your moment."), "HA", then="HK"),
        Step(
            _(
                "Otto had to follow suit too, and so you get %(trick)s card points. Nobody has to take a "
                "trick, but everybody has to follow."
            )
        ),
    ),
)

TRUMPS_AND_JACKS = Lesson(
    "trumps",
    _("Trumps and jacks"),
    _("The cards that beat all others"),
    Scene(
        deal(
            "HT H9 H8 CK C7 DA DQ D8 SA SK",
            "CJ HK CT CQ C9 DT D9 D7 SQ S7",
            "SJ HJ DJ HA HQ H7 CA C8 ST S9",
            me=2,
            moves="p 18 p s H.S8.DK",
            tricks="DQ D9 HQ HA H8 HK CA C7 CT HJ HT CJ S7 ST SA",
        ),
        Step(
            _(
                "The declarer names a suit as trumps, here Hearts. Above it stand the four jacks: Clubs, "
                "Spades, Hearts, Diamonds. That makes %(trumps)s trumps, and each beats every other card."
            ),
            chart=[Exhibit(card) for card in TRUMPS[Game.HEARTS]],
            then="DA DT",
        ),
        Move(
            _(
                "You have no Diamonds, for a jack belongs to the trumps and not to its suit. So you may "
                "trump. Take this fat trick as cheaply as you can."
            ),
            "H7",
            Wrong(
                _(
                    "That takes it, but the smallest trump would do. Keep your jacks for the fight against "
                    "other trumps."
                ),
                "SJ DJ",
            ),
            Wrong(
                _("The %(card)s is no trump, so Otto keeps his ace and the ten with it. Hearts are trumps.")
            ),
        ),
        Step(_("A seven beats an ace, and brings you %(trick)s card points. That is what trumps are for.")),
    ),
    Scene(
        deal(
            "HA HT H7 CT CK DA D9 D8 SA ST",
            "HJ HQ H8 CQ C9 C7 DQ D7 SK SQ",
            "CJ SJ DJ HK H9 CA C8 DT S9 S7",
            me=2,
            moves="p 18 p s H.S8.DK",
            tricks="DA DQ DT CT C7 CA H9 H7 HQ HJ DJ HT H8 CJ HA S7 ST SQ",
        ).following("SA SK"),
        Move(
            _(
                "Hearts are trumps again, and Otto leads Spades. Careful: only one of your cards is allowed. "
                "Which?"
            ),
            "S9",
        ),
        Step(
            _(
                "The nine was your only Spade. Taking a jack for a card of its suit is the slip that every "
                "beginner makes once."
            )
        ),
    ),
    Scene(
        deal(
            "CJ HT CK CQ DK D8 D7 SK S9 S7",
            "HJ HK H9 H8 H7 DA D9 SA ST S8",
            "SJ DJ HA HQ CA CT C9 C7 DT DQ",
            me=2,
            moves="18 p p s H.SQ.C8",
            tricks="CQ H7 C7 ST CT S9 S8 CA S7 H8 HQ CJ D7 D9 DQ DT DK DA",
        ).following("HJ"),
        Move(
            _(
                "This time Frieda is the declarer. She leads a jack, so everybody must follow with a trump. "
                "Can you beat it?"
            ),
            "SJ",
            Wrong(
                _(
                    "The jack of Diamonds is the lowest of the four. They rank Clubs, Spades, Hearts, "
                    "Diamonds."
                ),
                "DJ",
                then="HT",
            ),
            Wrong(
                _(
                    "The ace counts most, but every jack ranks above it. Frieda thanks you for %(worth)s "
                    "card points."
                ),
                then="HT",
            ),
            then="HT",
        ),
        Step(
            _(
                "Your jack wins, and your partner Otto adds his ten. Remember Clubs, Spades, Hearts, "
                "Diamonds: that order runs through the whole game."
            )
        ),
    ),
)
