"""The suite runs on SQLite, or on PostgreSQL when DATABASE_URL names a server on which it may create databases."""

import atexit
import os
import shutil
import sys
import tempfile
from pathlib import Path

from benefits_site import environment, services

# Renamed, so that a command which a test starts does not inherit it.
if "DATABASE_URL" in os.environ:
    os.environ["TEST_DATABASE_URL"] = os.environ.pop("DATABASE_URL")

# Of a developer's .env, only the model's settings apply, for the live test.
for _name, _value in environment.read_file(Path(__file__).parent.parent / ".env").items():
    if _name.startswith("OPENAI_"):
        os.environ.setdefault(_name, _value)
os.environ.update(BENEFITS_ENV_FILE=os.devnull, BENEFITS_THROWAWAY="1", BENEFITS_DEMO="1")

from benefits_site.settings import *  # noqa: E402, F403

if "pytest" in sys.modules and os.environ.get("TEST_DATABASE_URL"):
    DATABASES = {"default": services.database(os.environ["TEST_DATABASE_URL"], env)}  # noqa: F405
elif "pytest" in sys.modules:
    # A file, so that the live server and other threads each have a connection of their own.
    _folder = Path(tempfile.mkdtemp(prefix="benefits-tests-"))
    atexit.register(shutil.rmtree, _folder, ignore_errors=True)
    _sqlite = services.sqlite(_folder / "unused.sqlite3", env)  # noqa: F405
    _sqlite["TEST"] = {"NAME": str(_folder / "test.sqlite3")}
    _sqlite["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
    DATABASES = {"default": _sqlite}

EMAILS_PER_MINUTE = 10**9
# So that a busy machine does not decide whether a small job ends within its request.
JOB_SECONDS_IN_A_REQUEST = 60
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise every test client would index every static file.
WHITENOISE_AUTOREFRESH = True
# Only the live test may reach a real model, and it asks for the key by this name.
LIVE_OPENAI_API_KEY, OPENAI_API_KEY = OPENAI_API_KEY, ""  # noqa: F405
