"""Playing a suit game alone."""

from django.utils.translation import gettext_lazy as _

from course.games.skat.discard import Discard
from course.games.skat.position import deal
from course.lessons import Lesson, Scene
from course.steps import Choice, Move, Quiz, Step, Wrong

SPADES = deal(
    "CJ SJ SA ST S9 S8 HA HT D8 D7",
    "HJ SK S7 CA CK C8 HK H8 DK D9",
    "DJ SQ CT C9 HQ H9 H7 DA DT DQ",
    me=0,
    moves="p p 18 s S.CQ.C7",
)
TOP_JACK = Wrong(
    _("Not yet. Your jacks cannot be beaten, and each costs the defenders two trumps. Lead one of them.")
)
CAUGHT = Wrong(
    _("The defenders still hold a jack, and it would catch the %(card)s with its %(worth)s card points."),
    "SA ST",
)
TRUMPED = Wrong(
    _("As long as the defenders have trumps, the %(card)s could be trumped. It can wait."), "HA HT"
)
OWN_FIRST = Wrong(
    _("Your small Diamonds are lost whenever you play them. Bring your own tricks home first."), "D8 D7"
)
KEEP_TRUMPS = Wrong(
    _("Your trumps cannot run away, and they win you the lead back if you lose it. Play Hearts now.")
)

FIRST_GAME = Lesson(
    "first-game",
    _("Your first game"),
    _("Draw trumps, count them, and cash your aces"),
    Scene(
        SPADES,
        Move(
            _(
                "You play Spades, with %(my_trumps)s of the %(trumps)s trumps. A declarer first draws the "
                "defenders’ trumps, so that they cannot trump an ace later. Begin at the top."
            ),
            "CJ SJ",
            CAUGHT,
            TRUMPED,
            TOP_JACK,
            then="S7 SQ",
        ),
        Move(
            _(
                "Both had to follow, and you lead again. The defenders have %(trumps_out)s trumps left. "
                "Carry on."
            ),
            "CJ SJ",
            CAUGHT,
            TRUMPED,
            TOP_JACK,
            then="SK DJ",
        ),
        Quiz(
            _(
                "Good players count trumps. The defenders began with %(began)s, and both have followed "
                "twice. How many have they left?"
            ),
            Choice(_("None"), _("Two rounds have drawn four. Have you seen the jack of Hearts yet?")),
            Choice("%(trumps_out)s"),
            Choice(
                "%(after_one)s",
                _("That was before this trick. Otto’s king and Frieda’s jack are trumps too."),
            ),
        ),
        Move(
            _(
                "It is the jack of Hearts, and it will take a trick whatever you do. Force it out, and let "
                "that cost you as little as possible."
            ),
            "S9 S8",
            CAUGHT,
            TRUMPED,
            Wrong(
                _("Diamonds leave the jack where it is, ready to trump your ace. Only a trump forces it out.")
            ),
            then="HJ DT",
        ),
        Step(
            _("Otto takes it, and Frieda adds a ten for her partner. Never mind: now only you have trumps."),
            then="CA C9",
        ),
        Move(
            _("Otto tries his ace of Clubs. Get the lead back."),
            "SA ST S9 S8",
            Wrong(_("That leaves Otto his ace and the lead. You have no Clubs, so you may trump.")),
        ),
        Move(
            _("Now for the harvest: nobody can trump your high Hearts any more."),
            "HA HT",
            OWN_FIRST,
            KEEP_TRUMPS,
            then="H8 H7",
        ),
        Move(
            _("And the other one. Ace and ten together are equally safe."),
            "HA HT",
            OWN_FIRST,
            KEEP_TRUMPS,
            then="HK H9",
        ),
        Step(
            _(
                "You have %(declarer)s card points, with the %(skat)s in the skat, which is the declarer’s. "
                "Two more tricks go to your trumps, and two to the defenders. Let us count up."
            ),
            then="SA/ST/S9/S8 C8 HQ SA/ST/S9/S8 D9 DQ D7 DK DA CT D8 CK",
        ),
        Step(
            _(
                "You have won your first game, with %(declarer)s card points! How its score comes about is "
                "for a later lesson."
            )
        ),
        figures={
            "began": SPADES.figures()["trumps_out"],
            "after_one": SPADES.following("CJ S7 SQ").figures()["trumps_out"],
        },
    ),
)

OPEN_CARDS = Lesson(
    "open-cards",
    _("Cards on the table"),
    _("Two endings to think through"),
    Scene(
        deal(
            "DJ CA CQ C7 HA HQ S9 DA DK D9",
            "CK C9 HT HK H9 H7 ST S8 S7 DQ",
            "CJ SJ HJ CT C8 SA SK DT D8 D7",
            me=2,
            moves="p 18 p s C.SQ.H8",
            tricks="DJ CK CT CA C9 C8 HA H7 D8 HQ HK SJ CJ CQ HT SK S9 S7 DT D9 DQ",
            is_open=True,
        ),
        Move(
            _(
                "This is how a club goes over a game: with open cards. You play Clubs, have %(declarer)s "
                "card points, and need %(to_win)s. What do you lead?"
            ),
            "HJ",
            Wrong(
                _("Otto has no Spades but one small trump. He takes your ace, and Frieda adds her ten."),
                "SA",
                then="C7 ST",
            ),
            Wrong(
                _("Otto gets the lead and keeps his small trump, so your ace of Spades never takes a trick."),
                then="DA H9",
            ),
            decides=True,
            then="C7 H9",
        ),
        Move(
            _("Otto’s last trump is gone. And now?"),
            "SA",
            Wrong(
                _("Otto takes it and leads Diamonds again, and you have to throw your ace on his trick."),
                then="DA S8",
            ),
            decides=True,
            then="DK S8",
        ),
        Step(_("That makes %(declarer)s, just enough. First the trumps, then the aces.")),
    ),
    Scene(
        deal(
            "HJ DJ CQ C9 C7 HK SQ S7 DA DT",
            "SJ CA CT HA H8 H7 SA SK DK D8",
            "CJ CK C8 HT HQ H9 ST S8 DQ D7",
            me=0,
            moves="p p 18 s C.D9.S9",
            tricks="HK HA HT CA C8 DJ C9 CT CK SJ CJ HJ HQ C7 H7 DT DK DQ SQ SK S8 H8 H9",
            is_open=True,
        ),
        Move(
            _(
                "Clubs again, and you hold the last trump. You have only %(declarer)s card points. Look at "
                "what is in this trick, and at what is still to come."
            ),
            "S7",
            Wrong(
                _(
                    "You spend your last trump on an empty trick. Later your seven of Spades loses to the "
                    "ace and the ten."
                ),
                "CQ",
            ),
            Wrong(
                _(
                    "That gives away %(worth)s card points and a sure trick. Throw the card that would lose "
                    "anyway."
                )
            ),
            decides=True,
        ),
        Step(
            _("Frieda gets an empty trick, and you are rid of your Spade. Whatever she leads now is yours."),
            then="ST",
        ),
        Move(
            _("There is the ten of Spades."),
            "CQ",
            Wrong(
                _("Otto takes the ten and your ace with it. This is the trick that you kept your trump for."),
                then="SA",
            ),
            decides=True,
            then="SA DA D8 D7",
        ),
        Step(
            _(
                "With the ace of Diamonds, that makes %(declarer)s. Do not trump an empty trick if you can "
                "throw a loser on it."
            )
        ),
    ),
)

DISCARDING = Lesson(
    "discarding",
    _("Picking up the skat"),
    _("Put two cards away, and name your game"),
    Scene(
        deal(
            "SJ HT SA SK S9 CK C7 DQ D9 D8",
            "DJ HQ SQ S8 S7 CT CQ DA DT D7",
            "CJ HJ HA HK H9 H8 CA C9 C8 ST",
            me=2,
            moves="p 18 p",
        ),
        Move(
            _(
                "You are the declarer, so the skat is yours. You may look at it before you name your game. "
                "Pick it up."
            ),
            "s",
            Wrong(_("Playing without the skat is called Hand, and comes later. Today we want to see it.")),
        ),
        Discard(
            _(
                "Now put two cards away. Their points count for you. Best are cards that stand alone in "
                "their suit: they are in danger, and without them you can trump that suit."
            ),
            "H.DK.ST",
            Wrong(_("Keep the %(card)s! A jack is a trump in every suit game."), "CJ HJ"),
            Wrong(
                _(
                    "Keep the ace of Clubs. It takes a trick by itself, and with it the defenders’ card "
                    "points."
                ),
                "CA",
            ),
            Wrong(
                _(
                    "The %(card)s puts no points into the skat, and you would still have Clubs. Two of your "
                    "cards stand alone in their suits."
                ),
                "C9 C8",
            ),
            Wrong(_("Keep the %(card)s. Hearts are your longest suit, and will be your trumps.")),
            which_game=_("Both are safe now. Which suit shall be trumps?"),
            wrong_games=[
                Wrong(
                    _("Clubs would give you five trumps, with the jacks. Another suit gives you seven."), "C"
                ),
                Wrong(
                    _(
                        "Your two jacks would be your only trumps, and the defenders would have all the "
                        "rest. Take your longest suit."
                    ),
                    "S D",
                ),
                Wrong(
                    _(
                        "Grand and Null have lessons of their own. With these cards, your longest suit is "
                        "the safe game."
                    )
                ),
            ],
            then="SA S7",
        ),
        Move(
            _(
                "You have %(skat)s card points before the first trick. And look: Otto leads the very ace "
                "that would have caught your ten."
            ),
            "HA HK H9 H8 H7",
            Wrong(_("You play last, so any Heart will do. Keep the jacks for drawing trumps."), "CJ HJ"),
            Wrong(_("That leaves Otto his ace. You put your only Spade away, so you may trump.")),
        ),
        Step(
            _(
                "Instead of losing a ten, you have won an ace. A good discard saves card points and empties "
                "a suit."
            )
        ),
    ),
)
