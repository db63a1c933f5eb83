"""What questions cost: the CPU of each, and the model's memory."""

from collections.abc import Iterator

from benefits_site.benchmark.deployment import BenchmarkError, Deployment
from benefits_site.benchmark.measures import Measurement
from benefits_site.benchmark.script import QUESTIONS, WITHOUT_QUESTIONS
from benefits_site.benchmark.visitor import Visitor

ROUNDS = 8


def questions() -> Iterator[Measurement]:
    with Deployment() as deployment:
        deployment.start(people=2)
        enrolling, asking = (Visitor(deployment).open_chat() for _ in range(2))
        enrolling.say_all(WITHOUT_QUESTIONS)
        asking.say_all(WITHOUT_QUESTIONS[:5])
        before = asking.usage()
        asking.say(QUESTIONS[0])
        first = asking.usage()
        if not first["has_model"]:
            raise BenchmarkError("The model that matches questions is missing. Run fetch_answer_model.")
        slowest = 1000 * max(_cpu_seconds(asking, text) for text in QUESTIONS)
        plain = 1000 * _cpu_seconds(asking, "Thanks.")
        added = asking.usage()["megabytes"] - before["megabytes"]

    is_lazy = not before["has_model"]
    yield Measurement("An enrollment with no question", "loads no model", "none" if is_lazy else "loaded", is_lazy)
    loading = first["cpu"] - before["cpu"]
    result = f"{slowest - plain:.0f} ms over a thank-you's {plain:.0f} ({loading:.1f} s for a process's first)"
    yield Measurement("CPU of the slowest kind of question", "adds 30 ms or less", result, slowest - plain <= 30)
    yield Measurement("Memory that the model adds to a process", "200 MB or less", f"{added:.0f} MB", added <= 200)


def _cpu_seconds(visitor: Visitor, text: str) -> float:
    began = visitor.usage()["cpu"]
    visitor.say_all([text] * ROUNDS)
    return float(visitor.usage()["cpu"] - began) / ROUNDS
