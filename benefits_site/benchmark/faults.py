"""Races, crashes and outages. Each returns what went wrong, so an empty list is a pass."""

import random
import threading
import time
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from benefits_site.benchmark.deployment import Deployment
from benefits_site.benchmark.script import ENROLLMENT, RECEIPT
from benefits_site.benchmark.visitor import LOST_CONNECTION, Visitor, at_once
from benefits_site.health import OUTAGE

RECOVERY_TRIES = 10


def discrepancies(audit: Any, visitors: Iterable[Visitor]) -> list[str]:
    """Compare the rows with what each visitor was told had been saved."""
    problems = []
    for visitor in visitors:
        chat, turns, is_done = audit["chats"][visitor.key], len(visitor.said), visitor.said == ENROLLMENT
        checks = {
            "a message is lost or doubled": chat["said"] == [[n, text] for n, text in enumerate(visitor.said, 1)],
            "a turn has no reply": set(chat["answered"]) == set(range(turns + 1)),
            "the version is not the number of turns": chat["version"] == turns,
            "a record is missing, doubled or has no coverage": list(map(bool, chat["records"])) == [True] * is_done,
            "the enrollment ended differently": not is_done or visitor.was_told(RECEIPT),
        }
        problems += [problem for problem, holds in checks.items() if not holds]
    return [f"{problem} in {count} chats" for problem, count in Counter(problems).items()]


def simultaneous_submits(deployment: Deployment, count: int) -> list[str]:
    """One employee submits from many tabs. Half of them are the browser repeating one request."""
    visitor = Visitor(deployment).open_chat()
    visitor.say_all(ENROLLMENT[:-1])
    answers = at_once(lambda tab: visitor.send(ENROLLMENT[-1], f"tab-{tab % 2 and tab}"), range(count))
    visitor.said.append(ENROLLMENT[-1])
    visitor.reply = next((answer.text for answer in answers if answer.status == 200), "")
    errors = [f"status {answer.status}" for answer in answers if answer.status not in (200, 409)]
    return errors + discrepancies(deployment.audit(), [visitor])


def outage(deployment: Deployment) -> list[str]:
    visitor, middle = Visitor(deployment).open_chat(), len(ENROLLMENT) // 2
    visitor.say_all(ENROLLMENT[:middle])
    with deployment.outage():
        refused = visitor.send(ENROLLMENT[middle])
    # The employee presses "Try again", which may find a pool still reconnecting.
    for _ in range(RECOVERY_TRIES):
        if all(visitor.send(ENROLLMENT[middle]).status == 200 for _ in deployment.servers):
            break
    visitor.say_all(ENROLLMENT[middle:])
    unclear = [] if (refused.status, refused.text) == (503, OUTAGE) else [f"status {refused.status} in the outage"]
    return unclear + discrepancies(deployment.audit(), [visitor])


def dropped_connections(deployment: Deployment, chats: int) -> list[str]:
    """The database restarts between requests, after a busy spell has filled the pool. Nobody should notice."""
    visitors = at_once(Visitor.open_chat, [Visitor(deployment) for _ in range(chats)])
    at_once(lambda visitor: visitor.say(ENROLLMENT[0]), visitors)
    with deployment.outage():
        pass
    statuses = Counter(visitor.send(ENROLLMENT[1]).status for visitor in visitors)
    return [f"status {status} in {count} chats" for status, count in statuses.items() if status != 200]


class Crashes:
    """Employees enroll without a pause, and send again whatever got no answer, while the server is killed."""

    CHATS = 4
    MOST_TURNS_BETWEEN = 12

    def __init__(self, deployment: Deployment) -> None:
        self.deployment, self.visitors = deployment, list[Visitor]()
        self.acknowledged = threading.Semaphore(0)
        self.is_up, self.is_over = threading.Event(), threading.Event()
        self.kills = 0
        #: The kills that cut off a request.
        self.mid_turn: set[int] = set()

    def run(self, kills: int) -> list[str]:
        self.is_up.set()
        with ThreadPoolExecutor(self.CHATS) as pool:
            chats = [pool.submit(self._keep_enrolling) for _ in range(self.CHATS)]
            try:
                chance = random.Random(0)
                while len(self.mid_turn) < kills and not any(chat.done() for chat in chats):
                    self._crash(chance)
            finally:
                self.is_over.set()
                self.is_up.set()
        errors = [str(error) for chat in chats if (error := chat.exception())]
        return errors + discrepancies(self.deployment.audit(), [each for each in self.visitors if each.key])

    def _crash(self, chance: random.Random) -> None:
        for _ in range(chance.randint(1, self.MOST_TURNS_BETWEEN)):
            self.acknowledged.acquire(timeout=10)
        time.sleep(chance.uniform(0, 0.01))
        self.is_up.clear()
        self.kills += 1
        for server in self.deployment.servers:
            server.kill()
        for server in self.deployment.servers:
            server.launch()
        for server in self.deployment.servers:
            server.wait_until_up()
        self.acknowledged = threading.Semaphore(0)
        self.is_up.set()

    def _keep_enrolling(self) -> None:
        while not self.is_over.is_set():
            self.visitors.append(visitor := Visitor(self.deployment))
            while visitor.said != ENROLLMENT:
                self.is_up.wait()
                try:
                    visitor.say(ENROLLMENT[len(visitor.said)]) if visitor.key else visitor.open_chat()
                    self.acknowledged.release()
                except LOST_CONNECTION as error:
                    if self.is_over.is_set():
                        raise
                    visitor.hang_up()
                    if visitor.key and not self.is_up.is_set() and not isinstance(error, ConnectionRefusedError):
                        self.mid_turn.add(self.kills)
