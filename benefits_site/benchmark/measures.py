"""Each function runs one part of the benchmark, and yields its rows of the table."""

import random
import secrets
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from itertools import chain
from statistics import mean, median, quantiles

from benefits_site.benchmark import company, faults
from benefits_site.benchmark.deployment import DEFAULT_PROCESSES, BenchmarkError, Deployment
from benefits_site.benchmark.model import DELAY_SECONDS, slow_model
from benefits_site.benchmark.script import (
    BIRTH,
    BIRTH_REPORTED_ON,
    ENROLLMENT,
    RECEIPT,
    REVIEW,
    WITHOUT_QUESTIONS,
    undecided,
)
from benefits_site.benchmark.visitor import LOST_CONNECTION, Response, Visitor, at_once

WARM_UP, CONVERSATIONS, PAIRS = 3, 30, 10
MANY_BENEFITS = 30
SHORT, LONG = 22, 220
#: The mean time that someone takes to read a reply and answer it.
PAUSE_SECONDS = 30


@dataclass(frozen=True)
class Measurement:
    measure: str
    target: str
    result: str
    met: bool


def cost() -> Iterator[Measurement]:
    with Deployment() as deployment:
        deployment.start(people=WARM_UP + 2 * CONVERSATIONS + 1)
        for _ in range(WARM_UP):
            _cpu_seconds(deployment)
        turns, submits, inserts = zip(*(_cpu_seconds(deployment) for _ in range(CONVERSATIONS)), strict=True)
        before = deployment.stored_bytes()
        for _ in range(CONVERSATIONS):
            Visitor(deployment).open_chat().say_all(ENROLLMENT)
        stored = (deployment.stored_bytes() - before) / CONVERSATIONS / 1000
        enrolling, mid_year = _statements(deployment)
    with Deployment() as deployment:
        deployment.start(people=2)
        deployment.run(company.offer_more_benefits, MANY_BENEFITS)
        # As above, the server has by then read what it keeps between turns.
        Visitor(deployment).open_chat().say_all(ENROLLMENT)
        with_many = _statements(deployment)
    turn, submitting, insert = (1000 * mean(each) for each in (turns, submits, inserts))
    result = f"{turn / insert:.2f}× ({turn:.2f} ms against {insert:.2f} ms; {submitting:.0f} ms to submit)"
    yield Measurement("CPU of an ordinary turn, against a signed-in insert", "4× or less", result, turn / insert <= 4)
    *ordinary, submit = enrolling
    result = f"{min(ordinary)} to {max(ordinary)} ({submit} to submit)"
    yield Measurement("SQL statements in an ordinary turn", "12 or fewer", result, max(ordinary) <= 12)
    *changing, review = mid_year
    result = f"{min(changing)} to {max(changing)} ({review} for the review, which reads the pay runs)"
    yield Measurement("The same, mid-year, for someone who has a record", "12 or fewer", result, max(changing) <= 12)
    result = f"{max(with_many[0][:-1])} at most, {max(with_many[1])} in mid-year, {with_many[0][-1]} to submit"
    is_flat = all(many <= few for many, few in zip(chain(*with_many), enrolling + mid_year, strict=True))
    yield Measurement(f"The same with {MANY_BENEFITS} benefits in place of 10", "no more in any turn", result, is_flat)
    yield Measurement(
        "Stored for a 22-turn enrollment, with its record", "60 KB or less", f"{stored:.1f} KB", stored <= 60
    )


def _statements(deployment: Deployment) -> tuple[list[int], list[int]]:
    """How many each turn takes, in an enrollment and then in a mid-year change."""
    visitor = Visitor(deployment).open_chat()
    enrolling = visitor.say_all(ENROLLMENT, metered=True)
    _expect(visitor, RECEIPT)
    first, second = ([len(each.meter["statements"]) for each in turns] for turns in (enrolling, _have_a_baby(visitor)))
    return first, second


def _have_a_baby(enrolled: Visitor) -> list[Response]:
    enrolled.request("/demo/date/", {"date": BIRTH_REPORTED_ON})
    enrolled.request(f"/chat/{enrolled.key}/restart/", {})
    enrolled.said.clear()
    answers = enrolled.open_chat().say_all(BIRTH, metered=True)
    _expect(enrolled, ["Mia Rivera", "HSA Advantage HDHP"])
    return answers


def _cpu_seconds(deployment: Deployment) -> tuple[float, float, float]:
    """The server's CPU seconds for each ordinary turn of an enrollment, for its submit, and for each insert."""
    *ordinary, submit = WITHOUT_QUESTIONS
    visitor = Visitor(deployment).open_chat()
    began = visitor.usage()["cpu"]
    visitor.say_all(ordinary)
    reviewed = visitor.usage()["cpu"]
    visitor.say(submit)
    submitted = visitor.usage()["cpu"]
    _expect(visitor, RECEIPT)
    for text in ENROLLMENT:
        if visitor.request("/one-insert/", {"text": text, "request_key": secrets.token_hex(8)}).status != 200:
            raise BenchmarkError("The yardstick view failed.")
    inserts = visitor.usage()["cpu"] - submitted
    return (reviewed - began) / len(ordinary), submitted - reviewed, inserts / len(ENROLLMENT)


def _expect(visitor: Visitor, words: list[str]) -> None:
    """A conversation that lost its way would be cheap for the wrong reason."""
    if not visitor.was_told(words):
        raise BenchmarkError(f"The reply at turn {len(visitor.said)} lacks one of {words}.")


def growth() -> Iterator[Measurement]:
    script, sizes = undecided(LONG), []
    with Deployment() as deployment:
        deployment.start(people=2 * PAIRS)
        old = [Visitor(deployment).open_chat() for _ in range(PAIRS)]
        for until in (SHORT - 1, (SHORT + LONG) // 2 - 1, LONG - 1):
            for visitor in old:
                visitor.say_all(script[len(visitor.said) : until])
            sizes.append(deployment.stored_bytes())
        young = [Visitor(deployment).open_chat() for _ in range(PAIRS)]
        for visitor in young:
            visitor.say_all(script[: SHORT - 1])
        alternated = [visitor for pair in zip(young, old, strict=True) for visitor in pair]
        meters = [visitor.say(script[len(visitor.said)], metered=True).meter for visitor in alternated]
    for visitor in alternated:
        _expect(visitor, REVIEW)
    ratio = median(meter["cpu"] for meter in meters[1::2]) / median(meter["cpu"] for meter in meters[::2])
    same = all(meter["statements"] == meters[0]["statements"] for meter in meters)
    result = f"{ratio:.2f}×, {'the same' if same else 'different'} queries"
    yield Measurement("Turn 220 against turn 22", "1.2× or less, the same queries", result, ratio <= 1.2 and same)
    early, late = ((sizes[n + 1] - sizes[n]) / PAIRS / ((LONG - SHORT) / 2) / 1000 for n in (0, 1))
    result = f"{early:.2f} KB, then {late:.2f} KB"
    yield Measurement("Stored for a turn: 22 to 120, then 121 to 219", "linear", result, late <= 1.1 * early)


@dataclass(frozen=True)
class Crowd:
    seconds: list[float]
    problems: list[str]
    megabytes: float

    @property
    def p95(self) -> float:
        return quantiles(self.seconds, n=20)[-1]

    def waiting(self, measure: str) -> Measurement:
        ratio = self.p95 / DELAY_SECONDS
        figures = f"{ratio:.2f}× (p95 {self.p95:.2f} s, median {median(self.seconds):.2f} s)"
        is_met = ratio <= 1.25 and not self.problems
        return Measurement(measure, "p95 within 1.25×", "; ".join([figures, *self.problems]), is_met)

    def measurement(self, measure: str) -> Measurement:
        result = "; ".join(self.problems) or f"{len(self.seconds):,} turns, all stored once; p95 {self.p95:.2f} s"
        return Measurement(measure, "no error, no lost or doubled turn", result, not self.problems)


def _crowd(
    chats: int, *, with_model: bool, postgres: str = "", processes: int = 0, arrival: float = 0, pause: float = 0
) -> Crowd:
    """First messages arrive evenly over `arrival` seconds. Each later one follows its reply by about `pause`.

    With `processes`, that many servers have one web process each. Without, there is one with its default settings.
    """
    seconds: list[float] = []
    errors: list[str] = []

    def enroll(visitor: Visitor) -> None:
        place = visitors.index(visitor)
        chance = random.Random(place)
        time.sleep(arrival * place / chats)
        try:
            for text in ENROLLMENT:
                if pause:
                    # A browser would open another connection if the server had closed an idle one.
                    visitor.hang_up()
                    time.sleep(pause * chance.uniform(0.25, 1.75))
                seconds.append(visitor.say(text).seconds)
        except (BenchmarkError, *LOST_CONNECTION) as error:
            errors.append(str(error))
        visitor.hang_up()

    with Deployment(postgres) as deployment:
        model = deployment.enter_context(slow_model()) if with_model else {}
        deployment.start(people=chats, processes=processes or 1, **model, **({} if processes else DEFAULT_PROCESSES))
        visitors = at_once(Visitor.open_chat, [Visitor(deployment) for _ in range(chats)])
        with ThreadPoolExecutor(1) as pool:
            enrolling, memory = pool.submit(at_once, enroll, visitors), 0.0
            while wait([enrolling], timeout=5).not_done or not memory:
                memory = max(memory, deployment.servers[0].megabytes())
            enrolling.result()
        # Its memory would be small for the wrong reason.
        if not processes and not all(visitor.usage()["has_model"] for visitor in visitors[:100]):
            raise BenchmarkError("A process has not loaded the model that matches questions. Run fetch_answer_model.")
        audit = deployment.audit()
    problems = [f"{len(errors)} chats failed ({errors[0]})"] if errors else []
    # A turn that fell back on the built-in interpreter would be quick for the wrong reason.
    if with_model and (set(audit["model_calls"]) != {"used"} or median(seconds) < DELAY_SECONDS):
        problems.append(f"the model's replies were not all used: {audit['model_calls']}")
    return Crowd(seconds, problems + faults.discrepancies(audit, visitors), memory)


def latency(chats: int = 100) -> Iterator[Measurement]:
    crowd = _crowd(chats, with_model=True, arrival=DELAY_SECONDS)
    yield crowd.waiting(f"{chats} chats under the default settings, with a model that takes 2 s")
    yield _memory(crowd.megabytes)


def crowd(postgres: str, chats: int = 1000) -> Iterator[Measurement]:
    """A smaller crowd pauses less, so that it asks for as many turns a second."""
    pause = PAUSE_SECONDS * chats / 1000
    people = _crowd(chats, with_model=True, postgres=postgres, arrival=pause, pause=pause)
    yield people.waiting(f"{chats:,} chats on PostgreSQL that pause about {pause:g} s")
    yield _memory(people.megabytes)


def _memory(size: float) -> Measurement:
    return Measurement("Peak memory of the whole of `serve` then", "under 800 MB", f"{size:.0f} MB", size < 800)


def writers(postgres: str) -> Iterator[Measurement]:
    if postgres:
        crowd = _crowd(200, with_model=True, postgres=postgres, processes=2)
        yield crowd.measurement("200 chats on PostgreSQL over two processes, with the model")
    else:
        yield _crowd(50, with_model=False, processes=2).measurement("50 writers on SQLite over two processes")
        yield _crowd(200, with_model=False, processes=1).measurement("200 writers on SQLite in one process")


def resilience(postgres: str) -> Iterator[Measurement]:
    database = "PostgreSQL" if postgres else "SQLite"
    with Deployment(postgres) as deployment:
        deployment.start(people=2, processes=2, BENEFITS_DATABASE_WAIT_SECONDS="3")
        yield verdict(
            f"20 simultaneous submits on {database}", "one record", faults.simultaneous_submits(deployment, 20)
        )
        yield verdict(f"An outage of {database}", "a clear error, then the chat resumes", faults.outage(deployment))
    if postgres:
        with Deployment(postgres) as deployment:
            deployment.start(people=40)
            problems = faults.dropped_connections(deployment, 40)
            yield verdict("PostgreSQL drops a full pool's connections", "no request fails", problems)
    with Deployment(postgres) as deployment:
        deployment.start(people=200)
        problems = faults.Crashes(deployment).run(50)
        yield verdict(f"50 kills in mid-turn on {database}", "no turn lost or half-written", problems)


def verdict(measure: str, target: str, problems: list[str]) -> Measurement:
    return Measurement(measure, target, "; ".join(problems) or target, not problems)
