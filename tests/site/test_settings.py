"""What an operator's environment makes of the settings."""

import os
import re
import runpy
import subprocess
import sys
import traceback
from unittest.mock import patch

import pytest
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command

from benefits_site import environment

ROOT = settings.PACKAGE_DIR.parent


@pytest.fixture
def load(tmp_path):
    def load(**variables):
        usual = {"BENEFITS_DATA_DIR": str(tmp_path / "data"), "BENEFITS_ENV_FILE": os.devnull}
        with patch.dict(os.environ, usual | variables, clear=True):
            return runpy.run_path(str(ROOT / "benefits_site" / "settings.py")) | {"environ": dict(os.environ)}

    return load


@pytest.fixture
def load_file(load, tmp_path):
    def load_file(content, **variables):
        (tmp_path / "env").write_bytes(content)
        return load(BENEFITS_ENV_FILE=str(tmp_path / "env"), **variables)

    return load_file


def test_a_deployment_passes_djangos_checks_and_has_nothing_of_the_demo(tmp_path):
    code = (
        "import django; django.setup();"
        "from django.core.management import call_command; call_command('check', deploy=True, fail_level='DEBUG');"
        "from django.apps import apps; from benefits_site.urls import urlpatterns;"
        "print([app.name for app in apps.get_app_configs()], [str(url.pattern) for url in urlpatterns])"
    )
    variables = {name: value for name, value in os.environ.items() if not name.startswith(("BENEFITS_", "DJANGO_"))} | {
        "DJANGO_SETTINGS_MODULE": "benefits_site.settings",
        "BENEFITS_DATA_DIR": str(tmp_path),
        "BENEFITS_ENV_FILE": os.devnull,
    }
    done = subprocess.run([sys.executable, "-c", code], env=variables, cwd=ROOT, capture_output=True, text=True)
    assert "no issues (0 silenced)" in done.stdout, done.stderr
    assert "sign-in/" in done.stdout
    assert not re.search("demo|support", done.stdout)


def test_by_default_nothing_is_printed_or_sent_in_the_clear(load):
    loaded = load()
    assert (loaded["DEBUG"], loaded["DEMO"], loaded["SESSION_COOKIE_SECURE"]) == (False, False, True)
    assert "smtp" in loaded["EMAIL_BACKEND"]
    assert list(loaded["CHAT_FLOWS"]) == ["benefits"]


def test_the_secret_key_is_made_once_and_kept_private(load, tmp_path):
    assert load()["SECRET_KEY"] == load()["SECRET_KEY"]
    assert not any(path.stat().st_mode & 0o077 for path in (tmp_path / "data", tmp_path / "data" / "secret-key"))


def test_the_demo_ignores_a_deployments_address_and_mail_server(load):
    deployed = {"BENEFITS_SITE_URL": "https://benefits.example.com/", "BENEFITS_EMAIL_URL": "smtp+tls://a:b@mail:587"}
    real, demo = load(**deployed), load(**deployed, BENEFITS_DEMO="1", BENEFITS_SERVING="demo")
    assert (real["SITE_URL"], real["HTTPS"], real["EMAIL_USE_TLS"]) == ("https://benefits.example.com", True, True)
    assert "benefits.example.com" in real["ALLOWED_HOSTS"]
    assert (demo["HTTPS"], demo["EMAIL_BACKEND"]) == (False, "django.core.mail.backends.console.EmailBackend")


def test_a_throwaway_database_ignores_database_url(load, tmp_path):
    url = "postgres://benefits@127.0.0.1/benefits"
    assert load(DATABASE_URL=url, BENEFITS_THROWAWAY="1")["DATABASES"]["default"]["NAME"] == ":memory:"
    assert not (tmp_path / "data").exists()
    postgres = load(DATABASE_URL=url)["DATABASES"]["default"]
    assert postgres["OPTIONS"]["pool"]["max_size"] == 20
    assert postgres["DISABLE_SERVER_SIDE_CURSORS"], "PgBouncer needs it."


def test_an_operator_registers_a_flow(load):
    loaded = load(BENEFITS_EXTRA_APPS="leave", BENEFITS_EXTRA_FLOWS="leave=leave.J", BENEFITS_EXTRA_URLS="l=leave.urls")
    assert "leave" in loaded["INSTALLED_APPS"]
    assert (loaded["CHAT_FLOWS"]["leave"], loaded["CHAT_FLOW_URLS"]) == ("leave.J", {"l": "leave.urls"})


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("BENEFITS_DEMO", "perhaps"),
        ("BENEFITS_THREADS", "many"),
        ("BENEFITS_THREADS", "-3"),
        ("BENEFITS_MODEL_DEADLINE_SECONDS", "nan"),
        ("BENEFITS_SITE_URL", "benefits.example.org"),
        ("BENEFITS_SITE_URL", "https://example.org/benefits"),
        ("BENEFITS_SITE_URL", "https://[oops"),
        ("BENEFITS_EMAIL_URL", "pigeon://a:hunter2@loft"),
        ("BENEFITS_EXTRA_FLOWS", "leave"),
        ("BENEFITS_DATA_DIR", os.devnull),
        ("BENEFITS_ENV_FILE", "no-such-file"),
        ("DATABASE_URL", "mysql://a:hunter2@db/benefits"),
        ("DATABASE_URL", "postgres://a:hunter2@db:port/benefits"),
        ("DATABASE_URL", "postgres://a:12/hunter2@db/benefits"),
        ("DATABASE_URL", "postgres://a:hunter2#@db/benefits"),
        ("DATABASE_URL", "postgres://a:hunter2@db/benefits?ssl_mode=require"),
        ("DATABASE_URL", "postgres://a:hunter2@db"),
        ("DATABASE_URL", "sqlite://x.db"),
        ("DATABASE_URL", "sqlite:////no/such/folder/x.db"),
        ("BENEFITS_EMAIL_URL", "smtp+tls://a:12/hunter2@mail"),
        ("BENEFITS_EMAIL_URL", "smtps://a:hunter2@mail:587"),
        ("BENEFITS_EMAIL_URL", "smtp+tls://a:hunter2@mail:465"),
        ("BENEFITS_EMAIL_URL", "smtp://a:hunter2@mail?tls=1"),
        ("BENEFITS_EMAIL_FROM", "Human Resources"),
        ("BENEFITS_TRUSTED_PROXY", "10.0.0.0/8"),
        ("BENEFITS_TRUSTED_PROXY", "proxy.internal"),
        ("BENEFITS_OIDC_TRUSTED_DOMAINS", "*.example.org"),
        ("BENEFITS_OIDC_AUTH_METHOD", "private_key_jwt"),
        ("BENEFITS_TRANSCRIPT_DAYS", "9999999"),
        ("BENEFITS_INTAKE_MODELS", ",,"),
        ("BENEFITS_ENV_FILE", str(ROOT)),
        ("OPENAI_BASE_URL", "a:hunter2@models/v1"),
    ],
)
def test_a_bad_value_is_named_and_not_echoed(load, name, value):
    with pytest.raises(ImproperlyConfigured, match=name) as refusal:
        load(**{name: value})
    assert value not in str(refusal.value)
    assert "hunter2" not in "".join(traceback.format_exception(refusal.value))


@pytest.mark.parametrize(
    "content",
    [
        b"BENEFITS_SECRET_KEY=a#${b}",
        b"\xef\xbb\xbfBENEFITS_SECRET_KEY=a#${b}\r\n",
        b"BENEFITS_SECRET_KEY = a#${b}",
        b"# Ours\n\n  BENEFITS_SECRET_KEY=a#${b}  # made in May",
        b"export BENEFITS_SECRET_KEY='a#${b}'",
        b'BENEFITS_SECRET_KEY="a#${b}"',
    ],
)
def test_a_file_is_read_as_people_write_it(load_file, content):
    assert load_file(content)["SECRET_KEY"] == "a#${b}"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"A=1\n\n\nBENEFITS_SECRET_KEY: hunter2", "line 4"),
        (b'BENEFITS_SECRET_KEY="hunter2', "line 1"),
        (b"BENEFITS_SECRET_KEY=\nhunter2", "line 2"),
        ("BENEFITS_SECRET_KEY=hunter2".encode("utf-16"), "UTF-8"),
    ],
)
def test_a_file_that_cannot_be_read_stops_start_up(load_file, content, cause):
    with pytest.raises(ImproperlyConfigured, match=f"BENEFITS_ENV_FILE.*{cause}") as refusal:
        load_file(content)
    assert "hunter2" not in str(refusal.value)


def test_the_environment_wins_over_the_file_which_libraries_see_too(load_file):
    content = b"BENEFITS_THREADS=8\nOPENAI_API_KEY=key\nPGSSLMODE=require"
    loaded = load_file(content, BENEFITS_THREADS=" 9 ", OPENAI_API_KEY="", BENEFITS_DEMO=" ")
    assert (loaded["SERVER_THREADS"], loaded["OPENAI_API_KEY"], loaded["DEMO"]) == (9, "", False)
    assert loaded["environ"]["PGSSLMODE"] == "require"


@pytest.mark.parametrize(
    ("scheme", "port", "expected"),
    [
        ("smtp", "", (25, False, False)),
        ("smtp+tls", "", (587, True, False)),
        ("smtp+tls", ":25", (25, True, False)),
        ("smtp+ssl", ":2465", (2465, False, True)),
        ("smtps", "", (465, False, True)),
    ],
)
def test_a_mail_scheme_gives_its_port_and_encryption(load, scheme, port, expected):
    loaded = load(BENEFITS_EMAIL_URL=f"{scheme}://hr%40example.com:a%2F+b@mail{port}")
    assert (loaded["EMAIL_PORT"], loaded["EMAIL_USE_TLS"], loaded["EMAIL_USE_SSL"]) == expected
    assert (loaded["EMAIL_HOST_USER"], loaded["EMAIL_HOST_PASSWORD"]) == ("hr@example.com", "a/+b")


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("postgres://a:p@s%2Fs@db:5433/hr", {"USER": "a", "PASSWORD": "p@s/s", "HOST": "db", "PORT": "5433"}),
        ("postgresql://a@one:1,two:2/hr", {"HOST": "one,two", "PORT": "1,2", "NAME": "hr"}),
        ("postgres:///hr?host=/run/postgresql", {"HOST": "/run/postgresql", "NAME": "hr"}),
        ("postgres://db/hr?sslmode=require&connect_timeout=9", {"sslmode": "require", "connect_timeout": "9"}),
        ("sqlite:////benefits%20guide.db", {"NAME": "/benefits guide.db"}),
        ("sqlite:///benefits.db", {"NAME": "benefits.db"}),
    ],
)
def test_a_database_url_is_taken_apart(load, url, expected):
    database = load(DATABASE_URL=url)["DATABASES"]["default"]
    assert {name: (database | database["OPTIONS"])[name] for name in expected} == expected


def test_half_of_single_sign_on_is_refused(load):
    with pytest.raises(ImproperlyConfigured, match="BENEFITS_OIDC_CLIENT_SECRET"):
        load(BENEFITS_OIDC_ISSUER="https://id.example.com", BENEFITS_OIDC_CLIENT_ID="benefits")


def test_the_example_file_works_as_it_is(load):
    assert load(BENEFITS_ENV_FILE=str(ROOT / ".env.example"))["OPENAI_API_KEY"] == ""


def test_every_variable_is_documented():
    read = {*environment.Environment.model_fields, "BENEFITS_ENV_FILE"}
    assert read == set(re.findall(r"`((?:BENEFITS|OPENAI|DATABASE)_[A-Z_]+)`", (ROOT / "docs/settings.md").read_text()))


def test_serve_will_not_face_a_network_without_an_address(db):
    with pytest.raises(CommandError, match="BENEFITS_SITE_URL"):
        call_command("serve", "--host", "127.0.0.2")
