"""The terminal's language, which is needed before Django is set up."""

import locale
import os
from gettext import translation
from pathlib import Path

LOCALES = Path(__file__).resolve().parents[1] / "locale"

_SYSTEM = next(filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), None)
# Windows sets none of these, and calls its locale "German_Germany".
LANGUAGE = "de" if (_SYSTEM or locale.getlocale()[0] or "").startswith(("de", "German")) else "en"

gettext = translation("django", LOCALES, [LANGUAGE], fallback=True).gettext
