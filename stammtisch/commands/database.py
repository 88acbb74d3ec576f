import os
import sys

import django
from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError
from django.utils import translation

from stammtisch.commands.console import LANGUAGE
from stammtisch.commands.console import gettext as _
from stammtisch.data_folder import set_up_lock


def open_database() -> None:
    """Sets up Django, and creates or migrates the database."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "stammtisch.settings"
    try:
        django.setup()
        with set_up_lock(settings.DATA):
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
    except (OSError, OperationalError) as error:
        sys.exit(_("The data cannot be opened: %(cause)s") % {"cause": error})
    translation.activate(LANGUAGE)
