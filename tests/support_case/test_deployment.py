"""The example stays out of the product."""

import json
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
SURVEY = """
import json, sys, django
django.setup()
from django.conf import settings
from django.contrib import admin
from django.db.migrations.loader import MigrationLoader
from django.urls import is_valid_path

print(json.dumps({
    "page": bool(is_valid_path("/support/")),
    "flow": "support" in settings.CHAT_FLOWS,
    "tables": "support_case" in MigrationLoader(None).migrated_apps,
    "admin": any(model._meta.app_label == "support_case" for model in admin.site._registry),
    "code": "examples" in sys.modules,
}))
"""


def survey(folder, **variables):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("BENEFITS_", "OPENAI_", "DJANGO_"))}
    environment = inherited | {
        "DJANGO_SETTINGS_MODULE": "benefits_site.settings",
        "BENEFITS_DATA_DIR": str(folder),
        "BENEFITS_ENV_FILE": os.devnull,
        **variables,
    }
    done = subprocess.run([sys.executable, "-c", SURVEY], cwd=ROOT, env=environment, capture_output=True, check=False)
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)


def test_a_real_deployment_has_none_of_what_the_demo_has(tmp_path):
    demo = survey(tmp_path / "demo", BENEFITS_DEMO="1")
    assert demo == dict.fromkeys(demo, True)
    assert survey(tmp_path / "real") == dict.fromkeys(demo, False)
