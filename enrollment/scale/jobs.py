"""Runs inside a job's own process."""

import json
import resource
import sys
import time
from pathlib import Path

from django.core.management import call_command

# macOS counts peak memory in bytes, and Linux in kilobytes.
MEGABYTE = 1024**2 if sys.platform == "darwin" else 1024


def measure(command: str, report: str) -> None:
    """The time leaves out starting Django, which is the same at any size. The memory is the whole process's."""
    began = time.process_time()
    call_command(*command.split())
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / MEGABYTE
    Path(report).write_text(json.dumps([time.process_time() - began, peak]))
