from datetime import timedelta
from functools import partial
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubs.access import SignedInRequest, clubs_of, fetch
from clubs.models import Club, Role, User
from core.background import send_at_most
from core.pages import form_page, open_to_anyone, posted, refusal_as_message, save_and_redirect
from scoring.access import TABLE_COOKIE, SheetAccess, with_desk_access, with_sheet_access
from scoring.games import rules_of
from scoring.lists import remembered
from scoring.lists.forms import QUICK_STARTS, AdoptionForm, NamesForm, StartForm, start_form_with_rules
from scoring.models import GUEST_LIST_LIFE, MOST_DEALS, Sheet
from scoring.services import lists as services

WORK = "page"
PAGE = "scoring/lists/page.html"


def start_context(request: HttpRequest) -> dict[str, Any]:
    """Returns what `scoring/lists/start.html` needs, for any page that shows it."""
    send_at_most(timedelta(hours=1), "scoring.tidy")
    lists = remembered.lists(request)
    return {
        "form": StartForm(),
        "lists": lists,
        "usual_players": remembered.usual_players(lists),
        "limits": {"days": GUEST_LIST_LIFE.days, "deals": MOST_DEALS, "lists": services.NEW_LISTS.most},
    }


@open_to_anyone
def start(request: HttpRequest) -> HttpResponse:
    context, data = start_context(request), posted(request)
    form, game = context.pop("form"), QUICK_STARTS.get(request.POST.get("start", ""))
    like = next((each for each in context["lists"] if str(each.pk) == request.GET.get("again")), None)
    if data is None:
        form = _like(like) if like else form
    elif game and "show_rules" in data:
        form = start_form_with_rules(game)(initial=data.dict() | {"preset": data["start"]})
    else:
        form = start_form_with_rules(game)(data) if game and "preset" in data else StartForm(data)

    def save() -> HttpResponse:
        services.NEW_LISTS.count_guest(request)
        money = {"currency": like.currency, "kitty": like.kitty} if like else {}
        return redirect("sit_down", services.start_list(**form.details(), **money)[0].table_code)

    return form_page(request, PAGE, form, save, again=like, **context)


def _like(sheet: Sheet) -> StartForm:
    """Returns a form with the players and the rules of this list."""
    preset, game = next(each for each in QUICK_STARTS.items() if each[1].key == sheet.game)
    names = {f"name_{seat.number}": seat.player.name for seat in sheet.seats.all()}
    rules = game.rules_form.filled_with(vars(rules_of(sheet)))
    return start_form_with_rules(game)(initial={"start": preset, **names, **rules})


@with_desk_access(Role.SCOREKEEPER)
def names(request: HttpRequest, access: SheetAccess) -> HttpResponse:
    sheet = access.sheet
    form = NamesForm(posted(request), list(sheet.seats.select_related("player")))
    save = save_and_redirect(form, partial(services.rename_players, sheet, author=access.author), sheet)
    return form_page(request, "scoring/lists/names.html", form, save, sheet=sheet)


@require_POST
@with_sheet_access
def forget(request: HttpRequest, access: SheetAccess) -> HttpResponse:
    """Takes the list off this phone. Everybody else keeps it."""
    response = redirect("lists")
    remembered.remove(request, response, access.sheet.table_code)
    response.delete_cookie(TABLE_COOKIE, path=access.sheet.get_absolute_url())
    return response


@with_desk_access(Role.SCOREKEEPER)
def adopt(request: HttpRequest, access: SheetAccess) -> HttpResponse:
    sheet, user = access.sheet, request.user
    if not isinstance(user, User):
        return redirect_to_login(request.get_full_path())
    if not sheet.is_guest_list and not services.was_adopted(sheet):
        return redirect(sheet)
    clubs = list(clubs_of(user).exclude(pk__in=user.memberships.filter(role=Role.MEMBER).values("club")))
    named = fetch(Club, request.GET["club"], user, Role.SCOREKEEPER) if "club" in request.GET else None
    club = sheet.club or named or (clubs[0] if len(clubs) == 1 else None)
    if club is None:
        return render(request, "scoring/lists/choose_club.html", {"sheet": sheet, "clubs": clubs})
    form = AdoptionForm(posted(request), list(sheet.seats.select_related("player")), club)

    def save() -> HttpResponse:
        services.adopt_list(
            sheet, club=club, author=user, players=form.players(), key=form.cleaned_data["key"]
        )
        messages.success(request, _("The list now belongs to “%(club)s”.") % {"club": club})
        return redirect(sheet)

    return form_page(request, "scoring/lists/adopt.html", form, save, sheet=sheet, adopter=club)


@require_POST
def give_back(request: SignedInRequest, pk: UUID) -> HttpResponse:
    sheet = fetch(Sheet, pk, request.user, Role.SCOREKEEPER)
    with refusal_as_message(request, success=_("The list no longer belongs to a club.")):
        return redirect("sit_down", services.give_back(sheet, author=request.user).sheet.table_code)
    return redirect("sheet_options", pk)
