"""Settings come from the environment, then from a `.env` file. docs/settings.md lists them."""

import secrets
from pathlib import Path

import django_stubs_ext
import environ

from benefits_site.data_dir import secret_key

django_stubs_ext.monkeypatch()

PACKAGE_DIR = Path(__file__).resolve().parent
IN_CHECKOUT = (PACKAGE_DIR.parent / "manage.py").exists()
# A wheel carries templates/ and static/ inside this package.
ASSETS_DIR = PACKAGE_DIR.parent if IN_CHECKOUT else PACKAGE_DIR

env = environ.Env()
ENV_FILE = Path(env.str("BENEFITS_ENV_FILE", default=str((PACKAGE_DIR.parent if IN_CHECKOUT else Path.cwd()) / ".env")))
if ENV_FILE.is_file():
    env.read_env(ENV_FILE)

DEMO = env.bool("BENEFITS_DEMO", default=False)
# Replays and tests run on a database that ends with the process, and write nothing to the data folder.
THROWAWAY = env.bool("BENEFITS_THROWAWAY", default=False)
DEFAULT_DATA_DIR = PACKAGE_DIR.parent / ".data" if IN_CHECKOUT else Path.home() / ".benefits-guide"
DATA_DIR = Path(env.str("BENEFITS_DATA_DIR", default=str(DEFAULT_DATA_DIR)))

DEBUG = env.bool("BENEFITS_DEBUG", default=False)
SECRET_KEY = env.str("BENEFITS_SECRET_KEY", default="") or (secrets.token_hex() if THROWAWAY else secret_key(DATA_DIR))
ALLOWED_HOSTS = env.list("BENEFITS_HOSTS", default=["127.0.0.1", "localhost"])

INSTALLED_APPS = [
    "benefits_site",
    "enrollment",
    "policy",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "simple_history",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "simple_history.middleware.HistoryRequestMiddleware",
]

ROOT_URLCONF = "benefits_site.urls"
WSGI_APPLICATION = "benefits_site.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": ":memory:" if THROWAWAY else DATA_DIR / "benefits.sqlite3",
        # Concurrent writers need all three together: WAL, IMMEDIATE transactions and a long timeout.
        "OPTIONS": {"init_command": "PRAGMA journal_mode=WAL", "transaction_mode": "IMMEDIATE", "timeout": 20},
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

LANGUAGE_CODE = "en-us"
USE_I18N = False
TIME_ZONE = "UTC"

STATIC_URL = "static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
# Serving straight from the packages means that there is no collectstatic step to forget.
WHITENOISE_USE_FINDERS = True

LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "chat"

EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"

# Each chat flow, by the name that sessions and scenarios use.
CHAT_FLOWS = {"benefits": "enrollment.benefits.BenefitsJourney"}
CHAT_IDLE_MINUTES = 45
CHAT_MESSAGES_PER_MINUTE = env.int("BENEFITS_MESSAGES_PER_MINUTE", default=60)

OPENAI_API_KEY = env.str("OPENAI_API_KEY", default="")
OPENAI_BASE_URL = env.str("OPENAI_BASE_URL", default="")
# Each tier is tried in order, so a model's shutdown moves it on to the successor. After a colon: reasoning effort.
MODEL_TIERS = {
    "intake": env.list("BENEFITS_INTAKE_MODELS", default=["gpt-4o", "gpt-6-luna:low"]),
    "elections": env.list("BENEFITS_ELECTIONS_MODELS", default=["gpt-5.1:low", "gpt-6-sol:low"]),
}
MODEL_DEADLINE_SECONDS = env.float("BENEFITS_MODEL_DEADLINE_SECONDS", default=20.0)
MODEL_RETRIES = 3
MODEL_PAUSE_SECONDS = env.float("BENEFITS_MODEL_PAUSE_SECONDS", default=30.0)
