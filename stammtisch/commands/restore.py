from pathlib import Path

from django.conf import settings
from django.utils import formats, timezone

from stammtisch.commands.console import gettext as _
from stammtisch.commands.database import exit_on_failure, set_up_django
from stammtisch.data_folder import set_up_lock


def run(file: Path) -> None:
    set_up_django()
    from stammtisch.backups.restoring import restore_backup

    with exit_on_failure(_("Nothing was restored. %(cause)s")), set_up_lock(settings.DATA):
        manifest = restore_backup(file)
    made = formats.date_format(timezone.localtime(manifest.made), "DATETIME_FORMAT")
    print(_("The backup of %(made)s is restored: %(rows)s rows.") % {"made": made, "rows": manifest.rows})
    print(_("Start Stammtisch now, or restart it if it is running."))
