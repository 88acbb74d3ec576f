"""The commands that do one thing to the installation, and end."""

import sys
from pathlib import Path

from django.conf import settings
from django.core.management import execute_from_command_line
from django.db import connection

from backups.automatic import holds_nothing
from backups.errors import BackupError
from backups.models import Occasion, record_backup
from backups.recovery import newest_good, recover, set_up_lock
from backups.saving import save_backup
from clubs.accounts import issue_token, people, user_for_token
from clubs.models import User
from clubs.views.passwords import reset_path
from core.models import NAME_LENGTH
from desktop.demo import load_demo
from stammtisch.commands.console import gettext as _
from stammtisch.commands.start import exit_on_failure, open_database, spelled_out
from stammtisch.models import SigningKey


def backup(file: Path) -> None:
    open_database()
    with exit_on_failure(_("No backup was written. %(cause)s")):
        path = file.resolve()
        empty = holds_nothing()
        _check_place(path, empty=empty)
        manifest = save_backup(path)
    record_backup(Occasion.COMMAND)
    print(_("The backup is in %(file)s: %(rows)s rows.") % {"file": path, "rows": manifest.rows})
    if empty:
        print(_nothing_there(), file=sys.stderr)


def _check_place(path: Path, *, empty: bool) -> None:
    database = Path(connection.settings_dict["NAME"]).resolve()
    in_use = [Path(f"{database}{end}") for end in ("", "-wal", "-shm")]
    if not path.parent.is_dir():
        raise BackupError(_("There is no folder %(folder)s.") % {"folder": path.parent})
    if not path.exists():
        return
    if not path.is_file():
        raise BackupError(_("%(file)s is not a file. Name one, such as stammtisch.zip.") % {"file": path})
    if any(each.exists() and each.samefile(path) for each in in_use):
        raise BackupError(_("%(file)s is part of the installation itself.") % {"file": path})
    if empty and path.stat().st_size:
        # Most likely STAMMTISCH_DATA is not set here, and the file is the only good copy.
        raise BackupError(f"{_nothing_there()} " + _("%(file)s stays as it is.") % {"file": path})


def _nothing_there() -> str:
    return _("This installation is empty. Are STAMMTISCH_DATA and DATABASE_URL set as for the server?")


def restore(file: Path | None) -> None:
    with exit_on_failure(_("Nothing was restored. %(cause)s")), set_up_lock():
        (manifest, erased), kept = recover(file or newest_good())
    message = _("The backup of %(made)s is restored: %(rows)s rows.")
    print(message % {"made": spelled_out(manifest.made), "rows": manifest.rows})
    if erased:
        print(_("Names that had been erased since then have been erased again."))
    if kept:
        print(_("The damaged file is kept in this folder:"), kept)
    print(_("Start Stammtisch now, or restart it if it is running."))


def password(user: str) -> None:
    open_database()
    SigningKey.use()
    found = User.objects.called(user)
    if not (found and found.is_active):
        sys.exit(_("There is no account with the name “%(name)s”.") % {"name": user})
    print(_("With this link %(name)s chooses a new password. It works once, for a day:") % {"name": found})
    print(f"\n    {settings.PUBLIC_URL or 'http://127.0.0.1:8000'}{reset_path(found)}\n")
    if not settings.PUBLIC_URL:
        hint = _(
            "On a phone or another port, begin it with the address that the server printed at its start."
        )
        print(hint)


def token(user: str) -> None:
    open_database()
    if not 0 < len(user.strip()) <= NAME_LENGTH:
        sys.exit(_("A user's name has 1 to %(most)s characters.") % {"most": NAME_LENGTH})
    print(issue_token(user_for_token(user.strip()), name="stammtisch token"))


def demo(user: str | None) -> None:
    open_database()
    owner = User.objects.called(user) if user else people().first()
    if user and not owner:
        sys.exit(_("There is no user “%(name)s”.") % {"name": user})
    club = load_demo(owner)
    if owner:
        print(_("“%(club)s” is ready and belongs to %(name)s.") % {"club": club, "name": owner})
    else:
        print(_("“%(club)s” is ready. Start Stammtisch: the first account will own it.") % {"club": club})


def manage(arguments: list[str]) -> None:
    open_database()
    execute_from_command_line(["stammtisch manage", *arguments])
