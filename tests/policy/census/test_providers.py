from datetime import date

import pytest

from policy import catalog, rollover
from policy.directory.census.providers import ProviderImporter
from policy.models import PlanYear, Provider
from tests.policy.census.files import fault, run

pytestmark = pytest.mark.usefixtures("demo")


def apply(text, **choices):
    report = run(text.encode(), importer=ProviderImporter, apply=True, **choices)
    assert report.errors == []
    return report


def networks(name, year=2027):
    """As the chat sees them."""
    [provider] = [each for each in catalog.current().providers if each.name == name]
    return {code for plan_year, code in provider.plans if plan_year == year}


@pytest.mark.parametrize(
    "text",
    [
        "Provider Name,Specialty,Plans\nAna Silva,Pediatrics,Standard PPO; epo_value",
        "Name,Specialty,Value EPO,HDHP_HSA,Standard PPO\nAna Silva,Pediatrics,Yes,No,X",
        "First Name,Last Name,Specialty,Plan\nAna,Silva,Pediatrics,Standard PPO\nAna,Silva,,Value EPO",
    ],
)
def test_three_layouts_give_the_same_networks_and_repeat_safely(text):
    catalog.current()
    apply(text)
    assert networks("Ana Silva") == {"EPO_VALUE", "PPO_STANDARD"}
    assert len(apply(text).unchanged) == 1
    assert Provider.history.filter(name="Ana Silva", specialty="Pediatrics").get().plans.count() == 2


def test_a_list_replaces_that_years_networks_and_nobody_elses():
    rollover.copy_into_next_year(PlanYear.objects.get(), date(2027, 11, 1), date(2027, 11, 20))
    report = apply("Name,Plans\ndr. maya chen,Value EPO")
    assert networks("Dr. Maya Chen") == {"EPO_VALUE"}
    assert networks("Dr. Maya Chen", 2028) == {"HDHP_HSA", "PPO_STANDARD"}
    assert (len(report.absent), networks("Dr. Vikram Patel")) == (12, {"PPO_STANDARD"})
    assert Provider.objects.get(name="Dr. Maya Chen").specialty == "Family medicine"


def test_one_carriers_file_only_adds():
    apply("Name\nDr. Vikram Patel", defaults={"plans": "Value EPO"})
    assert networks("Dr. Vikram Patel") == {"EPO_VALUE", "PPO_STANDARD"}


@pytest.mark.parametrize(
    ("text", "row", "message"),
    [
        ("Name,Specialty\nAna Silva,Allergy", 1, "“Plans”"),
        ("Name,Plans\nAna Silva,Standard PPO; Gold", 2, "includes “Gold”, which is not a medical plan in 2027"),
        ("Name,Plans,Year\nAna Silva,Standard PPO,2031", 2, "not a plan year"),
        ("Name,Standard PPO\nAna Silva,maybe", 2, "not Yes or No"),
        ("Name,Specialty,Plans\nAna Silva,Allergy,all\nAna Silva,Urology,all", 3, "namesake"),
    ],
)
def test_faults_name_their_row_and_import_nothing(text, row, message):
    problem = fault(text.encode(), importer=ProviderImporter, apply=True)
    assert problem.row == row
    assert message in problem.message
    assert Provider.objects.count() == 13
