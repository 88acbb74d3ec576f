"""All settings. What differs between installations comes from the environment."""

import os
import secrets
from datetime import timedelta
from pathlib import Path

from django.http.request import split_domain_port

from core.data_folder import data_folder, keep_compiled_code
from engine.skat import rules as skat
from engine.thirty_one import rules as thirty_one
from stammtisch import environment

PACKAGE = Path(__file__).resolve().parent
DATA = data_folder()
keep_compiled_code()

DEBUG = False
SECRET_KEY = secrets.token_urlsafe(50)  # until the stored SigningKey replaces it
LOOPBACK_HOSTS = ["127.0.0.1", "localhost", "[::1]"]
NAMED_HOSTS = os.environ.get("STAMMTISCH_HOSTS", "").replace(",", " ").split()
LAN_URL = ""  # `serve --lan` keeps it at the address that phones can reach
_PUBLIC = environment.public_url()
PUBLIC_URL = _PUBLIC.geturl() if _PUBLIC else ""
if _PUBLIC:
    NAMED_HOSTS.append(split_domain_port(_PUBLIC.netloc)[0])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
ALLOWED_HOSTS = [*LOOPBACK_HOSTS, *NAMED_HOSTS]
BEHIND_HTTPS = SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = PUBLIC_URL.startswith("https:")
CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = BEHIND_HTTPS
if BEHIND_HTTPS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_HOST = PUBLIC_URL.removeprefix("https://")
    SECURE_REDIRECT_EXEMPT = ["^healthz$", "^readyz$"]
    SECURE_HSTS_SECONDS = int(timedelta(days=365).total_seconds())
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
SECURE_REFERRER_POLICY = "strict-origin"  # a path may be a secret link
# Room for an event of 20,000 players in one request.
DATA_UPLOAD_MAX_MEMORY_SIZE = 2 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 21_000
LARGEST_REQUEST = 34 * 1024 * 1024  # with a file; a club's may have 32 MB

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "corsheaders",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "core",
    "clubs",
    "scoring",
    "tournaments",
    "play",
    "coach",
    "course",
    "exports",
    "imports",
    "photos",
    "stats",
    "publishing",
    "backups",
    "desktop",
    "manual",
    "stammtisch",
]

_LOG = environment.either("STAMMTISCH_LOG", "text", "json")
METRICS_TOKEN = environment.metrics_token()

MIDDLEWARE = [
    *(["stammtisch.metrics.measure"] if METRICS_TOKEN else []),
    *(["stammtisch.logs.log_requests"] if _LOG == "json" else []),
    "desktop.middleware.note_phones",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "core.csp.csp_middleware",
    "corsheaders.middleware.CorsMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "core.double_submit.double_submit_middleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "stammtisch.urls"
WSGI_APPLICATION = "stammtisch.wsgi.application"
APPEND_SLASH = False
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

DATABASES = {"default": environment.database(DATA) | {"CONN_MAX_AGE": 600}}

REDIS_URL = environment.redis_url()  # without it, the Celery workers run inside the server
_IN_MEMORY = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 5000}}
_ON_REDIS = {
    "BACKEND": "django_redis.cache.RedisCache",
    "LOCATION": REDIS_URL,
    "KEY_PREFIX": "stammtisch",
    # While Redis is down, the cache is empty and rates are not limited.
    "OPTIONS": {"IGNORE_EXCEPTIONS": True, "SOCKET_CONNECT_TIMEOUT": 1, "SOCKET_TIMEOUT": 1},
}
CACHES = {
    "default": _ON_REDIS if REDIS_URL else _IN_MEMORY,
    # Copies that are quicker to make again than to fetch from another machine.
    "pages": {"BACKEND": _IN_MEMORY["BACKEND"], "LOCATION": "pages", "TIMEOUT": 60},
    # What forms have answered, for a second tap. See core.double_submit.
    "answers": _ON_REDIS if REDIS_URL else _IN_MEMORY | {"LOCATION": "answers"},
}

_MAIL = environment.mail()
SENDS_MAIL = bool(_MAIL)
vars().update(_MAIL)

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [PACKAGE / "templates"],  # fills the blocks that an app leaves open for the apps above it
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "core.templatetags.markup",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "core.forms.Renderer"
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("de", "Deutsch")]
LOCALE_PATHS = [PACKAGE / "locale"]
TIME_ZONE = environment.time_zone()

AUTH_USER_MODEL = "clubs.User"
OPEN_SIGN_UP = environment.either("STAMMTISCH_SIGN_UP", "invited", "open") == "open"
TOKEN_SHEETS = "scoring.tokens"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign_in"
LOGIN_REDIRECT_URL = "home"
PASSWORD_RESET_TIMEOUT = int(timedelta(days=1).total_seconds())
# Nobody should have to recall a password with three people waiting.
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = int(timedelta(days=365).total_seconds())

# By name and address together: a whole hall shares one address.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "clubs.sign_in.name_tried"
AXES_CLIENT_IP_CALLABLE = "core.rates.address_of"
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_TEMPLATE = "clubs/locked_out.html"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "clubs.api.authentication.BearerToken",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["core.api.protocol.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "core.api.filters.Pages",
    "DEFAULT_SCHEMA_CLASS": "core.api.schema.Schema",
    "EXCEPTION_HANDLER": "clubs.api.authentication.exception_handler",
    "DEFAULT_METADATA_CLASS": None,
    "UNICODE_JSON": False,  # a refusal may quote a lone surrogate, which UTF-8 cannot carry
}
# Any origin, never with credentials, and only where core.api.cors finds a token.
CORS_URLS_REGEX = "(?!)"
CORS_ALLOW_ALL_ORIGINS = True
CORS_ALLOW_HEADERS = ["authorization", "content-type", "if-none-match"]
CORS_EXPOSE_HEADERS = ["content-disposition", "etag", "retry-after"]
SPECTACULAR_SETTINGS = {
    "TITLE": "Stammtisch",
    "DESCRIPTION": (
        "Score sheets, tournaments, leagues and online play for Skat and 31. A scoring app starts with "
        "**clubs**, **sheets** and **batch**. To try a request here, make a token under Account, "
        "Connect an app, and paste it into Authorize."
    ),
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
    "ENUM_NAME_OVERRIDES": {
        "SkatPresetEnum": list(skat.PRESETS),
        "ThirtyOnePresetEnum": list(thirty_one.PRESETS),
        "StageEnum": "imports.models.Stage",
        "PhotoStageEnum": "photos.models.Stage",
        "RoleEnum": "clubs.models.Role",
        "CardGameEnum": "scoring.models.CardGame",
        "MemberKindEnum": "clubs.models.Player.Kind",
        "CashKindEnum": "tournaments.models.CashEntry.Kind",
        "SeasonCategoryEnum": "tournaments.models.Season.Category",
        "DecisionKindEnum": "tournaments.models.Decision.Kind",
        "MatchStateEnum": "tournaments.leagues.reports.State",
        "TableStateEnum": "tournaments.events.selectors.series.TABLE_STATES",
        "TeamKindEnum": "tournaments.models.Team.Kind",
        "RankingKindEnum": "tournaments.models.Ranking.Kind",
        "EventPresetEnum": "tournaments.games.PRESET_KEYS",
        "FormulaPresetEnum": "tournaments.calculations.formula.PRESETS",
        "FeedKindEnum": ["club", "player", "sheet", "season", "league", "event"],
        "SkatGameEnum": "engine.skat.line.GAMES",
    },
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"lines": {"()": f"stammtisch.logs.{_LOG.title()}"}},
    "filters": {"outages": {"()": "core.outages.OutageLogFilter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "lines", "filters": ["outages"]}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        # A refused entry is no news.
        **{name: {"level": "ERROR"} for name in ("django.request", "uvicorn.error", "axes")},
        "stammtisch.requests": {"level": "INFO"},
    },
}
