"""The parts of the benchmark that measure long jobs: whom they hold up, and whether they survive being killed."""

import os
import random
import signal
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from threading import Event

from django.core.management import call_command

from benefits_site.benchmark import company, database
from benefits_site.benchmark.deployment import DEFAULT_PROCESSES, Deployment
from benefits_site.benchmark.measures import Measurement, verdict
from benefits_site.benchmark.season import AFTERWARD, CLOSES, OPENS, Season
from benefits_site.benchmark.visitor import Visitor

HR_PAGES = ("", "enrollment/progress/", "policy/employee/", "enrollment/email/?show=all", "policy/job/")
#: A second copy is excused only if the first was accepted this close to a kill.
EXCUSED_SECONDS = 1


def jobs(people: int = 5000) -> Iterator[Measurement]:
    with Deployment() as deployment, ThreadPoolExecutor(1) as pool:
        season = Season(deployment, people, chats=1, **DEFAULT_PROCESSES)
        visitor, pages, turns = Visitor(deployment).open_chat(), cycle(HR_PAGES), list[tuple[float, str]]()

        def chat(name: str, is_over: Event) -> None:
            while not is_over.wait(0.2):
                turns.append((visitor.say("What is a deductible?").seconds, name))

        def browse() -> None:
            season.ask(f"/admin/{(page := next(pages))}", page)
            time.sleep(0.5)

        def during(name: str, start: Callable[[], object]) -> None:
            is_over = Event()
            chatting = pool.submit(chat, name, is_over)
            try:
                start()
                season.finish(browse)
            finally:
                is_over.set()
            chatting.result()

        shown: list[str] = []
        # The first question loads what answers it.
        for _ in range(2):
            visitor.say("What is a deductible?")
        during("an import", season.import_census)
        season.open_next_year()
        during("an import of raises", lambda: season.import_census(raise_by=1000))
        during("reminders", season.remind)
        season.move_to(AFTERWARD)
        during("the default's preview", lambda: shown.append(season.preview_default()))
        season.ask("the finished preview", shown[0])
        during("the default", season.apply_default)
        during("the daily run", lambda: deployment.run(call_command, "run_daily"))
        during("a purge", lambda: deployment.run(database.purge_all_but, visitor.key))
        problems = _lost_or_repeated(season, [], imports=2)

    name, slowest = max(season.requests, key=lambda each: each[1])
    result = f"{slowest:.2f} s, for {name}, of {len(season.requests):,}"
    yield Measurement(f"The slowest admin request at {people:,} people, on SQLite", "2 s or less", result, slowest <= 2)
    slowest, name = max(turns)
    result = f"{slowest:.2f} s, during {name}, of {len(turns):,}"
    yield Measurement("The slowest chat turn while a job runs", "1 s or less", result, slowest <= 1)
    yield verdict("Those jobs' work and mail", "each done once", problems)


def default(people: int = 5000) -> Iterator[Measurement]:
    with Deployment() as deployment:
        company.write_census(deployment.folder / "census.csv", people)
        deployment.run(call_command, "load_demo")
        deployment.run(call_command, "import_census", "census.csv", "--apply")
        deployment.run(company.enroll)
        deployment.run(company.add_next_year, str(OPENS), str(CLOSES))
        deployment.run(database.set_date, str(AFTERWARD))
        seconds = deployment.run(call_command, "apply_default", "2028").cpu_seconds
    allowed = 15 * people / 5000
    measure = f"CPU of the default for {people:,} people, with their receipts written"
    yield Measurement(measure, f"{allowed:g} s or less", f"{seconds:.1f} s", seconds <= allowed)


def kills(postgres: str, count: int = 50) -> Iterator[Measurement]:
    chance, killed_at = random.Random(0), list[float]()
    with Deployment(postgres) as deployment:
        # Enough people that each job outlasts its share of the kills.
        season = Season(deployment, max(500, 80 * count))
        [server] = deployment.servers

        def kill_during_the_job(until: int) -> None:
            while len(killed_at) < until:
                before = season.progress()
                season.wait_until(lambda: season.progress() != before or not season.is_busy())  # noqa: B023
                time.sleep(chance.uniform(0, 0.15))
                if not season.is_busy():
                    break
                killed_at.append(time.monotonic())
                if len(killed_at) % 2 and (workers := server.descendants(generation=2)):
                    os.kill(chance.choice(workers), signal.SIGKILL)
                    season.wait_until(lambda: not set(workers) & set(server.descendants()))
                else:
                    server.restart()
            season.finish()

        season.import_census()
        kill_during_the_job(count // 3)
        season.open_next_year()
        season.remind()
        kill_during_the_job(2 * count // 3)
        season.move_to(AFTERWARD)
        season.apply_default()
        kill_during_the_job(count)
        problems = _lost_or_repeated(season, killed_at, imports=1)
    if len(killed_at) < count:
        problems.append(f"the work ended after {len(killed_at)} kills")
    copies = season.mail.copies
    twice = sum(len(times) - 1 for times in copies.values())
    result = f"{len(copies):,} messages, {twice} of them twice as a kill fell just after acceptance"
    measure = f"{count} kills of the server or the worker in three jobs, on {'PostgreSQL' if postgres else 'SQLite'}"
    yield Measurement(measure, "no mail lost, no work repeated", "; ".join(problems) or result, not problems)


def _lost_or_repeated(season: Season, killed_at: list[float], *, imports: int) -> list[str]:
    # A message that was in a killed sender's hands waits until that sender is taken for dead.
    season.wait_until(lambda: not any(season.progress()[:3]))
    audit, copies = season.deployment.run(database.audit_jobs).result, season.mail.copies
    got = Counter(address for address, _ in copies)
    repeats = (sent for times in copies.values() for sent in times[:-1])
    faults = {
        "failed jobs": audit["failed"],
        "people were not imported": season.size - len(audit["people"]),
        "people were saved too often or too seldom": sum(each["saves"] != imports for each in audit["people"]),
        "people do not have one default": sum(each["defaults"] != each["is_owed"] for each in audit["people"]),
        "people lack their mail": sum(got[x["email"]] != 1 + x["is_owed"] for x in audit["people"] if x["email"]),
        "messages went twice with no kill to blame": sum(
            all(abs(sent - kill) > EXCUSED_SECONDS for kill in killed_at) for sent in repeats
        ),
    }
    return [f"{count:,} {fault}" for fault, count in faults.items() if count]
