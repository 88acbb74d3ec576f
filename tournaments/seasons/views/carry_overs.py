from functools import partial
from urllib.parse import urlencode
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubs.access import SignedInRequest, fetch
from clubs.models import Role
from core.pages import form_page, posted, refusal_as_message, save_and_redirect
from tournaments.models import CarryOver, Season
from tournaments.seasons.forms.seasons import CarryOverForm, NewCarryOverForm
from tournaments.seasons.services.carry_overs import add_carry_overs, change_carry_over, remove_carry_overs

WORK = "page"
PAGE = "tournaments/season/carry_overs.html"


def carry_overs(request: SignedInRequest, pk: UUID) -> HttpResponse:
    season = fetch(Season, pk, request.user, Role.SCOREKEEPER)
    form = NewCarryOverForm(posted(request), initial=request.GET.dict())
    form.offering(player=season.club.players.all())

    def save() -> HttpResponse:
        add_carry_overs(season, [CarryOver(**form.cleaned_data)])
        return redirect(request.path)

    rows = season.carry_overs.select_related("player")
    return form_page(request, PAGE, form, save, season=season, rows=rows)


def correct(request: SignedInRequest, pk: UUID) -> HttpResponse:
    row = fetch(CarryOver, pk, request.user, Role.SCOREKEEPER)
    form = CarryOverForm(posted(request), initial=vars(row))
    save = save_and_redirect(form, partial(change_carry_over, row), "carry_overs", row.season_id)
    return form_page(request, PAGE, form, save, season=row.season, carry_over=row)


@require_POST
def remove(request: SignedInRequest, pk: UUID) -> HttpResponse:
    """The figures come back in the form, so that one tap restores them."""
    row = fetch(CarryOver, pk, request.user, Role.SCOREKEEPER)
    page = reverse("carry_overs", args=[row.season_id])
    with refusal_as_message(request):
        remove_carry_overs(row.season, [row.pk])
        text = _("The carry-over of %(name)s is removed. To bring it back, save the form as it stands.")
        messages.info(request, text % {"name": row.player})
        figures = {name: getattr(row, name) for name in CarryOverForm.base_fields}
        page += "?" + urlencode({"player": row.player_id, **figures})
    return redirect(page)
