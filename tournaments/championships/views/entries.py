"""The pages on which a club, or the officer, names players."""

from functools import partial
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubs.access import abilities
from clubs.buttons import post_action
from clubs.models import Role
from core.pages import form_page, posted, refusal_as_message, save_and_redirect
from core.work import work
from tournaments.championships import forms, services
from tournaments.championships.access import admitted_allotment, admitted_nominee
from tournaments.championships.qualifiers import read_file
from tournaments.championships.selectors import entry_list
from tournaments.championships.services import link_for
from tournaments.championships.wording import describe_called, who_may_play
from tournaments.federation.access import Visitor, with_visitor
from tournaments.federation.forms import MemberPlayerForm
from tournaments.federation.views import link_context
from tournaments.models import Allotment

WORK = "page"


@with_visitor
def allotment(request: HttpRequest, visitor: Visitor, pk: UUID) -> HttpResponse:
    own = admitted_allotment(visitor, pk, Role.SCOREKEEPER if request.method == "POST" else Role.MEMBER)
    event, member_club, picks = own.event, own.member_club, "player" in request.POST
    pick = forms.CandidateForm(request.POST if picks else None, own)
    new = MemberPlayerForm(None if picks else posted(request))

    def save() -> HttpResponse:
        if picks:
            services.name_player(own, pick.players[pick.cleaned_data["player"]])
        elif not services.name_player(own, **new.cleaned_data):
            messages.info(request, _("%(name)s is already on the list.") % new.cleaned_data)
        return redirect(own.get_absolute_url() + ("#pick" if picks and len(pick.players) > 1 else ""))

    viewer, is_closed = abilities(own.club_id, request.user), event.finished or event.series.exists()
    link = member_club.links.filter(event=event).first() if member_club and viewer["is_owner"] else None
    context = viewer | {
        **{"allotment": own, "event": event, "list": entry_list(own), "pick": pick, "new": new},
        "who_may_play": who_may_play(event),
        "is_closed": is_closed,
        "may_write": not is_closed and (viewer["keeps_score"] or visitor.acting_for_club(member_club, event)),
        "has_club_page": member_club and visitor.acting_for_club(member_club),
        "link": link_context(request, link),
    }
    return form_page(
        request, "tournaments/championship/allotment.html", pick if picks else new, save, **context
    )


@work("slow")
@with_visitor
def from_table(request: HttpRequest, visitor: Visitor, pk: UUID) -> HttpResponse:
    own, uploads = admitted_allotment(visitor, pk), "upload" in request.POST
    local = own.member_club.local_club if own.member_club and visitor.owns(own.member_club) else None
    file = forms.FileForm(request.POST, request.FILES) if uploads else forms.FileForm()
    table = forms.TableForm(None if uploads else posted(request), own.event, [local] if local else [])

    def save() -> HttpResponse:
        if uploads:
            added = services.name_from_file(own, read_file(file.cleaned_data["file"]))
        else:
            added = services.name_from_table(own, table.chosen)
        if not added:
            messages.info(request, _("All of them were already on the list."))
        return redirect(own)

    context = {"allotment": own, "event": own.event, "file": file, "table": table}
    return form_page(
        request, "tournaments/championship/take_in.html", file if uploads else table, save, **context
    )


@with_visitor
def nominee(request: HttpRequest, visitor: Visitor, pk: UUID) -> HttpResponse:
    own = admitted_nominee(visitor, pk)
    form = MemberPlayerForm(posted(request), initial=vars(own.player))
    save = save_and_redirect(form, partial(services.change_nominee, own), own.allotment)
    return form_page(request, "tournaments/championship/nominee.html", form, save, nominee=own)


@with_visitor
@require_POST
def step(request: HttpRequest, visitor: Visitor, pk: UUID) -> HttpResponse:
    """Moves, withdraws, brings back or removes a nominee, by the button that was tapped."""
    own, move = admitted_nominee(visitor, pk), forms.MoveForm(request.POST)
    with refusal_as_message(request):
        if move.is_valid():
            called = services.change_nominee(own, **move.cleaned_data)
        elif "remove" in request.POST:
            called = services.remove_nominee(own)
        else:
            called = services.change_nominee(own, withdrawn="withdraw" in request.POST)
        if called:
            messages.success(request, describe_called(called))
    return redirect(own.allotment)


issue_link = post_action(Allotment, link_for, need=Role.OWNER, with_author=True)
remove = post_action(Allotment, services.remove_qualifiers, "championship", "event_id", need=Role.OWNER)
