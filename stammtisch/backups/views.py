"""The installation's owner sees when the last backup was made, and downloads a new one."""

from contextlib import ExitStack
from datetime import timedelta
from tempfile import TemporaryFile

from django.conf import settings
from django.http import FileResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from clubs.access import SignedInRequest, require_installations_owner
from stammtisch.backups.automatic import is_automatic
from stammtisch.backups.models import LastBackup, Occasion, note_backup
from stammtisch.backups.saving import write_backup
from stammtisch.data_folder import backups_folder

OVERDUE = timedelta(days=2)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def backups(request: SignedInRequest) -> HttpResponseBase:
    require_installations_owner(request.user)
    if request.method == "POST":
        return download()
    made = list(LastBackup.objects.all())
    context = {
        "made": made,
        "overdue": bool(made) and timezone.now() - made[0].made > OVERDUE,
        "folder": backups_folder(settings.DATA) if is_automatic() else None,
    }
    return render(request, "backups/backups.html", context)


def download() -> FileResponse:
    """Written to the end first, so that a failure is an error and never a file that looks like a backup."""
    with ExitStack() as on_failure:
        file = on_failure.enter_context(TemporaryFile())
        write_backup(file)
        file.seek(0)
        on_failure.pop_all()
    note_backup(Occasion.DOWNLOAD)
    name = f"stammtisch-{timezone.localtime():%Y-%m-%d-%H%M}.zip"
    return FileResponse(file, as_attachment=True, filename=name, content_type="application/zip")
