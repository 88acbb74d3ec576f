"""The two games without a trump suit."""

from django.utils.translation import gettext_lazy as _

from course.games.skat.position import deal
from course.lessons import Lesson, Scene
from course.steps import Exhibit, Move, Step, Wrong
from engine.skat.cards import TRUMPS, suits
from engine.skat.games import Game

GRAND = Lesson(
    "grand",
    _("Grand"),
    _("Only the jacks are trumps"),
    Scene(
        deal(
            "CJ SJ CA HA HT HK H9 H8 S8 D7",
            "HJ CT CK C8 HQ SA SK S9 DK D9",
            "DJ CQ C9 C7 H7 ST S7 DA DT D8",
            me=0,
            moves="p p 18 s G.SQ.DQ",
        ),
        Step(
            _(
                "In Grand, the four jacks are the only trumps. It is the most valuable game, and it lives on "
                "aces and long suits."
            ),
            chart=[Exhibit(card) for card in TRUMPS[Game.GRAND]],
        ),
        Move(
            _("You hold the two best jacks, and the other two could trump your Hearts. What do you lead?"),
            "CJ SJ",
            Wrong(_("That gives the lead away for nothing, and both jacks are still out."), "S8 D7"),
            Wrong(_("A defender without that suit would trump the %(card)s. Draw the jacks first.")),
            then="HJ DJ",
        ),
        Move(
            _("Both fell at once, so nobody can trump any more. Now run your long suit, from the top."),
            "HA HT HK",
            Wrong(
                _("The queen is still out, and would take the %(card)s. Begin at the top."),
                "H9 H8",
                then="HQ H7",
            ),
            Wrong(
                _("There is no jack left to draw. Keep yours: it wins the lead back if you lose it."), "CJ SJ"
            ),
            Wrong(_("Your long suit is Hearts. The %(card)s can wait.")),
            then="HQ H7",
        ),
        Step(
            _(
                "The defenders have no Hearts left. Now even your eight takes a trick, and they must throw "
                "something on each."
            )
        ),
    ),
    Scene(
        deal(
            "CA C8 C7 HQ SK S7 DK DQ D9 D8",
            "HJ DJ CT CK HA HT HK H9 H8 D7",
            "CJ SJ C9 H7 SA ST SQ S8 DA DT",
            me=1,
            moves="18 p p s G.CQ.S9",
            tricks="S7 CK SQ SJ DK HJ DA DQ D7 C9 C7 CT HK H7 HQ H8 DT D8",
            is_open=True,
        ),
        Move(
            _(
                "Another Grand, with %(declarer)s card points so far. This time Otto’s jack is higher than "
                "yours, and he has good Spades. What do you lead?"
            ),
            "HA HT H9",
            Wrong(
                _(
                    "Otto takes your jack and plays his Spades. Without a trump you never get the lead "
                    "again, and your Hearts fall on his tricks."
                ),
                then="CJ CA",
            ),
            decides=True,
            then="CJ CA",
        ),
        Step(
            _(
                "Otto has spent his jack to stop your Hearts, and now yours is the last trump. If their jack "
                "is higher, force it out with your long suit."
            )
        ),
    ),
)

NULL = Lesson(
    "null",
    _("Null"),
    _("Win by taking no trick"),
    Scene(
        deal(
            "CA CK H8 SA SJ ST S7 DA D9 D7",
            "CQ HJ H9 SK SQ S9 S8 DK DQ DT",
            "C9 C8 C7 HA HK HQ HT H7 DJ D8",
            me=2,
            moves="p 23 p s N.CJ.CT",
            tricks="ST S9 HA S7 SQ HK DT D8 D7 CQ C9 CA DA DQ DJ SJ S8 C8 H8 HJ",
            is_open=True,
        ),
        Step(
            _(
                "Null turns it all round: the declarer must not take a single trick. Card points do not "
                "count, and nothing is trumps. Ten and jack go back to their places below the queen."
            ),
            chart=[Exhibit(card) for card in suits(Game.NULL)[2]],
        ),
        Move(
            _("You play Null. Stay below Frieda’s jack, and think of the next round of Hearts too."),
            "HT",
            Wrong(_("In Null a jack is no trump, and your queen ranks above it. The trick is yours."), "HQ"),
            Wrong(
                _(
                    "Safe for one trick. But Frieda goes on with her nine, and you have nothing left below "
                    "it."
                ),
                then="H9",
            ),
            decides=True,
        ),
        Step(
            _("Play the highest card that still stays below, and keep the small ones for later."), then="H9"
        ),
        Move(
            _("Frieda tries again."),
            "H7",
            Wrong(_("Otto has no Hearts, so your queen takes the trick."), then="SA"),
            decides=True,
            then="SA",
        ),
        Step(_("Nobody has a Heart left to lead, so your queen is harmless.")),
    ),
    Scene(
        deal(
            "CT C7 H9 H8 SA S8 S7 DQ DT D9",
            "CA CK CQ HK HJ HT ST S9 DA D7",
            "CJ C9 C8 HA HQ H7 SQ SJ DK D8",
            me=0,
            moves="23 y p p s N.SK.DJ",
            tricks="H8 HT HQ C9 CT CQ HK HA H9 DK DT DA CA CJ C7 HJ H7 DQ CK C8",
            is_open=True,
        ),
        Move(
            _("Another Null. You have no Clubs, so you can get rid of a card. Which is the dangerous one?"),
            "D9",
            Wrong(
                _(
                    "The ace only looks dangerous: the seven and the eight guard it. Otto leads a small "
                    "Diamond, and your nine takes the trick."
                ),
                "SA",
                then="D7 D8",
            ),
            Wrong(
                _("The %(card)s could never take a trick. Otto leads a small Diamond, and your nine does."),
                then="D7 D8",
            ),
            decides=True,
        ),
        Step(
            _(
                "A lone nine is worse than an ace with small cards below it. For Null you want sevens, and "
                "no gaps above them."
            )
        ),
    ),
)
