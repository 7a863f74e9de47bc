"""One set of settings for a laptop and a public site. docs/operating.md lists the variables."""

import django_stubs_ext

from hangtime.settings import api, environment, people, security
from hangtime.settings.api import *  # noqa: F403
from hangtime.settings.environment import ROOT, env
from hangtime.settings.people import *  # noqa: F403
from hangtime.settings.security import *  # noqa: F403
from hangtime.settings.storage import *  # noqa: F403
from hangtime.settings.work import *  # noqa: F403

# Lets annotations such as ModelForm[Run] be evaluated.
django_stubs_ext.monkeypatch()

DATA_FOLDER = environment.DATA_FOLDER
PRODUCTION = environment.PRODUCTION
SECRET_FILE = environment.SECRET_FILE
api.REST_FRAMEWORK["NUM_PROXIES"] = security.PROXY_COUNT

INSTALLED_APPS = [
    "hangtime",
    "accounts",
    "publishing",
    "measurements",
    "measurements.charts",
    "measurements.public",
    "measurements.workbench",
    "measurements.worker",
    "loops",
    "hangtime.operations",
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
    "hangtime.operations.health.answer_probes",
    "hangtime.proxies.complete_forwarded_for",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    *api.API_MIDDLEWARE,
    "csp.middleware.CSPMiddleware",
    "hangtime.operations.outages.explain_outages",
    "hangtime.body_limits.BodyLimits",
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

DATABASES = {"default": environment.database()}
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

globals().update(environment.email())
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = env.str("HANGTIME_FROM_EMAIL", "") or "hangtime@localhost"

LOG_FORMAT = environment.choice("HANGTIME_LOG_FORMAT", "json" if PRODUCTION else "text", "json", "text")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "text": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"},
        "json": {"()": "hangtime.logs.JsonFormatter"},
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": LOG_FORMAT}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "ERROR"},
        "gunicorn.error": {"handlers": [], "propagate": True},
        "gunicorn.http.wsgi": {"level": "ERROR"},  # it warns of every HEAD request
        "measurements": {"level": "INFO"},
    },
}
