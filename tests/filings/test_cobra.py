import pytest
from django.core.management import CommandError

from enrollment.dashboard.links import admin_url
from enrollment.models import Dependent
from tests.exports.files import output, read
from tests.ledger.desk import Desk
from tests.policy.rules.cases import person

SAM, KIT = person("Sam Vale", "spouse", "1987-03-12"), person("Kit Vale", "child", "2001-08-09")
COLUMNS = (
    "employee_id,name,relationship,birth_date,address_1,address_2,city,state,zip,event,event_date,last_covered_day,"
    "benefit,plan_code,tier,monthly_premium"
)
KIT_AGES_OUT = ("Kit Vale", "aged_out", "2027-08-09", "2027-08-31")


@pytest.fixture
def family(employer, hire):
    employer("software")
    desk = Desk(hire())
    desk.edit(address_1="1 Elm St", city="Salem", zip="97301")
    desk.submit(medical="PPO", people=[SAM, KIT], life=10000, healthcare_fsa=600)
    return desk


def file(first="2027-01-01", last="2027-12-31"):
    return output("export_cobra", f"--from={first}", f"--to={last}")


def losses(*dates):
    return [(row["name"], row["event"], row["event_date"], row["last_covered_day"]) for row in read(file(*dates))]


def test_a_termination_names_each_person_with_their_address_and_the_whole_premium(family, hr_client):
    Dependent.objects.filter(first_name="Kit").update(address_1="=2 Dorm Rd", city="Eugene", state="OR", zip="97403")
    family.on("2027-03-12").leave("2027-03-10")

    lost = "termination,2027-03-10,2027-03-31,medical,PPO,family,2728.00"
    assert file().splitlines() == [
        COLUMNS,
        f"T-1,Robin Vale,employee,1985-03-02,1 Elm St,,Salem,OR,97301,{lost}",
        f"T-1,Sam Vale,spouse,1987-03-12,1 Elm St,,Salem,OR,97301,{lost}",
        f"T-1,Kit Vale,child,2001-08-09,'=2 Dorm Rd,,Eugene,OR,97403,{lost}",
    ]
    assert file("2027-03-31", "2027-03-31") == file("0001-01-01", "9999-12-31") == file()
    assert losses("2027-01-01", "2027-03-30") == losses("2027-04-01") == []
    page = admin_url("enrollment_filings_cobra", first="2027-03-01", last="2027-03-31")
    assert hr_client.get(f"{page}&download").getvalue().decode() == file()
    assert "Employment ended" in hr_client.get(page).text


def test_a_death_names_only_the_survivors_at_the_price_before_it(family):
    family.on("2027-04-02").edit(status="terminated", termination_date="2027-03-10", deceased=True)
    assert losses() == [(name, "death", "2027-03-10", "2027-03-31") for name in ("Sam Vale", "Kit Vale")]
    assert {row["monthly_premium"] for row in read(file("2027-03-31"))} == {"2728.00"}


def test_fewer_hours(family):
    family.on("2027-05-04").edit(weekly_hours=20)
    assert {each[1:] for each in losses()} == {("reduction_of_hours", "2027-05-04", "2027-05-31")}


def test_a_divorce_counts_once_it_is_approved(family, hr_client):
    record = family.on("2027-06-12").submit("divorce", "2027-06-10", people=[KIT])
    assert losses() == [KIT_AGES_OUT]
    assert "1 life event that ends" in hr_client.get(admin_url("enrollment_filings_changelist")).text
    family.approve(record)
    assert losses() == [("Sam Vale", "divorce", "2027-06-10", "2027-06-30"), KIT_AGES_OUT]


@pytest.mark.parametrize(
    ("event", "change"),
    [("gained_coverage", {"covers": {"medical": (KIT.id,)}}), ("death_of_dependent", {"people": [KIT]})],
)
def test_a_choice_or_a_dependents_death_is_no_event(family, event, change):
    family.approve(family.on("2027-06-12").submit(event, "2027-06-10", **change))
    assert losses() == [KIT_AGES_OUT]


@pytest.mark.parametrize(("back", "rows"), [("2027-04-01", 0), ("2027-04-10", 3), ("2027-07-01", 3)])
def test_a_rehire_takes_back_the_event_only_if_no_day_was_lost(family, back, rows):
    family.on("2027-03-20").leave("2027-03-19")
    family.on(back).edit(status="active", termination_date=None, hire_date=back)
    assert len(losses("2027-03-01", "2027-03-31")) == rows


@pytest.mark.parametrize(
    ("dates", "message"),
    [(("2027-05-01", "2027-04-01"), "is before the first"), (("2020-01-01", "2020-12-31"), "No plan year has a day")],
)
def test_mistaken_dates_get_no_file(demo, hr_client, dates, message):
    with pytest.raises(CommandError, match=message):
        file(*dates)
    assert message in hr_client.get(admin_url("enrollment_filings_cobra", first=dates[0], last=dates[1])).text
