"""The only settings file. Nothing has to be set; docs/hosting.md lists what can be."""

import sys
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from csp.constants import NONCE, NONE, SELF

from shutbox import environment as env

SOURCE_DIR = Path(__file__).resolve().parent.parent
IN_CHECKOUT = (SOURCE_DIR / "manage.py").exists()

# Shutbox's own

DATA_DIR = env.data_dir()
BACKUP_DIR = Path(env.text("SHUTBOX_BACKUP_DIR") or DATA_DIR / "backups").expanduser().absolute()
BACKUP_EVERY_SECONDS = env.read("SHUTBOX_BACKUP_EVERY", env.WholeSeconds, 3600, "a whole number of seconds")
BACKUP_DAYS = 35  # The longest that an automatic backup is kept, unless it is the only one.
PUBLIC_URL = env.public_url()
REDIS_URL = env.redis_url()
RATE_LIMITS = env.read("SHUTBOX_RATE_LIMITS", bool, True, "on or off")
TRUSTED_PROXIES = env.networks("SHUTBOX_TRUSTED_PROXIES")
CLOCK_GRACE_SECONDS = env.read("SHUTBOX_CLOCK_GRACE", env.Seconds, 30, "a number of seconds")
HOST_AWAY_SECONDS = env.read("SHUTBOX_HOST_AWAY", env.Seconds, 120, "a number of seconds")
METRICS_TOKEN = env.text("SHUTBOX_METRICS_TOKEN")
HOST_PASSWORD = env.text("SHUTBOX_HOST_PASSWORD")
CONTACT = env.text("SHUTBOX_CONTACT")
CLIENT_IP_HEADER = env.text("SHUTBOX_CLIENT_IP_HEADER").lower()
PUSH_SERVICES = env.text("SHUTBOX_PUSH_SERVICES").replace(",", " ").split()  # Empty: the browsers' own.
HOST_BY_LINK = False  # `serve --online` turns it on.

# The site

DEBUG = False
SECRET_KEY = env.secret_key(DATA_DIR)  # On PostgreSQL, servers agree on one as they start.
ROOT_URLCONF = "shutbox.urls"
ASGI_APPLICATION = "shutbox.asgi.application"

INSTALLED_APPS = [
    # Daphne's app only replaces runserver, and loading it would be a third of any other command's start.
    *(["daphne"] if "runserver" in sys.argv else []),
    "channels",
    "games",
    "games.push",
    "frontend",
    "shutbox.operations",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "csp",
]

MIDDLEWARE = [
    "shutbox.health.ProbeMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "shutbox.middleware.CompressionMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "shutbox.middleware.HostHeaderMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "shutbox.middleware.DatabaseAwayMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [SOURCE_DIR / "shutbox" / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "csp.context_processors.nonce",
            ],
        },
    },
]

STATIC_URL = "/static/"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "shutbox.static.EditionStorage"},
}

# Offering a language that only Django speaks would give pages in two languages at once.
LOCALE_PATHS = [SOURCE_DIR / "frontend" / "locale"]
LANGUAGE_CODE = "en-gb"
LANGUAGES = [(LANGUAGE_CODE, "English"), *env.translations(LOCALE_PATHS[0])]
TIME_ZONE = "UTC"

# Storage

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
_database: dict[str, Any] = env.database(DATA_DIR)
if _database["ENGINE"].endswith("sqlite3"):
    _database["ENGINE"] = "shutbox.sqlite"
    _pragmas = [
        "journal_mode=WAL",
        "synchronous=FULL",  # An acknowledged move outlives a power cut.
        "fullfsync=ON",  # On macOS a plain fsync stops at the disk's cache.
        "temp_store=MEMORY",  # Scratch files are a third of what is otherwise written. Recovery needs none.
        "secure_delete=ON",  # Erased rows are overwritten, whatever this build's default.
        # games.storage.sqlite_file makes the checkpoints, and says why.
        "wal_autocheckpoint=0",
        f"journal_size_limit={16 * 2**20}",
    ]
    _database["OPTIONS"] = {
        "init_command": "; ".join(f"PRAGMA {pragma}" for pragma in _pragmas),
        "transaction_mode": "IMMEDIATE",  # Writers queue instead of failing.
        "timeout": 5,
    }
else:
    _database["ENGINE"] = "shutbox.postgres"
    _database["OPTIONS"] = {
        # Short waits throughout, so that a player hears of an outage at once and play resumes soon after.
        "connect_timeout": 3,
        "tcp_user_timeout": 10_000,
        "keepalives_idle": 10,
        **_database.get("OPTIONS", {}),
        "pool": {"min_size": 1, "max_size": 16, "timeout": 3, "reconnect_timeout": 1, "max_idle": 60},
    }
DATABASES = {"default": _database}

# Security

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "script-src": [SELF, NONCE],
        "style-src": [SELF, NONCE],
        "img-src": [SELF, "data:"],
        "font-src": [SELF],
        "media-src": [SELF],
        "connect-src": [SELF],
        "manifest-src": [SELF],
        "form-action": [SELF],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
    },
}
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]

# On a pub's network the server has whatever address it was given, so any Host has to do.
ALLOWED_HOSTS = ["*"]
if PUBLIC_URL:
    _public = urlsplit(PUBLIC_URL)
    # The loopback names are for probes and for the operator's own browser.
    ALLOWED_HOSTS = [_public.netloc.removesuffix(f":{_public.port}"), "localhost", "127.0.0.1", "[::1]"]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]

_https = PUBLIC_URL.startswith("https:")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _https
SECURE_HSTS_INCLUDE_SUBDOMAINS = _https
# No HSTS preload: it is hard to undo, so it is for the domain's owner to ask for.
SILENCED_SYSTEM_CHECKS = ["security.W021"]
SECURE_HSTS_SECONDS = 180 * 24 * 3600 if _https else 0
SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc or None
# Programs do not follow a redirect with their POST, and probes talk to the process itself.
SECURE_REDIRECT_EXEMPT = [r"^(healthz|livez|metrics)$", r"^api/"]
# Browsers honour this header only on https, and complain of it on plain http.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _https else None

# Logs

_level = env.read("SHUTBOX_LOG_LEVEL", env.LogLevel, "info", "debug, info, warning or error").upper()
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "shutbox.logs.DiscreetFormatter", "shown": [DATA_DIR, BACKUP_DIR]}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "shutbox": {"level": _level},
        "games": {"level": _level},
        "django": {"handlers": [], "level": "WARNING"},
        # Django warns of every 4xx, and a refused move is routine.
        "django.request": {"level": "ERROR"},
        # The pool logs every attempt to reconnect. The query that was waiting logs the outage once.
        "psycopg.pool": {"level": "ERROR"},
    },
}
