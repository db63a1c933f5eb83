"""The `benefits-guide` console script, which is also `manage.py`."""

import argparse
import hashlib
import os
import sys
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def _demo_folder(arguments: list[str]) -> str:
    """Each version of each plan file has a demo of its own, so that one never shows another's plans."""
    parser = argparse.ArgumentParser(add_help=False)
    parser.add_argument("--plans", type=Path, nargs="?")
    path = parser.parse_known_args(arguments)[0].plans
    if path is None or not path.is_file():
        return ""
    with path.open("rb") as file:
        return f"demo-{hashlib.file_digest(file, 'sha256').hexdigest()[:12]}"


def main() -> None:
    # Whatever a command writes, such as a dump or mail kept in files, is for its owner alone.
    os.umask(0o077)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "benefits_site.settings")
    # Settings load before any command runs, so what a command needs of them is decided here.
    command = sys.argv[1] if len(sys.argv) > 1 else ""
    if command == "demo":
        os.environ["BENEFITS_DEMO"] = "1"
        os.environ["BENEFITS_DEMO_FOLDER"] = _demo_folder(sys.argv[2:])
    if command in {"demo", "serve", "runserver"}:
        os.environ["BENEFITS_SERVING"] = command
    if command in {"benchmark", "benchmark_scale", "fetch_answer_model"} or (
        command == "replay_scenario" and "--keep" not in sys.argv
    ):
        os.environ["BENEFITS_THROWAWAY"] = "1"
    try:
        __import__(os.environ["DJANGO_SETTINGS_MODULE"])
    except ImproperlyConfigured as error:
        sys.exit(f"Benefits Guide cannot start. {error}")
    execute_from_command_line(sys.argv)
