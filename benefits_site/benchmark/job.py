"""Calls one function in this process, and reports its result and its cost. `Deployment.run` starts it."""

import json
import resource
import sys
import time
from pathlib import Path

import django
from django.utils.module_loading import import_string


def peak_megabytes() -> float:
    if sys.platform != "linux":
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    # On Linux, `ru_maxrss` starts at the peak of the process that started this one.
    return int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def main(report: str, name: str, arguments: str) -> None:
    """The time leaves out starting Django, which is the same at any size. The memory is the whole process's."""
    django.setup()
    function, began = import_string(name), time.process_time()
    result = function(*json.loads(arguments))
    Path(report).write_text(json.dumps([result, time.process_time() - began, peak_megabytes()]))


if __name__ == "__main__":
    main(*sys.argv[1:])
