"""Signing in, joining by invitation, and one's own account."""

from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib import auth
from django.contrib.auth import views as auth_views
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from clubs import accounts
from clubs.access import SignedInRequest, clubs_of
from clubs.forms import SignUpForm, TokenForm
from clubs.models import User
from clubs.sign_in import remember_browser
from core.forms import Form
from core.pages import (
    forget_secret,
    form_page,
    open_to_anyone,
    posted,
    redirect_with_secret,
    secret_to_show,
    way_back,
)

WORK = "password"


class SignIn(auth_views.LoginView):
    template_name = "clubs/sign_in.html"

    def form_valid(self, form: Any) -> HttpResponse:
        return remember_browser(super().form_valid(form), form.get_user())

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        offers = {"has_accounts": accounts.people().exists(), "sign_up_is_open": accounts.is_sign_up_open()}
        return super().get_context_data(**kwargs, **offers)


@open_to_anyone
def register(request: HttpRequest) -> HttpResponse:
    """Makes an account without an invitation, if the host allows that. It gets into no existing club."""
    if request.user.is_authenticated or not accounts.is_sign_up_open():
        return redirect("home" if request.user.is_authenticated else "sign_in")
    form = SignUpForm(posted(request))

    def save() -> HttpResponse:
        accounts.NEW_ACCOUNTS.count_guest(request)
        user = form.new_user()
        user.save()
        auth.login(request, user, "django.contrib.auth.backends.ModelBackend")
        return remember_browser(redirect(way_back(request, "new_club")), user)

    return form_page(request, "clubs/register.html", form, save)


@open_to_anyone
def join(request: HttpRequest, secret: str) -> HttpResponse:
    invitation = accounts.find_invitation(secret)
    if invitation is None:
        return render(request, "clubs/link_used.html", status=404)
    form = Form(posted(request)) if request.user.is_authenticated else SignUpForm(posted(request))

    def save() -> HttpResponse:
        user = form.new_user() if isinstance(form, SignUpForm) else request.user
        assert isinstance(user, User)
        accounts.accept(invitation, user=user)
        auth.login(request, user, "django.contrib.auth.backends.ModelBackend")
        return remember_browser(redirect(invitation.club or "home"), user)

    return form_page(request, "clubs/join.html", form, save, invitation=invitation)


@never_cache
def account(request: SignedInRequest) -> HttpResponse:
    user, form = request.user, TokenForm(posted(request), request.user)

    def save() -> HttpResponse:
        response = redirect_with_secret(
            request, reverse("account"), accounts.issue_own_token(user, **form.details())
        )
        response["Location"] += "#tokens"
        return response

    secret = secret_to_show(request)
    response = form_page(request, "clubs/account.html", form, save, secret=secret, **_own(user))
    return forget_secret(request, response) if secret else response


def _own(user: User) -> dict[str, Any]:
    tokens = user.tokens.select_related("club")
    sheets = accounts.token_sheets()
    limited_to = sheets.visible_to(user).filter(pk__in=tokens.values("sheet"))
    labels = {sheet.pk: label for sheet, label in sheets.labels(limited_to).items()}
    return {
        "tokens": [(each, labels.get(each.sheet)) for each in tokens],
        "clubs": clubs_of(user),
        "sends_mail": settings.SENDS_MAIL,
    }


@require_POST
def revoke_token(request: SignedInRequest, pk: UUID) -> HttpResponse:
    request.user.tokens.filter(pk=pk).delete()
    return redirect("account")
