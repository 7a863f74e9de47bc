"""One set of settings for a laptop and a public site. docs/operating.md lists the variables."""

from urllib.parse import urlsplit

import django_stubs_ext
from csp.constants import NONE, SELF

from hangtime.settings import api, people
from hangtime.settings.api import *  # noqa: F403
from hangtime.settings.environment import ROOT, broker_url, data_folder, database, env, stored_secret
from hangtime.settings.people import *  # noqa: F403

# Lets annotations such as ModelForm[Run] be evaluated.
django_stubs_ext.monkeypatch()

DATA_FOLDER = data_folder()
DEBUG = env.bool("HANGTIME_DEBUG", False)
SECRET_KEY = env.str("HANGTIME_SECRET_KEY", "") or stored_secret(DATA_FOLDER)

# The address that readers use, where it is not the one that the server listens on.
SITE_URL = env.str("HANGTIME_URL", "").rstrip("/")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.list("HANGTIME_ALLOWED_HOSTS", default=[])]
if SITE_URL:
    ALLOWED_HOSTS.append(urlsplit(SITE_URL).hostname)
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SITE_URL.startswith("https://")

INSTALLED_APPS = [
    "hangtime",
    "accounts",
    "publishing",
    "measurements",
    "loops",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "csp",
    *people.PEOPLE_APPS,
    *api.API_APPS,
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    *api.API_MIDDLEWARE,
    "csp.middleware.CSPMiddleware",
    "hangtime.middleware.refuse_oversized",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    *people.PEOPLE_MIDDLEWARE,
]
ROOT_URLCONF = "hangtime.urls"
WSGI_APPLICATION = "hangtime.wsgi.application"
LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"

DATABASES = {"default": database(DATA_FOLDER)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ROOT / "frontend" / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
STATIC_URL = "/static/"
STATICFILES_DIRS = [ROOT / "frontend" / "static"]
WHITENOISE_USE_FINDERS = True  # served from where they lie, so there is nothing to collect

# No URL serves this folder: views check who is asking, then read from storage.
MEDIA_ROOT = DATA_FOLDER / "files"
# The system's temporary folder may be too small for a capture, and a move within one disk is instant.
FILE_UPLOAD_TEMP_DIR = DATA_FOLDER / "incoming"
FILE_UPLOAD_TEMP_DIR.mkdir(exist_ok=True)
# How long a worker's child may go without progress. A probe of the largest file reports none at all.
STALL_SECONDS = env.float("HANGTIME_STALL_SECONDS", 180)

CACHES = {
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
    # Loops as GIF, MP4 and so on. Safe to delete: each is made again when next asked for.
    "exports": {
        "BACKEND": "django.core.cache.backends.filebased.FileBasedCache",
        "LOCATION": DATA_FOLDER / "exports",
        "TIMEOUT": 24 * 60 * 60,
        "OPTIONS": {"MAX_ENTRIES": 300},
    },
}

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

globals().update(env.email_url("EMAIL_URL", default="consolemail://"))
DEFAULT_FROM_EMAIL = env.str("HANGTIME_FROM_EMAIL", "hangtime@localhost")

CELERY_BROKER_URL = broker_url(DATA_FOLDER)
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True  # the database holds every job's state
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_HIJACK_ROOT_LOGGER = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"level": "ERROR"}, "measurements": {"level": "INFO"}},
}
