"""The texts that the scripts show. They fill in the placeholders; a pair is singular and plural."""

from collections.abc import Callable

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scoring.wording.reasons import TEXTS

_REASONS = (
    "card_twice declarer_missing knock_too_low no_such_hand_value points_without_trick ramsch_points_missing "
    "ramsch_sum no_such_points taps_against_hands drawn_but_decided wrong_figure sits_out already_out "
    "lowest_missing still_in no_such_figure slip_not_doubled figure_against_outcome"
)


class _Blanks(dict[str, str]):
    def __missing__(self, name: str) -> str:
        return f"{{{name}}}"


def words() -> dict[str, str | list[str]]:
    texts = {code: str(TEXTS[code]) for code in _REASONS.split()} | _texts()
    return {
        **{name: text % _Blanks() for name, text in texts.items()},
        **{name: [text(count) % _Blanks() for count in (1, 2)] for name, text in _counted().items()},
    }


def _counted() -> dict[str, Callable[[int], str]]:
    return {
        "waiting": lambda count: ngettext(
            "%(count)s deal waits on this phone", "%(count)s deals wait on this phone", count
        ),
        "bock": lambda count: ngettext(
            "Bock: this deal counts double.", "Bock: this deal counts double. %(count)s to go.", count
        ),
        "pennies": lambda count: ngettext("%(count)s penny", "%(count)s pennies", count),
    }


def _texts() -> dict[str, str]:
    return {
        # The sheet
        "deal": _("Deal %(number)s"),
        "deal_of": _("Deal %(number)s of %(length)s"),
        "deals": _("%(dealer)s deals"),
        "correct": _("Correct deal %(number)s"),
        "rank": _("rank %(rank)s"),
        "resting": _("sits out"),
        "out": _("Out: %(names)s"),
        "off_the_bus": _("Off the bus"),
        "replayed": _("Everyone would be out, so the deal is played again."),
        "as_written": _("as written"),
        "not_sent": _("not sent yet"),
        "undo": _("Undo"),
        "cancel": _("Cancel"),
        "take_back": _("Take back deal %(number)s?"),
        "full": _("That was the last deal"),
        "full_advice": _("The result is final once the deals have been sent."),
        "unknown": _(
            "From deal %(number)s on, this phone cannot work out the figures by itself. Carry on: they "
            "come with the connection."
        ),
        "misfit": _("Deal %(number)s no longer fits: %(why)s Tap it in the list to change it."),
        "next_is": _("The next deal is number %(number)s."),
        "save_as": _("Mine is a different deal: save it as deal %(number)s"),
        "unreadable_hand": "%(seat)s: "
        + _("Enter the hand's value, such as 27, or its cards, such as ♠A ♠10 ♥7."),
        "needs_server": _(
            "This cannot be checked without a connection. Give every player's hand, or only the marks."
        ),
        "unsettled": _("The figures follow once the deals have been lined up."),
        "handed_in": _("to be lined up"),
        "later": _("The money and the chart follow once the deals have been sent."),
        # The queue
        "by_itself": _("They go out by themselves when the connection is back. You may close this page."),
        "keep_open": _(
            "They go out by themselves when the connection is back. Leave this page open: on this "
            "network it cannot be reloaded until then."
        ),
        "come_back": _(
            "They are only in this browser or app. Open it again with a connection within seven "
            "days, after which an iPhone may delete them."
        ),
        "no_room": _(
            "This phone cannot store them: its storage is full or blocked. Leave this page open until "
            "they have gone out, and note them on paper as well."
        ),
        "withdrawn": _("taken back"),
        "open": _("Open the sheet"),
        "kept": _("Sheets on this phone"),
        "signed_out": _("Sign in again, or scan the table's code, and they go out. Nothing is lost."),
        "sign_in": _("Sign in"),
        "no_access": _(
            "This phone may no longer keep that sheet. Ask the desk for a new table code and scan it, or "
            "show the desk these deals. Nothing is lost."
        ),
        "failed": _("The server could not save it."),
        "refused": _("Deal %(number)s was not accepted"),
        "refused_advice": _("It stays on this phone, with any deals after it, until you decide."),
        "closed_advice": _("Once the desk has reopened the sheet, try again. Or show the desk these deals."),
        "again": _("Try again"),
        "mend": _("Change this entry"),
        "discard": _("Throw away"),
        "discard_one": _("Throw away this phone's deal %(number)s?"),
        "discard_all": _("Throw all away"),
        "discard_all_sure": _("Throw away all that waits for this sheet? It cannot be brought back."),
        "conflict": _("These deals have reached the desk. They count once they are lined up with the list."),
        "line_up": _("Line up the deals"),
        "sign_out": _("Deals still wait on this phone. They go out when you sign in again. Sign out?"),
    }
