"""The league's officer: what is missing, late or disputed, and the decisions."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from clubs.access import SignedInRequest, fetch
from clubs.buttons import post_action
from clubs.models import Role
from core.pages import form_page, posted
from tournaments.leagues.forms import DecisionForm
from tournaments.leagues.selectors import decisions_of, overview_of
from tournaments.leagues.services.decisions import decide, withdraw_decision
from tournaments.models import Decision, League

WORK = "page"


@never_cache
def overview(request: SignedInRequest, pk: UUID) -> HttpResponse:
    league = fetch(League, pk, request.user, Role.OWNER)
    found = overview_of(league)
    context = {"league": league, "overview": found, "is_clear": not any(found)}
    return render(request, "tournaments/league/overview.html", context)


def decisions(request: SignedInRequest, pk: UUID) -> HttpResponse:
    league = fetch(League, pk, request.user, Role.OWNER)
    form = DecisionForm(posted(request), league, initial={"event": request.GET.get("match")})

    def save() -> HttpResponse:
        form.create_once(request, Decision, decide, league, author=request.user, **form.details())
        return redirect("decisions", pk)

    context = {"league": league, "decisions": decisions_of(league).reverse(), "is_owner": True}
    return form_page(request, "tournaments/league/decisions.html", form, save, **context)


withdraw = post_action(
    Decision, withdraw_decision, "decisions", "league_id", need=Role.OWNER, with_author=True
)
