from datetime import date

import pytest
from django.core.management import call_command

from tests.moving_in.files import CENSUS


@pytest.fixture
def harbor(employer):
    """Iris and Tomas, with nothing elected, on June 25."""
    employer("software", today=date(2027, 6, 25))
    call_command("import_census", CENSUS, "--apply")
