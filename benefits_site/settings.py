"""Settings come from the environment, then from a `.env` file. docs/settings.md lists them."""

import gc
import secrets
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
from cryptography.fernet import Fernet

from benefits_site import data_dir, environment, services

django_stubs_ext.monkeypatch()
# A turn, or a piece of a job, makes thousands of short-lived objects. Python's default would collect after every 700.
gc.set_threshold(20_000)

PACKAGE_DIR = Path(__file__).resolve().parent
IN_CHECKOUT = (PACKAGE_DIR.parent / "manage.py").exists()
# A wheel carries templates/ and static/ inside this package.
ASSETS_DIR = PACKAGE_DIR.parent if IN_CHECKOUT else PACKAGE_DIR

env = environment.load((PACKAGE_DIR.parent if IN_CHECKOUT else Path.cwd()) / ".env")

DEMO = env.BENEFITS_DEMO
DEBUG = env.BENEFITS_DEBUG
# Replays and tests run on a database that ends with the process, and write nothing to the data folder.
THROWAWAY = env.BENEFITS_THROWAWAY
DEFAULT_DATA_DIR = PACKAGE_DIR.parent / ".data" if IN_CHECKOUT else Path.home() / ".benefits-guide"
DATA_DIR = (env.BENEFITS_DATA_DIR or DEFAULT_DATA_DIR / env.BENEFITS_DEMO_FOLDER).expanduser()
ANSWER_MODEL_DIR = env.BENEFITS_ANSWER_MODEL_DIR.expanduser()
SECRET_KEY = env.BENEFITS_SECRET_KEY or (secrets.token_hex() if THROWAWAY else data_dir.secret_key(DATA_DIR))
SSN_KEYS = env.BENEFITS_SSN_KEYS or ([Fernet.generate_key().decode()] if THROWAWAY else [])
SSN_KEY_FILE = DATA_DIR / "ssn-keys"

# The address and HTTPS

_serving = env.BENEFITS_SERVING
_site_url = "" if _serving == "demo" else env.BENEFITS_SITE_URL
HAS_SITE_URL = bool(_site_url)
# Links in email begin with this. It never ends in a slash.
SITE_URL = _site_url or "http://127.0.0.1:8000"
ALLOWED_HOSTS = [urlsplit(SITE_URL).hostname, "127.0.0.1", "localhost", *env.BENEFITS_HOSTS]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if HAS_SITE_URL else []
# A server that has been given no address answers on this machine only, where there is no certificate.
HTTPS = SITE_URL.startswith("https:") if HAS_SITE_URL else not (_serving or DEMO or DEBUG or THROWAWAY)
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = HTTPS
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if HTTPS else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = HTTPS
SECURE_REDIRECT_EXEMPT = [r"^health/?$"]
TRUSTED_PROXY = env.BENEFITS_TRUSTED_PROXY or ("127.0.0.1" if HAS_SITE_URL else "")
SERVER_PROCESSES = env.BENEFITS_PROCESSES
# A thread takes about 0.3 MB, and on SQLite 0.6 MB more for its connection.
SERVER_THREADS = env.BENEFITS_THREADS or max((256 if env.DATABASE_URL else 128) // SERVER_PROCESSES, 64)

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'none'"],
        "script-src": ["'self'"],
        "style-src": ["'self'"],
        "img-src": ["'self'"],
        "font-src": ["'self'"],
        "connect-src": ["'self'"],
        "form-action": ["'self'"],
        "base-uri": ["'none'"],
        "frame-ancestors": ["'none'"],
    }
}

# Django

INSTALLED_APPS = [
    "benefits_site",
    "enrollment",
    "policy",
    "enrollment.hr_site.config.HrAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "django_otp",
    "django_otp.plugins.otp_static",
    "django_otp.plugins.otp_totp",
    "django_q",
    "simple_history",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "benefits_site.middleware.private_pages",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_otp.middleware.OTPMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "benefits_site.middleware.full_page_sign_in",
    "benefits_site.sign_in.staff.check_staff",
    "simple_history.middleware.HistoryRequestMiddleware",
    "axes.middleware.AxesMiddleware",
]

# A plan's rate grids send a field for every tier at every age, which can pass Django's usual 1,000.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000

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

if THROWAWAY:
    DATABASES = {"default": services.sqlite(":memory:", env)}
elif env.DATABASE_URL:
    DATABASES = {"default": services.database(env.DATABASE_URL, env)}
else:
    DATABASES = {"default": services.sqlite(data_dir.made(DATA_DIR) / "benefits.sqlite3", env)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

LANGUAGE_CODE = "en-us"
USE_I18N = False
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
# Serving straight from the packages means that there is no collectstatic step to forget.
WHITENOISE_USE_FINDERS = True

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "private": {
            "class": "logging.Formatter" if DEBUG else "benefits_site.logs.PrivateFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "private"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    # Below these levels, axes names the user and waitress reports every moment of queueing.
    "loggers": {"django": {"level": "WARNING"}, "axes": {"level": "ERROR"}, "waitress.queue": {"level": "ERROR"}},
}

# Background work

Q_CLUSTER = {
    "name": "benefits",
    "orm": "default",
    # Mail takes one at most, so a slow mail server holds up no job.
    "workers": 2,
    "queue_limit": 1,
    "timeout": 110,
    "retry": 120,
    # In kilobytes. A process that has read a document or a large job gives the memory back.
    "max_rss": 200_000,
    "save_limit": -1,
    "catch_up": False,
}
# A small job ends within the request that starts it, and needs no worker.
JOB_SECONDS_IN_A_REQUEST = 0.5

# Email

_mail = services.mail_server(env.BENEFITS_EMAIL_URL)
_mail_backend = "dummy" if THROWAWAY else "console" if DEMO else _mail.backend
_mail_package = "enrollment.notifications" if _mail_backend == "smtp" else "django.core.mail.backends"
EMAIL_BACKEND = f"{_mail_package}.{_mail_backend}.EmailBackend"
EMAIL_HOST, EMAIL_PORT = _mail.host, _mail.port
EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _mail.user, _mail.password
EMAIL_USE_TLS, EMAIL_USE_SSL = _mail.use_tls, _mail.use_ssl
EMAIL_FILE_PATH = _mail.folder
EMAIL_TIMEOUT = 15
EMAILS_PER_MINUTE = env.BENEFITS_EMAILS_PER_MINUTE
DEFAULT_FROM_EMAIL = env.BENEFITS_EMAIL_FROM or f"Benefits Guide <benefits@{urlsplit(SITE_URL).hostname}>"

# Signing in

LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "benefits"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
    "benefits_site.sign_in.accounts.EmployeeBackend",
    "benefits_site.sign_in.accounts.LetterBackend",
]
if DEMO:
    AUTHENTICATION_BACKENDS.append("benefits_site.sign_in.accounts.DemoBackend")
SESSION_COOKIE_AGE = env.BENEFITS_SIGN_IN_HOURS * 60 * 60
SESSION_EXPIRE_AT_BROWSER_CLOSE = True
SIGN_IN_LINK_MINUTES = env.BENEFITS_LINK_MINUTES
SIGN_IN_CODE_DAYS = env.BENEFITS_CODE_DAYS
# In any 15 minutes. A whole office may share one network address.
SIGN_IN_LINKS_PER_ADDRESS = env.BENEFITS_LINKS_PER_ADDRESS
SIGN_IN_LINKS_PER_CLIENT = env.BENEFITS_LINKS_PER_CLIENT

AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 12}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = 0.25
# By name alone: guessing from many addresses gains nothing, and one typist cannot lock out a whole office.
AXES_LOCKOUT_PARAMETERS = ["username", ["username", "ip_address"]]
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
AXES_LOCKOUT_CALLABLE = "benefits_site.sign_in.lockout.locked_out"
AXES_WHITELIST_CALLABLE = "benefits_site.sign_in.lockout.has_no_password"
OTP_TOTP_ISSUER = "Benefits Guide"

OIDC_ISSUER = env.BENEFITS_OIDC_ISSUER
OIDC_RP_CLIENT_ID = env.BENEFITS_OIDC_CLIENT_ID
OIDC_RP_CLIENT_SECRET = env.BENEFITS_OIDC_CLIENT_SECRET
OIDC_RP_SIGN_ALGO = env.BENEFITS_OIDC_ALGORITHM
OIDC_AUTH_METHOD = env.BENEFITS_OIDC_AUTH_METHOD
OIDC_TRUSTED_DOMAINS = env.BENEFITS_OIDC_TRUSTED_DOMAINS
OIDC_USE_PKCE = True
OIDC_TIMEOUT = 10
if OIDC_ISSUER:
    environment.require_extra("mozilla_django_oidc", "sso", "Single sign-on")
    AUTHENTICATION_BACKENDS += ["benefits_site.sign_in.oidc.Backend", "benefits_site.sign_in.oidc.HrBackend"]

# The chat

# Each flow, by the name that sessions and scenarios use.
CHAT_FLOWS = {"benefits": "enrollment.guide.journey.BenefitsJourney"}
# Each URLconf of another flow, by the path that it is served under.
CHAT_FLOW_URLS: dict[str, str] = {}
SUPPORT_EXAMPLE = IN_CHECKOUT and (DEMO or THROWAWAY) and (PACKAGE_DIR.parent / "examples" / "support_case").is_dir()
if SUPPORT_EXAMPLE:
    INSTALLED_APPS.append("examples.support_case")
    CHAT_FLOWS["support"] = "examples.support_case.journey.SupportJourney"
    CHAT_FLOW_URLS["support"] = "examples.support_case.urls"
INSTALLED_APPS += env.BENEFITS_EXTRA_APPS
CHAT_FLOWS |= env.BENEFITS_EXTRA_FLOWS
CHAT_FLOW_URLS |= env.BENEFITS_EXTRA_URLS

CHAT_IDLE_MINUTES = 45
CHAT_MESSAGES_PER_MINUTE = env.BENEFITS_MESSAGES_PER_MINUTE
TRANSCRIPT_DAYS = env.BENEFITS_TRANSCRIPT_DAYS

# The model

OPENAI_API_KEY = env.OPENAI_API_KEY
OPENAI_BASE_URL = env.OPENAI_BASE_URL
# Each tier is tried in order, so a model's shutdown moves it on to the successor. After a colon: reasoning effort.
MODEL_TIERS = {
    "intake": env.BENEFITS_INTAKE_MODELS,
    "elections": env.BENEFITS_ELECTIONS_MODELS,
}
MODEL_DEADLINE_SECONDS = env.BENEFITS_MODEL_DEADLINE_SECONDS
MODEL_RETRIES = 3
MODEL_PAUSE_SECONDS = env.BENEFITS_MODEL_PAUSE_SECONDS
