"""Each job runs as a process of its own, so that its peak memory is its own."""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from django.conf import settings

from enrollment.scale import company
from enrollment.scale.pages import Cost

JOBS = {
    "import_census": "import_census census.csv --apply",
    "import_census, again": "import_census census.csv --apply",
    "export_payroll, January 15": "export_payroll --pay-date 2027-01-15",
    "export_payroll, December 31": "export_payroll --pay-date 2027-12-31",
    "export_roster": "export_roster --as-of 2027-01-01",
}


class JobFailed(Exception):
    pass


@dataclass(frozen=True)
class Usage:
    cpu_seconds: float
    megabytes: float


@dataclass
class Run:
    """One size of company, in a data folder of its own."""

    size: int
    folder: Path
    jobs: dict[str, Usage] = field(default_factory=dict)
    rows: dict[str, int] = field(default_factory=dict)
    pages: dict[str, Cost] = field(default_factory=dict)

    def measure(self, announce: Callable[[str], None]) -> None:
        company.write_census(self.folder / "census.csv", self.size)
        self._manage("migrate")
        self._manage("load_demo")
        for name, command in JOBS.items():
            if command.startswith("export") and not self.rows:
                announce("Enrolling people")
                self._call("company", "enroll")
            announce(name)
            self._call("jobs", "measure", command, "usage")
            self.jobs[name] = Usage(*json.loads((self.folder / "usage").read_text()))
            if command.startswith("export"):
                with self._output.open("rb") as file:
                    self.rows[name] = sum(1 for _ in file) - 1
        announce("Admin pages")
        self._call("pages", "print_as_json")
        self.pages = {name: Cost(*cost) for name, cost in json.loads(self._output.read_text()).items()}

    @property
    def _output(self) -> Path:
        return self.folder / "output"

    def _call(self, module: str, function: str, *arguments: str) -> None:
        code = f"from enrollment.scale import {module}; {module}.{function}(*{arguments!r})"
        self._manage("shell", "--no-imports", "--command", code)

    def _manage(self, *arguments: str) -> None:
        # Nothing that names the real database, mail server or model reaches the job.
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("BENEFITS_", "DATABASE_", "OPENAI_"))}
        environment = inherited | {
            "BENEFITS_DATA_DIR": str(self.folder),
            "BENEFITS_DEMO": "1",
            "BENEFITS_ENV_FILE": os.devnull,
            "DJANGO_SETTINGS_MODULE": "benefits_site.settings",
            "PYTHONPATH": str(settings.PACKAGE_DIR.parent),
        }
        command = [sys.executable, "-m", "django", *arguments]
        with self._output.open("wb") as stdout:
            job = subprocess.run(command, cwd=self.folder, env=environment, stdout=stdout, stderr=subprocess.PIPE)
        if job.returncode:
            raise JobFailed(f"`{arguments[-1]}` failed:\n{job.stderr.decode(errors='replace')[-2000:]}")
