import pytest

from enrollment.models import Dependent
from policy import catalog
from policy.models import Carrier, Employee, Employer, Plan
from tests.ledger.desk import HDHP, Desk
from tests.policy.rules.cases import person

HOME = {"address_1": "12 Elm St", "city": "Salem", "state": "OR", "zip": "97301"}
MORGAN, SAM = person("Morgan Rivera", "spouse", "1987-03-12"), person("Sam Rivera", "child", "2018-04-10")


def add_carrier(**settings):
    """It has every plan."""
    Employer.objects.update(tax_id="12-3456789")
    usual = {"name": "National Health", "code": "NATIONAL", "tax_id": "000000002", "group_number": "G100"}
    carrier = Carrier.objects.update_or_create(code="NATIONAL", defaults=usual | settings)[0]
    Plan.objects.update(carrier=carrier)
    catalog.mark_edited()
    return carrier


@pytest.fixture
def family(alex):
    """Alex has Morgan and Sam on medical from January 1, and it is January 4."""
    add_carrier()
    Employee.objects.filter(pk=alex.pk).update(sex="M", **HOME)
    alex.refresh_from_db()
    desk = Desk(alex)
    desk.submit(people=[MORGAN, SAM], medical=HDHP, hsa=1200, life=1)
    Dependent.objects.update(sex="F")
    return desk.on("2027-01-04")
