"""The forms that the director uses while an event runs."""

import re
from operator import itemgetter
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from clubs.models import Club, Player
from clubs.services import player_named
from core.errors import Refused
from core.forms import Form, KeyedForm, count_field, name_field, radio_field, tick
from core.models import NAME_LENGTH
from core.names import one_full_stop
from core.secrets import digest
from scoring.limits import DEALS, DEALS_PLAYED
from scoring.models import NOTE_LENGTH
from tournaments import limits
from tournaments.common.form_fields import entry_called, lines_field
from tournaments.events.selectors.series import Hall
from tournaments.events.services.series import ByTable
from tournaments.models import EVENT_KINDS, Entry, Event, Series, Team


class CheckInForm(KeyedForm):
    name = name_field(_("Name"), required=False, list="known", autofocus=True)
    home_club = name_field(_("Club"), required=False)
    sign_up = forms.UUIDField(required=False)
    pick = forms.CharField(max_length=2 * NAME_LENGTH, required=False)  # which of several the name meant
    another = forms.BooleanField(required=False)
    paid = tick(_("Has paid the entry fee"))

    def __init__(self, data: Any, event: Event, *, paid: bool) -> None:
        super().__init__(data, initial={"paid": paid})
        rankings, ticks = event.rankings.exclude(kind__in=Team.Kind.values), forms.CheckboxSelectMultiple
        self.fields["rankings"] = forms.ModelMultipleChoiceField(
            rankings, label=_("Also ranked among"), widget=ticks, required=False
        )
        self.fields["players"] = forms.ModelMultipleChoiceField(event.club.players.all(), required=False)

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if name and not any(map(str.isalpha, name)):
            raise forms.ValidationError(_("That is not a name."))
        return name


class SignUpForm(Form):
    name = name_field(_("Your name"), autocomplete="name")
    home_club = name_field(_("Your club (optional)"), required=False)


class SeatingForm(Form):
    number = forms.IntegerField(**limits.EVENT_SERIES, widget=forms.HiddenInput)
    seating = forms.ChoiceField(choices=Series.Seating.choices[:-1], widget=forms.HiddenInput)
    force = forms.BooleanField(required=False, widget=forms.HiddenInput)


class ByHandForm(Form):
    version = forms.IntegerField(widget=forms.HiddenInput)
    asked = forms.CharField(widget=forms.HiddenInput, required=False)  # the seating that was queried
    tables = lines_field(
        _("Tables"),
        _("One table a line: its number, a colon, and the start numbers by seat, such as “1: 4 9 12 7”."),
        rows=8,
    )

    def __init__(self, data: Any, event: Event, tables: ByTable) -> None:
        lines = (f"{number}: {' '.join(map(str, players))}" for number, players in tables.items())
        super().__init__(data, initial={"tables": "\n".join(lines), "version": event.version})

    @property
    def insists(self) -> bool:
        return bool(self.cleaned_data["asked"] == digest(self.cleaned_data["tables"]))

    @property
    def is_asking(self) -> bool:
        return bool(self.errors and self.data.get("asked") == digest(self.cleaned_data.get("tables")))

    def refuse(self, refusal: Refused) -> None:
        if refusal.field == "force":
            self.resend_with(asked=digest(self.cleaned_data["tables"]))
        super().refuse(refusal)

    def clean_tables(self) -> ByTable:
        tables: dict[int, list[int]] = {}
        last = 0
        for line in filter(str.strip, self.cleaned_data["tables"].splitlines()):
            found = re.fullmatch(r"\s*(?:0*([1-9][0-9]{0,4})\s*:)?([0-9\s,;]*)", line)
            if not found or re.search("[0-9]{9}", line):
                raise forms.ValidationError(
                    _("“%(line)s” is not a table with start numbers."), params={"line": line[:40]}
                )
            last = int(found[1] or last + 1)
            if last in tables:
                raise forms.ValidationError(_("Two tables have the same number."))
            tables[last] = [int(number) for number in re.findall("[0-9]+", found[2])]
        return {number: players for number, players in tables.items() if players}


def _after_deal() -> forms.IntegerField:
    help_text = _("0 if the table has not begun. For a list on a phone, leave it empty.")
    return count_field(_("Deals played there so far"), **DEALS_PLAYED, help_text=help_text)


class JoinForm(Form):
    table = forms.TypedChoiceField(label=_("Table"), coerce=int)
    after_deal = _after_deal()

    def offer(self, hall: Hall, entry: Entry) -> None:
        label, best = _("Table %(table)s (%(count)s players)"), hall.room_for(entry.number)
        playing = [each for each in hall.current if not each.table.sheet.finished]
        sizes = sorted(((each.table.number, len(each.players)) for each in playing), key=itemgetter(1))
        self.offering(table=[(table, label % {"table": table, "count": count}) for table, count in sizes])
        self.initial = {"table": best and best.table.number}


class LeaveForm(Form):
    after_deal = _after_deal()


class SubstituteForm(Form):
    hint = _(
        "What is played on this list stays with the seat. If the player has not played at all and is not "
        "coming, the seat simply becomes the substitute’s."
    )
    substitute = name_field(_("The substitute's name"), list="known")
    from_deal = count_field(_("Plays from deal"), **DEALS, required=True)
    later = radio_field(_("And the later series?"), initial="seat", required=False)

    def offer(self, holder: object, row: object) -> None:
        """Words the choices. `row` names the player whose result the holder's seat counts for."""
        names = {"name": holder, "row": row}
        choices = {
            "seat": _("The substitute plays them, and all counts as one result for %(row)s.") % names,
            "back": _("%(name)s is back for them. This series counts for %(row)s.") % names,
            "own": _("The substitute plays them for a result of their own. That splits the seat's points."),
        }
        self.offering(later={key: one_full_stop(str(text)) for key, text in choices.items()})

    def details(self) -> dict[str, Any]:
        later = self.cleaned_data["later"]
        return {
            "from_deal": self.cleaned_data["from_deal"],
            "stays": later != "back",
            "own_result": later == "own",
        }

    def player_in(self, club: Club) -> Player:
        """Finds or creates the substitute. If several have the name, a button has picked one."""
        pick, another = (self.data.get(self.add_prefix(name), "") for name in ("pick", "another"))
        name = pick[: 2 * NAME_LENGTH] or self.cleaned_data["substitute"]
        return player_named(club, name, another=bool(another), field="substitute")


class SwapForm(Form):
    other = name_field(_("The other player's start number or name"))
    event: Event

    def clean_other(self) -> Entry:
        return entry_called(self.event, self.cleaned_data["other"])


class PenaltyForm(KeyedForm):
    series = count_field(_("In series"), **limits.EVENT_SERIES)
    points = count_field(_("Points taken off"), **limits.POINTS, empty_value=0)
    voids = tick(_("The series counts zero"))
    reason = forms.CharField(label=_("Reason"), max_length=NOTE_LENGTH)


class StatusForm(Form):
    status = forms.ChoiceField(choices=Entry.Status.choices)
    from_series = forms.IntegerField(min_value=1, max_value=limits.MOST_EVENT_SERIES + 1, required=False)


class ResolveForm(Form):
    stage = forms.UUIDField(required=False)
    series = forms.IntegerField(**limits.EVENT_SERIES, required=False)
    seat = forms.IntegerField(**limits.ENTRIES, required=False)
    instead_of = forms.IntegerField(**limits.ENTRIES, required=False)


class TickForm(Form):
    """The total is the one that was on the screen, so a fee that has grown since still shows as owed."""

    kind = forms.ChoiceField(choices=EVENT_KINDS)
    seen = forms.IntegerField(min_value=0)
    total = forms.IntegerField(min_value=0, max_value=limits.MOST_PAID)


class SettleForm(Form):
    """It settles the sum that was `seen`, or takes a `booking` back: for one start number, or for all."""

    number = forms.IntegerField(**limits.ENTRIES, required=False)
    seen = forms.IntegerField(required=False)
    booking = forms.IntegerField(**limits.LINE_NUMBER, required=False)


class ReversalForm(Form):
    number = forms.IntegerField(**limits.LINE_NUMBER)


class PrintForm(forms.Form):
    series = forms.IntegerField(**limits.EVENT_SERIES, required=False)
    best = forms.IntegerField(**limits.ENTRIES, required=False)
    blank = forms.BooleanField(required=False)
