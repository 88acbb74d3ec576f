"""Playing with a partner against the declarer."""

from django.utils.translation import gettext_lazy as _

from course.games.skat.position import deal
from course.lessons import Lesson, Scene
from course.steps import Move, Step, Wrong

DEFENDING = Lesson(
    "defending",
    _("Defending"),
    _("Two against one, without a word"),
    Scene(
        deal(
            "HJ CT C8 HA HT H9 SK SQ S9 S7",
            "SJ CK C7 HK HQ H8 DA DK D8 D7",
            "CJ DJ CA CQ C9 H7 SA ST S8 D9",
            me=0,
            moves="p 18 p s C.DQ.DT",
            tricks="S9 DK S8 C8 CK CA DJ CT C7 SA SQ D7 H7 H9 HK HQ ST HA HJ SJ CQ DA D9",
            is_open=True,
        ),
        Move(
            _(
                "Mostly you defend, and your tricks and your partner’s count together. Frieda plays Clubs, "
                "and Otto’s ace is winning. You two have %(defenders)s card points, and need %(half)s."
            ),
            "HT",
            Wrong(
                _(
                    "The right idea, but too thrifty. Frieda has only trumps left, so this is your side’s "
                    "last trick."
                ),
                "SK",
            ),
            Wrong(
                _(
                    "Small cards are for the declarer’s tricks. This one is your partner’s, and Frieda will "
                    "trump whatever you keep."
                )
            ),
            decides=True,
        ),
        Step(
            _(
                "That makes %(defenders)s, and Frieda has lost. Putting card points on your partner’s trick "
                "is called smearing."
            )
        ),
    ),
    Scene(
        deal(
            "DK DQ CK C7 HT HK HQ H8 SK S9",
            "SJ HJ DA DT D8 C8 HA H9 SA S7",
            "CJ DJ D9 D7 CA CT C9 H7 SQ S8",
            me=0,
            moves="18 p p s D.ST.CQ",
            tricks="DK D8 DJ H7 HT H9 CK C8 CA CT C7 DT HJ CJ DQ D9 HQ DA S7 SQ SK",
            is_open=True,
        ),
        Move(
            _(
                "Otto plays Diamonds and sits right after you, so your partner Frieda plays last. Lead a "
                "suit that he must follow and she can trump. You two have %(defenders)s card points."
            ),
            "HK",
            Wrong(
                _(
                    "The right suit! But count: this is your only trick, and with the eight it falls short "
                    "of %(half)s."
                ),
                "H8",
                then="HA D7",
            ),
            Wrong(
                _("Frieda has to follow in Spades. Otto takes the trick, and then draws her last trump."),
                then="SA S8",
            ),
            decides=True,
            then="HA D7",
        ),
        Step(
            _(
                "Exactly %(defenders)s! Your partner is most likely to lack the suit in which you are long. "
                "Hence the saying, for a declarer right after you: “Short way, long suit.”"
            )
        ),
    ),
    Scene(
        deal(
            "DJ HQ CK CQ C9 C7 ST S9 S7 D8",
            "SJ H9 H8 CT SK SQ S8 DA DK D7",
            "CJ HJ HA HT HK H7 CA SA DT D9",
            me=0,
            moves="p 18 p s H.C8.DQ",
        ),
        Move(
            _(
                "Now Frieda plays Hearts and sits last. Here the saying is: “Long way, short suit.” Once "
                "that suit is gone from your hand, you can trump it. What do you lead?"
            ),
            "D8",
            Wrong(_("Drawing trumps is the declarer’s job. Do not do it for her."), "DJ HQ"),
            Wrong(
                _("Never lead a ten while its ace is still out. Frieda plays last, and can help herself."),
                "ST",
                then="S8 SA",
            ),
            Wrong(_("You have several cards beside the %(card)s in that suit. Which is your shortest?")),
            then="DA D9",
        ),
        Step(_("Otto takes it with the ace, and has understood. He plays Diamonds again."), then="DK DT"),
        Move(
            _("Frieda’s ten is winning, so far."),
            "HQ DJ",
            Wrong(_("That leaves Frieda her ten and Otto’s king. You have no Diamonds left, so trump!")),
        ),
        Step(
            _(
                "Two tricks, and your side has %(defenders)s card points. Defenders may not talk, so their "
                "cards speak for them."
            )
        ),
    ),
)
