"""The real settings, with a data folder of their own."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

os.environ["STAMMTISCH_DATA"] = tempfile.mkdtemp(prefix="stammtisch-test-")
atexit.register(shutil.rmtree, os.environ["STAMMTISCH_DATA"], ignore_errors=True)
# All the tests' servers share one copy of the compiled bots.
os.environ["NUMBA_CACHE_DIR"] = str(Path(__file__).parent / "__pycache__" / "compiled")

from stammtisch.settings import *  # noqa: E402, F403
from stammtisch.settings import DATA, DATABASES  # noqa: E402

WHITENOISE_AUTOREFRESH = True  # or each test client would begin by listing all static files
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # In a file, because threads must lock it as they do in a real installation.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA / "test.sqlite3")}
DATABASES["default"]["CONN_MAX_AGE"] = 0
