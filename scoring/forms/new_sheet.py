"""Who sits at a new sheet, and for how many deals."""

from functools import partial
from typing import Any

from django import forms
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from clubs.models import Club, Player, User
from clubs.services import welcome_guest
from core.errors import Namesakes
from core.forms import KeyedForm, date_field, optional_text
from core.idempotency import create_once
from core.models import NAME_LENGTH
from core.secrets import digest
from scoring.forms.dates import QueriedDate
from scoring.forms.rules import RulesForm
from scoring.models import Sheet


class NewSheetForm(QueriedDate, KeyedForm, RulesForm):
    players = forms.ModelMultipleChoiceField(Player.objects.none(), required=False)
    order = forms.CharField(required=False, widget=forms.HiddenInput)  # the ids, as they were tapped
    guest = optional_text(_("A guest's name"), NAME_LENGTH)
    played_on = date_field(_("Date"), initial=timezone.localdate)

    def __init__(self, data: Any, club: Club, like: Sheet | None, *, same_players: bool) -> None:
        """Starts from the rules of the sheet `like`."""
        seated = [str(seat.player_id) for seat in like.seats.all()] if like and same_players else []
        initial = self.rules_like(like) if like else {}
        super().__init__(data, initial={"players": seated, "order": ",".join(seated), **initial})
        self.club = club
        self.offered = club.players.filter(Q(active=True) | Q(pk__in=seated))
        self.offering(players=club.players.all())

    def rules_like(self, sheet: Sheet) -> dict[str, Any]:
        raise NotImplementedError

    def length(self, seats: int) -> int | None:
        raise NotImplementedError

    def seated(self) -> list[Player]:
        tapped = self.cleaned_data["order"].split(",")
        place = {pk: at for at, pk in enumerate(tapped)}
        return sorted(self.cleaned_data["players"], key=lambda player: place.get(str(player.pk), len(tapped)))

    def add_guest(self, user: User) -> None:
        """Seats whoever is typed in. A question about the name is answered by a button, as at the door."""
        if not (typed := self.cleaned_data.get("guest")):
            return
        name, another = self.data.get("pick", "")[: 2 * NAME_LENGTH] or typed, "another" in self.data
        key = digest([self.data.get("key"), self.data.get("order"), name, another])
        welcome = partial(welcome_guest, self.club, name, another=another)
        try:
            self._seat(create_once(Player, user, key, name, welcome)[0])
        except Namesakes as question:
            self.refuse(question)

    def _seat(self, guest: Player) -> None:
        data = self.data.copy()  # type: ignore[attr-defined]
        data.appendlist("players", str(guest.pk))
        data["order"], data["guest"] = f"{data.get('order', '')},{guest.pk}", ""
        self.data = data
        self.full_clean()

    @property
    def player_choices(self) -> list[tuple[Player, bool]]:
        ticked = set(self["players"].value() or ())
        return [(player, str(player.pk) in ticked) for player in self.offered]
