"""A new password: with the old one, by a mailed link, or by a link from `stammtisch password`."""

from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import forms as auth_forms
from django.contrib.auth import views as auth_views
from django.contrib.auth.tokens import default_token_generator
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from clubs.access import SignedInRequest
from clubs.accounts import confirm_password
from clubs.forms import PasswordForm, ResetForm
from clubs.models import User
from clubs.sign_in import remember_browser
from core.forms import Form, PasswordField
from core.pages import form_page, open_to_anyone, posted
from core.rates import Rate, address_of

WORK = "password"
_ASKED = Rate("forgot", most=30, minutes=60)  # for each network
_MAILED = Rate("forgot_mail", most=5, minutes=60)  # to each mailbox


class ForgotForm(auth_forms.PasswordResetForm, Form):
    pass


class MailForm(Form):
    email = forms.EmailField(
        label=_("Email address"),
        help_text=_("Used only to send you a link if you forget your password."),
        required=False,
        max_length=254,
    )
    password = PasswordField(label=_("Your password"))


class ChangePassword(SuccessMessageMixin, auth_views.PasswordChangeView):
    form_class = PasswordForm
    template_name = "clubs/password.html"
    success_url = reverse_lazy("account")
    success_message = _("Your password has been changed.")


class Reset(SuccessMessageMixin, auth_views.PasswordResetConfirmView):
    form_class = ResetForm
    template_name = "clubs/reset.html"
    success_url = reverse_lazy("home")
    post_reset_login = True
    post_reset_login_backend = "django.contrib.auth.backends.ModelBackend"
    success_message = ChangePassword.success_message

    def form_valid(self, form: auth_forms.SetPasswordForm) -> HttpResponse:
        return remember_browser(super().form_valid(form), form.user)


def reset_path(user: User) -> str:
    who = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("reset", args=[who, default_token_generator.make_token(user)])


@open_to_anyone
def forgot(request: HttpRequest) -> HttpResponse:
    if not settings.SENDS_MAIL:
        return render(request, "clubs/no_mail.html")
    form = ForgotForm(posted(request))

    def send() -> HttpResponse:
        _ASKED.count(address_of(request))
        _MAILED.count(form.cleaned_data["email"].casefold())
        site = urlsplit(settings.PUBLIC_URL)  # never the host that the request names
        form.save(
            site.netloc,
            "clubs/reset_subject.txt",
            "clubs/reset_mail.txt",
            use_https=site.scheme == "https",
        )
        messages.success(request, _("If an account has this address, a link is on its way to it."))
        return redirect("sign_in")

    return form_page(request, "clubs/forgot.html", form, send)


@never_cache
def email(request: SignedInRequest) -> HttpResponse:
    """It asks for the password, or a phone left on the table would be enough to take the account."""
    form = MailForm(posted(request), initial={"email": request.user.email})

    def save() -> HttpResponse:
        confirm_password(request.user, form.cleaned_data["password"])
        User.objects.filter(pk=request.user.pk).update(email=form.cleaned_data["email"])
        return redirect("account")

    return form_page(request, "clubs/email.html", form, save)
