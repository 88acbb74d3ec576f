"""What most pages do."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render, resolve_url
from django.utils.http import content_disposition_header, url_has_allowed_host_and_scheme
from django.utils.text import slugify
from django.views.decorators.cache import never_cache

from core.errors import Refused
from core.forms import Form
from core.live import hold
from core.races import races_as_conflicts

View = Callable[..., HttpResponse]
_SECRET = "secret"
_SHOWN_FOR = 10 * 60  # seconds


def open_to_anyone(view: View) -> View:
    """The view needs no sign-in. Its answer may still be personal, so no cache keeps it."""
    return login_not_required(never_cache(view))


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def page_of(request: HttpRequest, rows: Any, per_page: int) -> Page:
    return Paginator(rows, per_page).get_page(request.GET.get("page"))


def unchanged(
    request: HttpRequest, version: object, *topics: object, again_in: float | None = None
) -> HttpResponse | None:
    """A 204 if a live page has `seen` this version. With `?wait=`, it is held as `core.live` describes."""
    if request.GET.get("seen") != str(version):
        return None
    return hold(request, HttpResponse(status=204), *topics, again_in=again_in)


def form_page(
    request: HttpRequest, template: str, form: Form, save: View, *, success: Any = "", **context: Any
) -> HttpResponse:
    """Saves a valid form. A refused one comes back with all that was typed, and the cause."""
    status = 400 if form.is_bound else 200
    if form.is_valid():
        try:
            with races_as_conflicts():
                response = save()
            messages.success(request, success)  # Django drops an empty one
            return response
        except Refused as refusal:
            form.refuse(refusal)
            status = refusal.status
    return render(request, template, {"form": form, **context}, status=status)


def save_and_redirect(form: Form, service: Callable[..., Any], to: Any = None, *args: object) -> View:
    """The usual `save`: the service gets the form's details, and `redirect` gets `to` or else its result."""

    def save() -> HttpResponse:
        saved = service(**form.details())
        return redirect(to or saved, *args)

    return save


@contextmanager
def refusal_as_message(request: HttpRequest, *, success: str = "") -> Iterator[None]:
    """For a lone button, which has no form to come back to."""
    try:
        with races_as_conflicts():
            yield
        messages.success(request, success)
    except Refused as refusal:
        messages.error(request, refusal.message)


def named_file(
    content: bytes, title: str, ending: str, content_type: str, *, save: bool = False
) -> HttpResponse:
    """A browser shows it if it can, unless it is to `save` it."""
    name = f"{slugify(title, allow_unicode=True) or 'stammtisch'}.{ending}"
    headers = {"Content-Disposition": content_disposition_header(save, name), "Cache-Control": "no-store"}
    charset = "; charset=utf-8" if content_type.startswith("text/") else ""
    return HttpResponse(content, content_type=content_type + charset, headers=headers)


def way_back(request: HttpRequest, default: Any, *args: object) -> str:
    """The page of this site that sent the user here with `?next=`. The default is what `redirect` takes."""
    url = request.GET.get("next", "")
    is_ours = url.startswith("/") and url_has_allowed_host_and_scheme(url, allowed_hosts=None)
    return url if is_ours else resolve_url(default, *args)


def redirect_with_secret(request: HttpRequest, url: str, secret: str) -> HttpResponse:
    """Leads to the page of a secret that is not stored, so that reloading that page makes no second one."""
    response = redirect(url)
    options: dict[str, Any] = {"httponly": True, "samesite": "Strict", "secure": request.is_secure()}
    response.set_signed_cookie(
        _SECRET, secret, f"{request.user.pk}{url}", path=url, max_age=_SHOWN_FOR, **options
    )
    return response


def secret_to_show(request: HttpRequest) -> str | None:
    return request.get_signed_cookie(_SECRET, None, f"{request.user.pk}{request.path}", _SHOWN_FOR)


def forget_secret(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    response.delete_cookie(_SECRET, path=request.path)
    return response
