"""The notices of whoever runs this installation for others."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from clubs.access import SignedInRequest, require_installations_owner
from core.pages import form_page, posted, save_and_redirect
from publishing.forms import NoticesForm
from publishing.models import NOTICES
from publishing.selectors.published import host_notices
from publishing.services import change_host_notices

WORK = "page"


@login_not_required
@require_GET
def notices(request: HttpRequest) -> HttpResponse:
    texts = [(key, NOTICES[key], text) for key, text in host_notices().notices.items()]
    return render(request, "publishing/host_notices.html", {"texts": texts})


def edit_notices(request: SignedInRequest) -> HttpResponse:
    require_installations_owner(request.user)
    form = NoticesForm(posted(request), initial=vars(host_notices()))
    save = save_and_redirect(form, change_host_notices, "host_notices")
    return form_page(request, "publishing/host_form.html", form, save)
