"""Enroll the demo employee through a real model under llama.cpp, on loopback. See docs/language-model.md.

Usage: .venv/bin/python -m scripts.try_small_model MODEL.gguf [LLAMA_SERVER_OPTION ...]

The same messages go to the built-in interpreter, whose figures and elections are taken as the truth.
"""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any
from urllib.request import urlopen

import django
from django.core.management import call_command
from django.db import transaction

#: Each message, and whether it decides something. A "Did you mean...?" is agreed to only if it does.
JOURNEY = [
    ("open enrollment, just me, the PPO, and 500 in the FSA", True),
    ("How much is premium dental?", False),
    ("my brother says to skip vision", False),
    ("Basic dental, no vision, 2x life, no disability, and 100% to my sister Ana Rivera", True),
    ("no dependent care", True),
    ("I'll submit after lunch", False),
    ("Please submit it", True),
]
FIGURE = re.compile(r"\$\d+(?:[,.]\d+)*|\d+(?:\.\d+)?%")
START_SECONDS = 180


@contextmanager
def llama_server(model: str, options: list[str]) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    defaults = ["--ctx-size", "8192", "--parallel", "1", "--predict", "120", "--seed", "1", "-lv", "1"]
    address = ["--host", "127.0.0.1", "--port", str(port)]
    server = subprocess.Popen(["llama-server", "--model", model, *defaults, *options, *address])
    try:
        deadline = time.monotonic() + START_SECONDS
        while not is_ready(url):
            if server.poll() is not None or time.monotonic() > deadline:
                sys.exit(f"llama-server did not start with {model}.")
            time.sleep(1)
        yield f"{url}/v1"
    finally:
        server.kill()
        server.wait()


def is_ready(url: str) -> bool:
    with suppress(OSError), urlopen(f"{url}/health", timeout=5):
        return True
    return False


def enroll(interpreter: str) -> Iterator[tuple[str, dict[str, Any], bool]]:
    """For each message: the replies, the state after them, and whether the enrollment is submitted."""
    from enrollment import turns
    from enrollment.journeys import journey
    from policy.models import Employee

    benefits = journey("benefits")
    today = benefits.demo_date
    session = turns.start("benefits", Employee.objects.get(employee_id="E-1042"), today=today).session
    for text, decides in JOURNEY:
        results = [turns.take(session, text, today=today, rate_limited=False, interpreter=interpreter)]
        if decides and results[0].flow.position.proposal:
            results.append(turns.take(session, "Yes.", today=today, rate_limited=False, interpreter=interpreter))
        flow = results[-1].flow
        yield "\n\n> Yes.\n".join(each.reply for each in results), benefits.state_view(flow), flow.has_ended


def check() -> list[str]:
    from enrollment.models import ModelCall

    with transaction.atomic():
        truth = list(enroll("builtin"))
        transaction.set_rollback(True)
    known = set(FIGURE.findall(" ".join([*(reply for reply, _, _ in truth), *(text for text, _ in JOURNEY)])))
    faults, is_submitted = [], False
    for (text, _), (_, expected, _), turn in zip(JOURNEY, truth, enroll("model"), strict=True):
        reply, state, is_submitted = turn
        print(f"> {text}\n{reply}\n", flush=True)
        faults += [f"{text!r} showed {figure}" for figure in set(FIGURE.findall(reply)) - known]
        faults += [f"{text!r} left {key} as {state[key]}" for key in state if state[key] != expected[key]]
    calls = list(ModelCall.objects.order_by("pk"))
    print("Model calls:", ", ".join(f"{each.step} {each.outcome}" for each in calls))
    if not any(each.output_tokens for each in calls):
        faults.append("the model never answered, so nothing was shown about it")
    return faults if is_submitted else [*faults, "the enrollment was not submitted"]


def main() -> int:
    if len(sys.argv) < 2 or not shutil.which("llama-server"):
        sys.exit(f"{__doc__}\nllama-server must be on PATH.")
    with tempfile.TemporaryDirectory() as folder, llama_server(sys.argv[1], sys.argv[2:]) as url:
        os.environ.setdefault("BENEFITS_MODEL_DEADLINE_SECONDS", "300")
        os.environ.update(
            DJANGO_SETTINGS_MODULE="benefits_site.settings",
            DATABASE_URL=f"sqlite:///{folder}/demo.sqlite3",
            BENEFITS_DEMO="1",
            OPENAI_API_KEY="unused",
            OPENAI_BASE_URL=url,
            BENEFITS_INTAKE_MODELS="local",
            BENEFITS_ELECTIONS_MODELS="local",
        )
        django.setup()
        call_command("load_demo", verbosity=0)
        faults = check()
    print("\n".join(faults) or "No false figure was shown, nothing unasked was saved, and it was submitted.")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
