"""HR's long jobs, started through the admin of a real server: two imports, reminders and a default."""

import re
import time
from collections.abc import Callable
from datetime import date
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile

from benefits_site.benchmark import company, database
from benefits_site.benchmark.deployment import BenchmarkError, Deployment
from benefits_site.benchmark.mail_sink import mail_sink
from benefits_site.benchmark.visitor import Response, Visitor

OPENS, CLOSES, AFTERWARD = date(2027, 11, 1), date(2027, 11, 20), date(2027, 11, 21)
STUCK_SECONDS = 300
PROGRESS = (
    "SELECT (SELECT count(*) FROM policy_job WHERE finished_at IS NULL),"
    " (SELECT count(*) FROM enrollment_email WHERE status = 'waiting'),"
    " (SELECT count(*) FROM enrollment_email WHERE status = 'sending'),"
    " (SELECT sum(done) FROM policy_job)"
)


class Season:
    """A company of `size` people, who enrolled for 2027 and then ignore the 2028 window."""

    def __init__(self, deployment: Deployment, size: int, chats: int = 0, **variables: str) -> None:
        self.deployment, self.size = deployment, size
        self.mail = deployment.enter_context(mail_sink())
        #: Every request that HR has made, by name.
        self.requests: list[tuple[str, float]] = []
        mail = {"BENEFITS_EMAIL_URL": self.mail.url, "BENEFITS_EMAILS_PER_MINUTE": "100000"}
        deployment.start(people=chats, processes=1, **mail, **variables)
        deployment.cookies.append(deployment.run(database.sign_in_hr).result)
        self.hr = Visitor(deployment)

    def ask(self, name: str, path: str, data: dict[str, object] | None = None) -> Response:
        """If the worker answers it, this waits as a browser would."""
        answer = self._request(name, f"/admin/{path}", data)
        if "job=" in (url := answer.headers.get("Location", "")):
            while (answer := self._request(name, f"{url}&save")).headers.get("Refresh"):
                time.sleep(0.25)
            if answer.headers.get("Location", "").startswith("/admin/policy/job/") and self.has_failed():
                raise BenchmarkError(f"{name} failed:\n{self.deployment.servers[0].log.read_text()}")
        return answer

    def _request(self, name: str, path: str, data: dict[str, object] | None = None) -> Response:
        answer = self.hr.request(path, data)
        if answer.status not in (200, 302):
            raise BenchmarkError(f"{name} got status {answer.status}.")
        self.requests.append((name, answer.seconds))
        return answer

    def import_census(self, raise_by: int = 0) -> None:
        company.write_census(path := self.deployment.folder / "census.csv", self.size, raise_by)
        self.import_file(path, "policy/employee/import/")

    def import_file(self, path: Path, page: str, **data: object) -> None:
        preview = self.upload(f"the preview of {path.name}", page, path.read_bytes(), **data)
        if not (found := re.search(r'name="apply" value="(\w+)"', preview.text)):
            raise BenchmarkError(f"{path.name} could not be imported.")
        self.upload(f"the import of {path.name}", page, path.read_bytes(), apply=found[1], **data)

    def upload(self, name: str, page: str, content: bytes, **data: object) -> Response:
        return self.ask(name, page, {"file": SimpleUploadedFile("upload.csv", content), **data})

    def has_failed(self) -> bool:
        return bool(self.deployment.query("SELECT count(*) FROM policy_job WHERE failed")[0])

    def open_next_year(self) -> None:
        self.deployment.run(company.enroll)
        self.year_pk = self.deployment.run(company.add_next_year, str(OPENS), str(CLOSES)).result
        self.move_to(OPENS)

    def move_to(self, day: date) -> None:
        self.hr.request("/demo/date/", {"date": day})

    def remind(self) -> None:
        self.ask("reminders", "enrollment/progress/reminders/?year=2028", {})

    def preview_default(self) -> str:
        """Returns the page that will show it."""
        page = f"enrollment/coverageline/defaults/{self.year_pk}/"
        return self.ask("the default's preview", page).headers.get("Location", page).removeprefix("/admin/")

    def apply_default(self) -> None:
        self.ask("the default", f"enrollment/coverageline/defaults/{self.year_pk}/", {"default": "keep"})

    def progress(self) -> tuple[int, ...]:
        """Unfinished jobs, mail that waits, mail in hand, and items done."""
        return tuple(each or 0 for each in self.deployment.query(PROGRESS))

    def is_busy(self) -> bool:
        return any(self.progress()[:2])

    def wait_until(self, is_ready: Callable[[], bool], meanwhile: Callable[[], object] = lambda: None) -> None:
        seen, moved_at = self.progress(), time.monotonic()
        while not is_ready():
            meanwhile()
            time.sleep(0.05)
            if (now := self.progress()) != seen:
                seen, moved_at = now, time.monotonic()
            elif time.monotonic() - moved_at > STUCK_SECONDS:
                raise BenchmarkError(f"The work is stuck at {seen}:\n{self.deployment.servers[0].log.read_text()}")

    def finish(self, meanwhile: Callable[[], object] = lambda: None) -> None:
        self.wait_until(lambda: not self.is_busy(), meanwhile)
