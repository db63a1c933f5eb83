"""The docs tell users to copy the example flow and to write scenarios, so the last release's must run unchanged."""

import io
import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
RELEASE = "385cf10"
SCENARIO_FOLDERS = ("tests/scenarios", "enrollment/replay/scenarios")
VISIT = """
import json, django
django.setup()
from django.contrib.auth.models import User
from django.core.management import call_command
from django.test import Client
from examples.support_case import journey, models

call_command("load_demo", verbosity=0)
call_command("makemigrations", "support_case", check=True, verbosity=0)
client = Client(SERVER_NAME="localhost")
pages = {"opened": client.get("/support/", follow=True)}
session = journey.ChatSession.objects.get()
for version, text in enumerate(["Order NW-100412, ZIP 97214.", "Return the base layers. They arrived damaged."]):
    form = {"text": text, "seen_version": version, "request_key": f"turn{version}"}
    pages["answered"] = client.post(f"/chat/{session.key}/turn/", form, follow=True)
root = User.objects.create_superuser("root")
client.force_login(root, "django.contrib.auth.backends.ModelBackend")
signed_in = client.session
signed_in["otp_device_id"] = root.totpdevice_set.create().persistent_id
signed_in.save()
pages["admin"] = client.get("/admin/support_case/refund/")
found = {name: page.content.decode() for name, page in pages.items()}
print(json.dumps(found | {"source": journey.__file__, "refund": models.Refund.objects.get().pk}))
"""


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    """A folder with that release's example and scenarios, and none of its product."""
    command = ["git", "archive", "--format=zip", RELEASE, "examples", *SCENARIO_FOLDERS]
    archive = shutil.which("git") and subprocess.run(command, cwd=ROOT, capture_output=True, check=False).stdout
    if not archive:
        pytest.skip(f"Commit {RELEASE} is not in this clone.")
    folder = tmp_path_factory.mktemp("release")
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    return folder


def python(folder, *arguments):
    """The working folder comes first on the path, so its `examples` hides today's."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("BENEFITS_", "OPENAI_", "DJANGO_"))}
    environment = inherited | {
        "PYTHONPATH": str(ROOT),
        "DJANGO_SETTINGS_MODULE": "benefits_site.settings",
        "BENEFITS_ENV_FILE": os.devnull,
        "BENEFITS_THROWAWAY": "1",
    }
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=False)


def test_its_scenarios_replay_clean(release):
    files = [path for folder in SCENARIO_FOLDERS for path in sorted((release / folder).glob("*.json"))]

    done = python(release, "-m", "benefits_site", "replay_scenario", "--json", *files)

    reports = [json.loads(line) for line in done.stdout.splitlines()]
    turns = [(report["name"], turn["say"], turn["failures"]) for report in reports for turn in report["turns"]]
    assert [turn for turn in turns if turn[2]] == []
    assert done.returncode == 0, done.stderr
    assert len(files) == 4


def test_its_example_serves_a_case_from_the_page_to_the_admin(release):
    done = python(release, "-c", VISIT)

    assert done.returncode == 0, done.stderr
    found = json.loads(done.stdout)
    assert Path(found["source"]).is_relative_to(release)
    assert "Rain jacket" not in found["opened"]
    assert "Rain jacket" in found["answered"]
    assert found["refund"] in found["answered"]
    assert found["refund"] in found["admin"]
