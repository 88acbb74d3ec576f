"""The course of 31."""

from django.utils.translation import gettext_lazy as _

from course.games.thirty_one.position import deal, value
from course.lessons import Course, Lesson, Scene
from course.steps import Choice, Exhibit, Move, Quiz, Step, Wrong

COUNTING = Lesson(
    "counting",
    _("What a hand is worth"),
    _("Three cards, one suit"),
    Scene(
        deal(("HA H7 SK", "C9 C5 D4", "S8 D9 D2"), "C3"),
        Step(
            _(
                "Everybody holds three cards, and tries to come close to %(best)s. An ace counts %(ace)s, a "
                "king, queen or jack %(court)s, and the others what they show."
            ),
            chart=[Exhibit(card, value(card)) for card in ("DA", "DK", "DQ", "DJ", "DT", "D6")],
        ),
        Quiz(
            _("Only cards of one suit add up, and your best suit counts. What is your hand worth?"),
            Choice("%(hand)s"),
            Choice(
                value("HA") + value("SK"),
                _("The ace is a Heart and the king is a Spade, so they do not add up."),
            ),
            Choice(
                value("HA H7") + value("SK"),
                _("That is all three. The king is a Spade, and does not count with your Hearts."),
            ),
        ),
    ),
    Scene(
        deal(("C4 C3 DK", "C9 C5 D4", "S8 D9 D2"), "H5"),
        Quiz(
            _("And this one?"),
            Choice(
                value("C4 C3"),
                _("Those are your Clubs. But a single card is a suit too, and yours counts more."),
            ),
            Choice("%(hand)s"),
            Choice(
                value("C4 C3") + value("DK"),
                _("Clubs and Diamonds do not add up. Take the better of the two."),
            ),
        ),
        Step(
            _(
                "One high card can beat two low ones. For %(best)s you need an ace and two cards worth "
                "%(court)s, all of one suit."
            )
        ),
    ),
)

NOT_YET = Wrong(_("Knocking ends the deal, and comes in the next lesson. Improve your hand first."), "knock")
KEEP_HEARTS = Wrong(
    _("You are collecting Hearts, and the %(card)s brings you %(worth)s. Let another suit go.")
)

DRAWING = Lesson(
    "drawing",
    _("Draw and discard"),
    _("How a hand gets better"),
    Scene(
        deal(("HA C5 S4", "C9 CK D4", "S8 D9 D2"), "HK C7 DQ HQ"),
        Move(
            _(
                "In your turn you take one card: the open one from the discard pile, or an unseen one from "
                "the stock. Which shall it be?"
            ),
            "pile",
            NOT_YET,
            Wrong(_("Why gamble? The king of Hearts lies open, and fits your ace.")),
        ),
        Move(
            _("Now you have four cards, and one has to go."), "C5 S4", KEEP_HEARTS, then="stock D4 stock S8"
        ),
        Move(
            _("That makes %(hand)s. Otto and Frieda have had their turns. What do you take now?"),
            "stock",
            NOT_YET,
            Wrong(_("A Spade does nothing for your Hearts. Try your luck with the stock.")),
        ),
        Move(_("What luck! Discard once more."), "C5 S4", KEEP_HEARTS),
        Step(_("A hand of %(best)s ends the deal on the spot, and everybody else loses a life.")),
    ),
)

KNOCKING = Lesson(
    "knocking",
    _("Knocking"),
    _("Just do not be last"),
    Scene(
        deal(("SK S9 S8", "C9 CK D4", "H8 D9 D2"), "H3 C7 DQ"),
        Move(
            _(
                "Most deals end with a knock, made instead of drawing. The others get one last turn, and "
                "then the lowest hand loses a life. You were dealt %(hand)s. What do you do?"
            ),
            "knock",
            Wrong(
                _(
                    "Few cards would help you, and each round lets the others catch up. You need not be "
                    "best, only not last."
                )
            ),
        ),
        Step(_("Otto and Frieda have one turn each to save themselves."), then="stock D4 stock H8"),
        Step(
            _(
                "Frieda is lowest, and pays one of her %(pennies)s pennies. With none left she may lose once "
                "more, and then she is out."
            )
        ),
    ),
    Scene(
        deal(("D9 D6 S3", "CQ CK H4", "HT H9 C2"), "DT C5", first=2).following("knock"),
        Move(
            _("Frieda knocks, so this is your last turn. You may draw, or stand with your %(hand)s."),
            "pile",
            Wrong(
                _(
                    "Your hand is the lowest, and costs you a life. There was a good Diamond on the discard "
                    "pile."
                ),
                "stand",
                then="stand",
            ),
            Wrong(_("Why gamble? The ten of Diamonds lies open, and is sure to help.")),
        ),
        Move(
            _("And which card goes?"),
            "S3",
            Wrong(_("All three Diamonds count together, and the Spade adds nothing to them.")),
            then="stand",
        ),
        Step(_("Frieda knocked too boldly. A knocker who is lower than all the others loses two lives.")),
    ),
)

WATCHING = Lesson(
    "watching",
    _("Watch your neighbour"),
    _("Your discard is his next card"),
    Scene(
        deal(("D9 SK C6", "SQ H5 C3", "H8 H9 D2"), "SA C4 DT", first=1).following("pile H5 stock D2"),
        Move(
            _(
                "Otto plays after you, and can take whatever you discard. He has just picked up the ace of "
                "Spades. First draw a card from the stock."
            ),
            "stock",
            Wrong(
                _("With %(hand)s you would very likely be lowest, and as the knocker lose two lives."),
                "knock",
            ),
            Wrong(_("The two is the right suit, but hardly helps. The stock has better to offer.")),
        ),
        Move(
            _("A good Diamond. Two of your cards are of no use to you. Which one can Otto have?"),
            "C6",
            Wrong(_("Otto is collecting Spades, and your king gives him %(best)s."), "SK", then="pile C3"),
            Wrong(_("Keep your Diamonds together: they are your best suit.")),
        ),
        Step(
            _(
                "Otto has no use for that. Now you know all of the game: the last player with a life left "
                "wins. Try it, with Otto and Frieda going easy on you."
            )
        ),
    ),
)

COURSE = Course(_("Learn 31"), [COUNTING, DRAWING, KNOCKING, WATCHING])
