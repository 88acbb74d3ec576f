import sys

from django.conf import settings

from stammtisch.commands.console import gettext as _
from stammtisch.commands.database import open_database


def run(user: str) -> None:
    open_database()
    from clubs.models import User
    from clubs.views.passwords import reset_path
    from stammtisch.models import SigningKey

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
