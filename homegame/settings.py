"""Settings, all from HOMEGAME_* variables. Loading them touches nothing on disk."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from homegame import environment, network

django_stubs_ext.monkeypatch()  # Lets Django's generic classes take type arguments at run time.

env = environ.Env()
PACKAGE_DIR = Path(__file__).resolve().parent
DATA_DIR = environment.data_dir()

SECRET_KEY = env.str("HOMEGAME_SECRET_KEY", "")
DEBUG = False

# Where the site is

PUBLIC_URL: str = env.str("HOMEGAME_URL", "").rstrip("/")
LAN_ADDRESSES: list[str] = network.lan_addresses() if env.bool("HOMEGAME_LAN", False) else []

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if LAN_ADDRESSES:
    ALLOWED_HOSTS += [*LAN_ADDRESSES, *network.lan_names()]
if PUBLIC_URL:
    public = urlsplit(PUBLIC_URL)
    if public.scheme not in ("http", "https") or not public.hostname or public.path:
        raise ImproperlyConfigured(
            f"HOMEGAME_URL should look like https://poker.example.org, not {PUBLIC_URL}."
        )
    ALLOWED_HOSTS.append(public.hostname)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]

if PUBLIC_URL.startswith("https:"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
else:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # Over plain HTTP it only draws a browser warning.

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

# The application

INSTALLED_APPS = [
    "homegame",
    "tournaments",
    "clock",
    "payouts",
    "clubs",
    "allauth",
    "allauth.account",
    "django_htmx",
    "servestatic",
    "template_partials",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "clubs.middleware.SignInRequired",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "clubs.middleware.ShowRefusals",
]

ROOT_URLCONF = "homegame.urls"
ASGI_APPLICATION = "homegame.asgi.application"
CSRF_FAILURE_VIEW = "clubs.middleware.csrf_failure"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel carries the templates inside the package; a checkout has them beside it.
        "DIRS": [PACKAGE_DIR / "templates", PACKAGE_DIR.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                "clubs.templatetags.homegame",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "clubs.fields.Renderer"

STATIC_URL = "/static/"
SERVESTATIC_USE_FINDERS = True

LANGUAGE_CODE = "en"
TIME_ZONE = "UTC"

# Storage

DATABASES: dict[str, dict[str, Any]] = {
    "default": env.db_url_config(url)
    if (url := env.str("HOMEGAME_DATABASE_URL", ""))
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "homegame.sqlite3"}
}
match DATABASES["default"].get("ENGINE"):
    case "django.db.backends.sqlite3":
        # Writers queue for the lock at BEGIN, and a commit survives a power cut.
        DATABASES["default"]["OPTIONS"] = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        }
    case "django.db.backends.postgresql":
        DATABASES["default"].setdefault("OPTIONS", {})["pool"] = {"min_size": 2, "max_size": 16}
        DATABASES["default"]["CONN_HEALTH_CHECKS"] = True
    case _:
        raise ImproperlyConfigured("HOMEGAME_DATABASE_URL should begin postgres:// or sqlite://.")
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CHANNEL_LAYERS: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}
}

# Accounts

AUTH_USER_MODEL = "clubs.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60
OPEN_SIGNUP: bool = env.bool("HOMEGAME_OPEN_SIGNUP", False)

ACCOUNT_ADAPTER = "clubs.accounts.Adapter"
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_SIGNUP_FORM_CLASS = "clubs.signup.SignupForm"
ACCOUNT_USER_MODEL_USERNAME_FIELD = None

# Mail

EMAIL_URL: str = env.str("HOMEGAME_EMAIL_URL", "")
if EMAIL_URL and urlsplit(EMAIL_URL).scheme not in ("smtp", "smtp+tls", "smtp+ssl"):
    raise ImproperlyConfigured(
        "HOMEGAME_EMAIL_URL should begin smtp+tls://, smtp+ssl:// or smtp://."
    )
smtp = env.email_url_config(EMAIL_URL or "dummymail://")
EMAIL_BACKEND = smtp["EMAIL_BACKEND"]
EMAIL_USE_TLS, EMAIL_USE_SSL = "EMAIL_USE_TLS" in smtp, "EMAIL_USE_SSL" in smtp
EMAIL_HOST = smtp["EMAIL_HOST"]
EMAIL_PORT = smtp["EMAIL_PORT"] or (587 if EMAIL_USE_TLS else 465 if EMAIL_USE_SSL else 25)
EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = smtp["EMAIL_HOST_USER"] or "", smtp["EMAIL_HOST_PASSWORD"]
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = env.str("HOMEGAME_EMAIL_FROM", "") or (
    EMAIL_HOST_USER
    if "@" in EMAIL_HOST_USER
    else f"homegame@{urlsplit(PUBLIC_URL).hostname or 'localhost'}"
)

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
