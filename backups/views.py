"""The installation's owner sees when the last backup was made, and downloads a new one."""

from contextlib import ExitStack
from datetime import timedelta
from tempfile import TemporaryFile
from typing import Any

from django.http import FileResponse, HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from backups.automatic import backups_folder, is_automatic
from backups.models import LastBackup, Occasion, record_backup
from backups.saving import write_backup
from clubs.access import SignedInRequest, require_installations_owner
from clubs.accounts import confirm_password
from clubs.models import User
from core.errors import Refused
from core.forms import Form, PasswordField
from core.network import is_at_this_computer
from core.pages import form_page, posted

WORK = "slow"
OVERDUE = timedelta(days=2)


class PasswordForm(Form):
    password = PasswordField(label=_("Your password"))


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def backups(request: SignedInRequest) -> HttpResponseBase:
    require_installations_owner(request.user)
    form, is_private = PasswordForm(posted(request)), travels_privately(request)
    made = list(LastBackup.objects.all())
    context = {
        "made": made,
        "overdue": bool(made) and timezone.now() - made[0].made > OVERDUE,
        "folder": backups_folder() if is_automatic() else None,
        "is_private": is_private,
        "here": f"http://127.0.0.1:{request.get_port()}{request.path}",
    }

    def save() -> Any:
        return download(request, request.user, form.cleaned_data["password"])

    return form_page(request, "backups/backups.html", form, save, **context)


def travels_privately(request: HttpRequest) -> bool:
    return request.is_secure() or is_at_this_computer(request)


def download(request: HttpRequest, user: User, password: str) -> FileResponse:
    """The file lets its reader sign in as anyone, so a browser's cookie is not enough to get it."""
    if not travels_privately(request):
        message = _("A backup is not sent over plain HTTP to another device: others could read along.")
        raise Refused("not_encrypted", "body", message)
    if user.token is None:
        confirm_password(user, password)
    # Written to the end first, so that a failure is an error and never a file that looks like a backup.
    with ExitStack() as on_failure:
        file = on_failure.enter_context(TemporaryFile())
        write_backup(file)
        file.seek(0)
        on_failure.pop_all()
    record_backup(Occasion.DOWNLOAD)
    name = f"stammtisch-{timezone.localtime():%Y-%m-%d-%H%M}.zip"
    return FileResponse(file, as_attachment=True, filename=name, content_type="application/zip")
