"""Who sits at the table, and by which rules they play."""

from dataclasses import asdict, replace
from typing import Any

from django import forms
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from clubs.forms import KeyedForm
from clubs.models import NAME_LENGTH, Club, Player
from engine.skat import rules as skat
from engine.thirty_one import rules as thirty_one
from scoring import limits
from scoring.forms.deal import count_field
from scoring.models import Sheet
from scoring.services.sheets import Rules
from scoring.wording import rules as words
from scoring.wording.terms import FLAGS

OWN = "own"


class NewSheetForm(KeyedForm):
    players = forms.ModelMultipleChoiceField(Player.objects.none(), required=False)
    order = forms.CharField(required=False, widget=forms.HiddenInput)  # the ids, as they were tapped
    guest = forms.CharField(label=_("A guest's name"), max_length=NAME_LENGTH, required=False)
    played_on = forms.DateField(
        label=_("Date"), initial=timezone.localdate, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )

    def __init__(self, data: Any, club: Club, like: Sheet | None, *, same_players: bool) -> None:
        """Starts from the rules of the sheet `like`."""
        seated = [str(seat.player_id) for seat in like.seats.all()] if like and same_players else []
        initial = self.rules_like(like) if like else {}
        super().__init__(data, initial={"players": seated, "order": ",".join(seated), **initial})
        self.club = club
        self.offered = club.players.filter(Q(active=True) | Q(pk__in=seated))
        self.fields["players"].queryset = club.players.all()  # type: ignore[attr-defined]

    def rules_like(self, sheet: Sheet) -> dict[str, Any]:
        raise NotImplementedError

    def rules(self) -> Rules:
        raise NotImplementedError

    def length(self, seats: int) -> int | None:
        return None

    def seated(self) -> list[Player]:
        tapped = self.cleaned_data["order"].split(",")
        place = {pk: at for at, pk in enumerate(tapped)}
        return sorted(self.cleaned_data["players"], key=lambda player: place.get(str(player.pk), len(tapped)))

    def seat_guest(self, guest: Player) -> None:
        data = self.data.copy()  # type: ignore[attr-defined]
        data.appendlist("players", str(guest.pk))
        data["order"], data["guest"] = f"{data.get('order', '')},{guest.pk}", ""
        self.data = data
        self.full_clean()

    @property
    def player_choices(self) -> list[tuple[Player, bool]]:
        ticked = set(self["players"].value() or ())
        return [(player, str(player.pk) in ticked) for player in self.offered]


def _presets(presets: dict[str, Any]) -> list[tuple[str, Any]]:
    return [(name, words.PRESETS[name]) for name in presets]


class NewSkatSheetForm(NewSheetForm):
    preset = forms.ChoiceField(
        label=_("Rules"),
        choices=[*_presets(skat.PRESETS), (OWN, _("Our own rules…"))],
        initial="plain",
        widget=forms.RadioSelect,
    )
    span = forms.ChoiceField(
        label=_("Length"),
        choices=[
            ("match", _("Match: 9 deals, 12 at a table of four")),
            ("series", _("Series: 36 deals, 48 at a table of four")),
            (OWN, _("Another length…")),
        ],
        initial="match",
        widget=forms.RadioSelect,
    )
    deals = count_field(_("Number of deals"), **limits.DEALS)

    scoring = forms.ChoiceField(label=_("Scoring"), choices=words.SCORINGS.items(), initial="plain")
    kontra = forms.BooleanField(label=words.PRESETS["kontra"], required=False)
    bock = forms.BooleanField(label=FLAGS["bock"], required=False)
    bock_triggers = forms.MultipleChoiceField(
        label=_("A Bock round starts by itself after"),
        choices=words.BOCK_TRIGGERS.items(),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    ramsch = forms.ChoiceField(label=FLAGS["ramsch"], choices=words.RAMSCH_RULES.items(), initial="off")
    schieberamsch = forms.BooleanField(label=FLAGS["schieberamsch"], required=False)
    bierlachs_limit = count_field(
        _("Bierlachs ends at"), **limits.BIERLACHS_LIMIT, initial=skat.Rules.bierlachs_limit, required=True
    )
    bonus_at_five = count_field(
        _("Bonus for a lost game at a table of five (unofficial)"),
        **limits.BONUS_AT_FIVE,
        initial=skat.Rules.bonus_at_five,
        required=True,
    )
    stake = forms.DecimalField(
        label=_("Cents a point"), **limits.STAKE, decimal_places=2, required=False, localize=True
    )

    @property
    def own_rules(self) -> list[forms.BoundField]:
        return [self[name] for name in asdict(skat.Rules())]

    def rules_like(self, sheet: Sheet) -> dict[str, Any]:
        rules, seats = skat.Rules(**sheet.rules), sheet.seats.count()
        preset = next((name for name, each in skat.PRESETS.items() if each == rules), OWN)
        spans = {skat.usual_deals(rules, seats): "match", skat.series_deals(seats): "series"}
        return {**sheet.rules, "preset": preset, "span": spans.get(sheet.length, OWN), "deals": sheet.length}

    def clean(self) -> None:
        # What is folded away does not count, so its errors must not block the form.
        if self.cleaned_data.get("preset") != OWN:
            for field in self.own_rules:
                self.errors.pop(field.name, None)
        if self.cleaned_data.get("span") != OWN:
            self.errors.pop("deals", None)
        elif self.cleaned_data.get("deals", 0) is None:
            self.add_error("deals", _("How many deals?"))

    def rules(self) -> skat.Rules:
        typed = self.cleaned_data
        if typed["preset"] != OWN:
            return skat.PRESETS[typed["preset"]]
        own = {field.name: typed[field.name] for field in self.own_rules}
        own |= {"stake": float(own["stake"] or 0), "bock": own["bock"] or bool(own["bock_triggers"])}
        return skat.Rules(**own)

    def length(self, seats: int) -> int | None:
        lengths = {"series": skat.series_deals(seats), OWN: self.cleaned_data.get("deals")}
        return lengths.get(self.cleaned_data["span"])


class NewThirtyOneSheetForm(NewSheetForm):
    preset = forms.ChoiceField(
        label=_("Lives are shown as"),
        choices=_presets(thirty_one.PRESETS),
        initial="pennies",
        widget=forms.RadioSelect,
    )
    three_of_a_kind = forms.TypedChoiceField(
        label=_("Three of a kind"),
        choices=[("", _("counts nothing extra")), ("30", "30"), ("30.5", "30½")],
        coerce=float,
        empty_value=None,
        required=False,
    )
    knock_minimum = count_field(_("Least value to knock"), **limits.KNOCK_MINIMUM)
    lives = count_field(
        _("Lives"),
        **limits.LIVES,
        initial=thirty_one.Rules.lives,
        required=True,
        help_text=_("Four lives are three pennies and one more on the county."),
    )

    @property
    def own_rules(self) -> list[forms.BoundField]:
        return [self[name] for name in ("three_of_a_kind", "knock_minimum", "lives")]

    @property
    def has_own_rules(self) -> bool:
        plain = asdict(thirty_one.Rules())
        return any(str(field.value() or "") != str(plain[field.name] or "") for field in self.own_rules)

    def rules_like(self, sheet: Sheet) -> dict[str, Any]:
        three = sheet.rules["three_of_a_kind"]
        return {**sheet.rules, "preset": sheet.rules["counters"], "three_of_a_kind": three and f"{three:g}"}

    def rules(self) -> thirty_one.Rules:
        own = {field.name: self.cleaned_data[field.name] for field in self.own_rules}
        return replace(thirty_one.PRESETS[self.cleaned_data["preset"]], **own)
