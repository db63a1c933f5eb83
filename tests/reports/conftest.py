import csv
import io

import pytest
from django.contrib.auth.models import Group, User
from django.test import Client

from enrollment.dashboard.links import admin_url
from tests.ledger.desk import Desk, hire
from tests.policy.rules.cases import ESTATE, SPOUSE, person

KIT = person("Kit Vale", "child", "2001-03-09")


def url_of(slug, **query):
    return admin_url(f"enrollment_report_{slug}", **query)


def downloaded(client, slug, **query):
    response = client.get(url_of(slug, download="", **query))
    assert response["Content-Type"].startswith("text/csv")
    return list(csv.DictReader(io.StringIO(response.getvalue().decode("utf-8-sig"))))


def add_broker():
    user, _ = User.objects.get_or_create(username="broker-test", is_staff=True, password="!")
    user.groups.add(Group.objects.get(name="Broker"))
    return user


@pytest.fixture
def broker(db):
    client = Client()
    client.force_login(add_broker())
    return client


@pytest.fixture
def staff(employer):
    """At the software company, on February 10. T-1's child turns 26 in March, T-2 waives, and T-3 has just left."""
    employer("software")
    desks = [Desk(hire(number, annual_salary=87500, state="OR")) for number in (1, 2, 3)]
    given = {"basic_life": 2, "long_term_disability": True}
    desks[0].submit(medical="PPO", dental="PLUS", people=(SPOUSE, KIT), beneficiaries=(), **given)
    desks[1].submit(beneficiaries=ESTATE, **given)
    desks[2].submit(medical="HDHP", hsa=2400, beneficiaries=(), **given)
    desks[2].on("01-20").leave("01-20")
    for desk in desks:
        desk.on("02-10")
    return desks
