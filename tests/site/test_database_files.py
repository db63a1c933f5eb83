import os
import stat
import subprocess
import sys

import pytest
from django.db import ConnectionHandler

from benefits_site import services
from benefits_site.environment import Environment


@pytest.mark.parametrize("is_already_there", [False, True])
def test_only_the_owner_can_read_a_sqlite_database_in_an_open_folder(tmp_path, django_db_blocker, is_already_there):
    tmp_path.chmod(0o755)
    path = tmp_path / "benefits.sqlite3"
    if is_already_there:
        path.touch()
        path.chmod(0o644)
    connection = ConnectionHandler({"default": services.sqlite(path, Environment())})["default"]

    with django_db_blocker.unblock(), connection.cursor() as cursor:
        cursor.execute("CREATE TABLE salary (amount)")
        modes = {each.name.removeprefix(path.name): stat.S_IMODE(each.stat().st_mode) for each in tmp_path.iterdir()}
    connection.close()

    assert modes == {"": 0o600, "-wal": 0o600, "-shm": 0o600}


def test_a_file_that_a_command_makes_is_its_owners_only(tmp_path):
    variables = os.environ | {"DJANGO_SETTINGS_MODULE": "benefits_site.settings", "BENEFITS_THROWAWAY": "1"}
    command = [sys.executable, "-m", "benefits_site", "dumpdata", "messages", f"--output={tmp_path}/backup.json"]
    subprocess.run(command, env=variables, umask=0o022, check=True)
    assert stat.S_IMODE((tmp_path / "backup.json").stat().st_mode) == 0o600
