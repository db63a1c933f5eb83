"""What an operator's environment makes of the settings."""

import os
import re
import runpy
import subprocess
import sys

import pytest
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command

from benefits_site import environment

ROOT = settings.PACKAGE_DIR.parent


@pytest.fixture
def load(tmp_path, monkeypatch):
    def load(**variables):
        usual = {"BENEFITS_DATA_DIR": str(tmp_path / "data"), "BENEFITS_ENV_FILE": os.devnull}
        monkeypatch.setattr(type(environment.env), "ENVIRON", usual | variables)
        return runpy.run_path(str(ROOT / "benefits_site" / "settings.py"))

    return load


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
    assert load(DATABASE_URL=url)["DATABASES"]["default"]["OPTIONS"]["pool"]["max_size"] == 20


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
    ],
)
def test_a_bad_value_is_named_and_not_echoed(load, name, value):
    with pytest.raises(ImproperlyConfigured, match=name) as refusal:
        load(**{name: value})
    assert value not in str(refusal.value)


def test_half_of_single_sign_on_is_refused(load):
    with pytest.raises(ImproperlyConfigured, match="BENEFITS_OIDC_CLIENT_SECRET"):
        load(BENEFITS_OIDC_ISSUER="https://id.example.com", BENEFITS_OIDC_CLIENT_ID="benefits")


def test_the_example_file_works_as_it_is(load):
    assert load(BENEFITS_ENV_FILE=str(ROOT / ".env.example"))["OPENAI_API_KEY"] == ""


def test_every_variable_is_documented():
    source = "".join((ROOT / "benefits_site" / name).read_text() for name in ("settings.py", "environment.py"))
    read = set(re.findall(r'\("((?:BENEFITS|OPENAI|DATABASE)_[A-Z_]+)"', source))
    assert read == set(re.findall(r"`((?:BENEFITS|OPENAI|DATABASE)_[A-Z_]+)`", (ROOT / "docs/settings.md").read_text()))


def test_serve_will_not_face_a_network_without_an_address(db):
    with pytest.raises(CommandError, match="BENEFITS_SITE_URL"):
        call_command("serve", "--host", "127.0.0.2")
