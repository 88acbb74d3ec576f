"""Where a phone hands in the deals that waited on it. Every answer is JSON with a `state`."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, JsonResponse
from django.middleware.csrf import get_token
from django.views.decorators.http import require_http_methods

from clubs.access import find
from core.pages import open_to_anyone
from scoring.access import TABLE_COOKIE, queued_author, writing_author
from scoring.forms.queue import QueuedForm
from scoring.models import DiscardedSheet
from scoring.offline.queue import QueuedDeal, receive
from scoring.selectors import sheet_by_id
from scoring.services.discarded import restore

WORK = "save"
_STATUS = {"saved": 200, "refused": 400, "conflict": 409}


@open_to_anyone
@require_http_methods(["GET", "POST"])
def queue(request: HttpRequest, pk: UUID) -> JsonResponse:
    """GET gives a CSRF token, for a page that is older than the last sign-in."""
    try:
        sheet = sheet_by_id(pk) or find(DiscardedSheet, pk)
        sender = writing_author(sheet, request.user, request.COOKIES.get(TABLE_COOKIE))
        if request.method == "GET":
            return JsonResponse({"state": "ready", "token": get_token(request)})
        form = QueuedForm(request.POST)
        if not form.is_valid():
            return JsonResponse({"state": "failed", "errors": form.errors}, status=400)
        entry = QueuedDeal(**form.cleaned_data)
        if isinstance(sheet, DiscardedSheet):
            if entry.withdrawn:
                return JsonResponse({"state": "saved", "version": sheet.version})
            sheet = restore(sheet, author=sender)
        answer = receive(
            sheet, author=queued_author(sheet, sender, request.POST), entry=entry, typed=request.POST
        )
    except PermissionDenied:
        return JsonResponse({"state": "no_access"}, status=403)
    except Http404:
        if request.user.is_authenticated or TABLE_COOKIE in request.COOKIES:
            return JsonResponse({"state": "no_access"}, status=404)
        return JsonResponse({"state": "signed_out"}, status=401)
    return JsonResponse(answer, status=_STATUS[answer["state"]])
