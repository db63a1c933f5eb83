import json
from io import StringIO
from typing import NamedTuple

import pytest
from django.core.management import CommandError, call_command


class Run(NamedTuple):
    status: int
    out: str
    error: str

    @property
    def reports(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def turns(self):
        return self.reports[0]["turns"]


@pytest.fixture
def replay(db, tmp_path):
    """Run the command. A dict, a list or bytes is written to a file first."""

    def run(*arguments):
        out, given = StringIO(), []
        for number, argument in enumerate(arguments):
            if isinstance(argument, dict | list | bytes):
                content, argument = argument, tmp_path / f"case{number}.json"
                argument.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
            given.append(str(argument))
        try:
            call_command("replay_scenario", *given, stdout=out)
        except CommandError as error:
            return Run(error.returncode, out.getvalue(), str(error))
        return Run(0, out.getvalue(), "")

    return run
