"""The `benefits-guide` console script, which is also `manage.py`."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "benefits_site.settings")
    # Settings load before any command runs, so what a command needs of them is decided here.
    command = sys.argv[1] if len(sys.argv) > 1 else ""
    if command == "demo":
        os.environ["BENEFITS_DEMO"] = "1"
    if command in {"demo", "serve", "runserver"}:
        os.environ["BENEFITS_SERVING"] = command
    if command in {"benchmark", "benchmark_scale"} or (command == "replay_scenario" and "--keep" not in sys.argv):
        os.environ["BENEFITS_THROWAWAY"] = "1"
    try:
        __import__(os.environ["DJANGO_SETTINGS_MODULE"])
    except ImproperlyConfigured as error:
        sys.exit(f"Benefits Guide cannot start. {error}")
    execute_from_command_line(sys.argv)
