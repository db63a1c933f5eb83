import json
from collections import Counter
from contextlib import suppress
from decimal import Decimal
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from enrollment.dashboard.links import admin_url
from enrollment.exports import accounts, premiums
from enrollment.models import Record
from enrollment.payroll import statements
from policy import catalog as catalogs
from policy.admin import jobs
from policy.demo import demo_data, people
from policy.jobs import running
from policy.models import Employee, Employer, Job, PlanYear
from policy.plan_file import writing
from policy.rules.codes import DefaultElection
from policy.rules.dates import DAY, add_months
from policy.rules.refusals import Refused
from policy.setup import calendars
from tests.employers import NAMES
from tests.exports.files import output
from tests.ledger.desk import EPO, HDHP, PPO, Desk, hire
from tests.ledger.random_year import RandomYear

PAGE = admin_url("enrollment_rehearsal_changelist")


def draft_of(year, *, dearer=Decimal("1.1"), without=(), replaces=None, **settings):
    """The year on file, a year on, with dearer rates."""

    def raised(figure):
        return tuple(map(raised, figure)) if isinstance(figure, tuple) else figure and round(figure * dearer, 2)

    def renewed(plan):
        rates = (
            x.but(**{name: raised(getattr(x, name)) for name in ("employee", "employer", "total")}) for x in plan.rates
        )
        return plan.but(rates=tuple(rates), replaces=(replaces or {}).get(plan.code, ()))

    plans = writing.on_file(year)
    old = plans.year
    dates = {name: getattr(old, name) + 365 * DAY for name in ("enrollment_opens", "enrollment_closes")}
    draft = plans.but(
        year=old.but(starts_on=add_months(old.starts_on, 12), **dates, **settings),
        schedules=tuple(calendars.a_year_on(each, old.starts_on) for each in plans.schedules),
        benefits=tuple(
            x.but(plans=tuple(renewed(p) for p in x.plans if p.code not in without)) for x in plans.benefits
        ),
        providers=(),
    )
    return writing.as_toml(draft)


@pytest.mark.parametrize("name", NAMES)
def test_the_totals_are_what_payroll_gives_once_the_file_is_applied(employer, hr_user, tmp_path, name):
    year, chance = employer(name), Random(name)
    for number in range(7):
        with suppress(Refused):
            member = RandomYear(year, chance, number, chance.choice(year.schedules).frequency, hr_user)
    demo_data.hire(people.invented(year, year.starts_on, 2))
    member.on(year.enrollment_closes + 366 * DAY).edit(termination_date=year.ends_on + 100 * DAY)
    gone = [each.code for each in year.by_code["medical"].plans[1:2]]
    (path := tmp_path / "draft.toml").write_text(draft_of(year.year, without=gone))

    renewal = json.loads(output("import_plans", path, "--json"))["renewal"]

    assert (PlanYear.objects.count(), Job.objects.count()) == (1, 0)
    assert renewal["members"] >= 5
    output("import_plans", path, "--apply")
    output("apply_default", str(year.year + 1))
    catalog = catalogs.current()
    new, deducted, cash = catalog.years[year.year + 1], Counter(), Counter()
    pay_dates = {day for days in new.pay_dates.values() for day in days}
    members = Employee.objects.filter(records__plan_year__year=new.year)
    for each in (x for employee in members for x in statements.every_deduction(employee, catalog)):
        if each.pay_date in pay_dates and each.benefit:
            (cash if each.is_cash else deducted)[each.benefit] += each.amount
    total = renewal["totals"][-1]["draft"]
    assert Decimal(total["employees"]) == deducted.total() > 0

    billed = [row for month in range(12) for row in premiums.rows(add_months(new.starts_on, month))]
    deposits = sum(x for _, _, own in accounts.with_deposits() for day, x in own.items() if day in pay_dates)
    surcharges = sum(deducted[each.code] for each in new.adjustments)
    toward = {code for each in new.adjustments for code in each.toward}
    allowances = sum(row.employee for row in billed if row.benefit in toward) - sum(deducted[code] for code in toward)
    expected = sum(row.employer for row in billed) + deposits - cash.total() - surcharges + allowances
    # An allowance is rounded by the paycheck, and a bill by the month.
    assert abs(Decimal(total["employer"]) - expected) <= (2 if toward else 0)


@pytest.fixture
def members(demo):
    for number, choices in enumerate([{"medical": PPO, "healthcare_fsa": 600}, {"medical": EPO}, {"medical": HDHP}]):
        Desk(hire(number, weekly_hours=40 - 5 * number)).submit(**choices)
    Employer.objects.update(demo_date="2027-09-01")


def upload(client, text):
    return client.post(PAGE, {"file": SimpleUploadedFile("draft.toml", text.encode())}, follow=True)


def test_the_page_and_the_command_show_the_same_and_save_nothing(members, hr_client, tmp_path):
    version, text = catalogs.current().version, draft_of(2027, without=[EPO], minimum_hours=Decimal(32))
    (tmp_path / "draft.toml").write_text(text)

    page, printed = upload(hr_client, text), output("import_plans", tmp_path / "draft.toml")

    [hardest] = page.context["people"]
    assert (hardest.name, hardest.now, hardest.then) == ("Test N0 (T-0)", 80, 88)
    assert [(bar.label, bar.count) for bar in page.context["bars"] if bar.count] == [
        ("Pay less", 2),
        ("$5.01 to $10 more", 1),
    ]
    assert "Total: employees $4,440.00 to $2,112.00; employer unknown to unknown" in printed
    stranded = hr_client.get(page.request["PATH_INFO"], {"show": "stranded"}).text
    for words in ("$4,440.00", "$2,112.00", "is not open to them in 2028", "Is not eligible for benefits in 2028"):
        assert words in printed
        assert words in stranded
    assert (catalogs.current().version, Record.objects.count()) == (version, 3)


def test_members_follow_a_plan_that_replaces_theirs_even_if_the_default_waives(members, hr_client):
    page = upload(
        hr_client,
        draft_of(2027, dearer=1, without=[EPO], replaces={PPO: (EPO,)}, default_election=DefaultElection.WAIVE),
    )
    [moved] = page.context["people"]
    assert (moved.change, moved.losses, page.context["stranded"]) == (35, (), 0)
    assert "Your default keeps nothing" in page.text


def test_someone_whom_the_draft_cannot_price_is_named_and_in_no_total(members, hr_client):
    Employee.objects.filter(employee_id="T-0").update(pay_frequency="biweekly")
    start, _, rest = draft_of(2027).partition('frequency = "biweekly"')
    page = upload(hr_client, f'{start}frequency = "weekly"{rest}')
    assert (page.context["members"], page.context["unpriced"]) == (2, 1)
    assert "no pay calendar" in hr_client.get(page.request["PATH_INFO"], {"show": "unpriced"}).text


def test_a_large_company_sees_its_progress(members, hr_client, monkeypatch):
    monkeypatch.setattr(jobs, "MOST_IN_THE_REQUEST", 0)
    page = upload(hr_client, draft_of(2027))
    assert (page["Refresh"], "<progress" in page.text) == ("2", True)
    running.run_here(Job.objects.get())
    assert "3 members" in hr_client.get(page.request["PATH_INFO"]).text


def test_a_file_that_cannot_be_rehearsed_says_why(members, hr_client):
    assert "too late to rehearse" in upload(hr_client, output("export_plans", "--year=2027")).text
    assert "to correct" in upload(hr_client, "rates = [").text
    assert not Job.objects.exists()
