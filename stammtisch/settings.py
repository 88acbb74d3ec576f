"""All settings. What differs between installations comes from the environment."""

import os
from datetime import timedelta
from pathlib import Path

import dj_database_url
import tzlocal

from engine.skat import rules as skat
from engine.thirty_one import rules as thirty_one
from stammtisch.data_folder import data_folder, secret_key

PACKAGE = Path(__file__).resolve().parent
DATA = data_folder()

DEBUG = False
SECRET_KEY = secret_key(DATA)
LOOPBACK_HOSTS = ["127.0.0.1", "localhost", "[::1]"]
ALLOWED_HOSTS = [*LOOPBACK_HOSTS, *os.environ.get("STAMMTISCH_HOSTS", "").replace(",", " ").split()]
LAN_URL = ""  # set by `serve --lan`
# Room for an event of 20,000 players in one request.
DATA_UPLOAD_MAX_MEMORY_SIZE = 2 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 21_000

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "clubs",
    "scoring",
    "tournaments",
    "play",
    "coach",
    "exports",
    "imports",
    "stats",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "stammtisch.urls"
APPEND_SLASH = False
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

_DATABASE_URL = os.environ.get("DATABASE_URL")
_DATABASE: dict = (
    dict(dj_database_url.parse(_DATABASE_URL, conn_health_checks=True))
    if _DATABASE_URL
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA / "stammtisch.sqlite3"}
)
if _DATABASE["ENGINE"].endswith("sqlite3"):
    # Writers queue at BEGIN instead of failing halfway, and a saved deal survives a power cut.
    _DATABASE["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
DATABASES = {"default": _DATABASE | {"CONN_MAX_AGE": 600}}

REDIS_URL = os.environ.get("REDIS_URL", "")  # without it, the Celery worker runs inside the server

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel carries the templates inside the package; a clone has them beside it.
        "DIRS": [PACKAGE / "templates" if (PACKAGE / "templates").exists() else PACKAGE.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n", "django.templatetags.static"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "clubs.forms.Renderer"
STATIC_URL = "/static/"
STATICFILES_DIRS = [PACKAGE / "static"]
WHITENOISE_USE_FINDERS = True

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("de", "Deutsch")]
LOCALE_PATHS = [PACKAGE / "locale"]
TIME_ZONE = tzlocal.get_localzone_name() or "UTC"

AUTH_USER_MODEL = "clubs.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign_in"
LOGIN_REDIRECT_URL = "home"
# Nobody should have to recall a password with three people waiting.
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = int(timedelta(days=365).total_seconds())

# By name and address together: a whole hall shares one address.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "clubs.accounts.name_tried"
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_TEMPLATE = "clubs/locked_out.html"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "clubs.api.protocol.BearerToken",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["clubs.api.protocol.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "clubs.api.protocol.Pages",
    "DEFAULT_SCHEMA_CLASS": "clubs.api.base.Schema",
    "DEFAULT_THROTTLE_RATES": {"anon": "6000/min"},
    "EXCEPTION_HANDLER": "clubs.api.protocol.answer_error",
    "DEFAULT_METADATA_CLASS": None,
    "UNICODE_JSON": False,  # a refusal may quote a lone surrogate, which UTF-8 cannot carry
    "NUM_PROXIES": 0,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Stammtisch",
    "DESCRIPTION": "Score sheets and season tables for Skat and 31.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
    "ENUM_NAME_OVERRIDES": {
        "SkatPresetEnum": list(skat.PRESETS),
        "ThirtyOnePresetEnum": list(thirty_one.PRESETS),
        "CardGameEnum": "scoring.models.CardGame",
        "TeamKindEnum": "tournaments.models.Team.Kind",
        "RankingKindEnum": "tournaments.models.Ranking.Kind",
        "EventPresetEnum": "tournaments.presets.PRESETS",
        "FormulaPresetEnum": "tournaments.reckoning.formula.PRESETS",
        "SkatGameEnum": "engine.skat.line.GAMES",
    },
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # A refused entry is no news, and the path of a 404 may hold a mistyped secret link.
    "loggers": {name: {"level": "ERROR"} for name in ("django.request", "waitress.queue", "axes")},
}
