"""The demo employer from November 2026 to November 2028, as commit 385cf10 lived it."""

from datetime import date
from decimal import Decimal
from random import Random

from django.contrib.auth.models import Group, User
from enrollment.ledger.books import Books
from policy.rules.terms import Frequency

from enrollment.ledger import corrections, daily, defaults
from enrollment.ledger.decisions import decide_event, decide_evidence
from enrollment.models import EvidenceRequest, LifeEvent, Task
from policy import calendars, history, rollover
from policy.models import Answer, DeductionCode, Employee, Employer, PayDate, Plan, PlanYear, Provider
from policy.rules.elections import CareFacts, HsaFacts, Share
from policy.rules.eligibility import Request
from tests.chat import FAMILY, Chat
from tests.ledger.desk import EPO, HDHP, PPO, Desk, hire
from tests.ledger.random_year import RandomYear
from tests.policy.rules.cases import elect, person

TODAY = date(2028, 11, 8)
SPOUSE = person("Robin Vale", "spouse", "1987-03-12")
PARTNER = person("Pat Núñez", "domestic_partner", "1984-07-01")
CHILD = person("Sam Vale", "child", "2020-04-10")
TURNING_26 = person("Kit Vale", "child", "2001-06-17")
BOTH_DISABILITIES = {"short_term_disability": True, "long_term_disability": True}


def live_through_two_years(random_years):
    hr = User.objects.create_user("hr", first_name="Harper", last_name="Reyes", is_staff=True)
    hr.groups.add(Group.objects.get(name="HR"))
    set_up_2027()
    for number in range(random_years):
        list(RandomYear(Random(number), 100 + number, list(Frequency)[number % 4], hr).play())
    enroll_for_2027(hr)
    change_during_2027(hr)
    set_up_2028()
    enroll_for_2028(hr)
    change_during_2028()
    set_up_and_open_2029()
    make_a_mess_of_2030()


def desk(number, today):
    return Desk(Employee.objects.get(employee_id=f"T-{number}")).on(today)


def new_desk(number, today="2026-11-05", **facts):
    return Desk(hire(number, **facts)).on(today)


def edit(row, **changes):
    """One row at a time, as the admin does it, so that each edit leaves a history row."""
    for name, value in changes.items():
        setattr(row, name, value)
    row._history_user = User.objects.get(username="hr")
    row.save()


def plan(year, code):
    return Plan.objects.get(plan_year__year=year, code=code)


def add_plan(year, benefit, code, name, rates, **terms):
    fields = ("rate_employee_only", "rate_employee_spouse", "rate_employee_children", "rate_family")
    by_tier = dict(zip(fields, map(Decimal, rates), strict=True))
    return PlanYear.objects.get(year=year).plans.create(benefit=benefit, code=code, name=name, **by_tier, **terms)


def decide_life(record, outcome, today, approved_from=None):
    decide_evidence(record.evidence_request, outcome, approved_from=approved_from, today=date.fromisoformat(today))


def correct(at, hr, request, starts_on=None, **choices):
    books = Books.of(at.employee.pk)
    case = corrections.open_case(at.employee, books, request, at.today, late_ok=True, starts_on=starts_on)
    elections = elect(case.held, **choices) if case.held else elect(**choices)
    corrections.submit(books, case, elections, by=hr, reason="The paper form said so")


def close_window(year, today, hr):
    Employer.objects.update(demo_date=today)
    list(defaults.apply(PlanYear.objects.get(year=year), today, entered_by=hr))


def set_up_2027():
    year, cause = PlanYear.objects.get(), history.Cause("Generated")
    calendars.fill(year.pay_calendars.create(frequency="monthly"), calendars.Pattern(Frequency.MONTHLY), cause)
    weekly = calendars.Pattern(Frequency.WEEKLY, date(2027, 1, 8))
    calendars.fill(year.pay_calendars.create(frequency="weekly"), weekly, cause)
    edit(PayDate.objects.get(calendar__frequency="biweekly", date="2027-11-26"), date=date(2027, 11, 24))
    edit(DeductionCode.objects.get(benefit="medical"), code="MED125")
    edit(DeductionCode.objects.get(benefit="arrears"), code="CATCHUP")
    edit(plan(2027, PPO), aliases="the blue plan, big PPO", document_url="https://juniper.example/ppo.pdf")
    edit(Answer.objects.get(topic="deductible"), text="What you pay for care before the plan starts to pay.")
    # Two benefits may use one code.
    add_plan(2027, "vision", "basic", "Basic vision", ("4.35", "8.71", "9.13", "13.99"))
    add_plan(2027, "dental", "mistake", "Entered by mistake", (1, 2, 3, 4)).delete()


def enroll_for_2027(hr):
    Employer.objects.update(demo_date=date(2026, 11, 5))
    decide_life(Chat().submit(*FAMILY), "approved", "2027-02-20", date(2027, 3, 1))
    new_desk(1).submit(people=[PARTNER, CHILD], medical=PPO, dental="premium", vision="basic", healthcare_fsa=1200)
    new_desk(2, pay_frequency="biweekly").submit(
        people=[SPOUSE, TURNING_26], medical=HDHP, hsa=4000, limited_fsa=600, dental="basic", **BOTH_DISABILITIES
    )
    medicare = HsaFacts(bars=["medicare"], medicare_from=date(2027, 7, 1))
    new_desk(3, birth_date=date(1962, 7, 4)).submit(medical=HDHP, hsa=1500, hsa_facts=medicare, life=1)
    denied = new_desk(4, annual_salary=Decimal("61234.56")).submit(medical=EPO, life=3)
    decide_life(denied, "denied", "2027-02-10")
    decide_life(new_desk(5, pay_frequency="monthly").submit(life=3), "withdrawn", "2027-01-20")
    new_desk(6).submit(people=[SPOUSE], medical=PPO, dental="basic", life=2, short_term_disability=True)
    new_desk(7).submit(people=[SPOUSE, CHILD], medical=EPO, vision="standard", dependent_care=4000)
    new_desk(8).submit(medical=HDHP, hsa=2400, dental="basic", life=3)
    new_desk(9).submit(people=[CHILD], medical=PPO, healthcare_fsa=2000, long_term_disability=True)
    new_desk(10).submit(medical=HDHP, hsa=3000, vision="standard", life=2)
    new_desk(11, pay_frequency="weekly").submit(medical=EPO, dental="basic")
    new_desk(12).submit(
        people=[PARTNER.model_copy(update={"tax_dependent": True}), CHILD],
        left_off={"vision": [CHILD.name], "dental": [PARTNER.name, CHILD.name]},
        medical=HDHP,
        dental="premium",
        vision="standard",
        life=2,
        beneficiaries=[
            Share(name=PARTNER.name, relationship="domestic_partner", percent="66.5"),
            Share(name=CHILD.name, relationship="child", percent="33.5"),
        ],
        contingent_beneficiaries=[Share(name="Vale Family Trust", relationship="trust", percent=100)],
        dependent_care=2500,
        care_facts=CareFacts(files_separately=True),
    )
    new_desk(13)
    close_window(2027, date(2026, 11, 23), hr)


def change_during_2027(hr):
    correct(desk(13, "2027-01-22"), hr, Request(event="open_enrollment", plan_year=2027), medical=PPO, life=1)
    # People who enrolled earlier keep the prices at which they enrolled.
    edit(plan(2027, PPO), rate_family=Decimal("455.55"), deductible_single=1600)
    edit(PlanYear.objects.get(), life_rate_per_thousand=Decimal("0.0925"), healthcare_fsa_limit=3400)

    at = desk(6, "2027-03-20")
    at.approve(at.submit("loss_of_coverage", "2027-03-31", medical=EPO, vision="standard"))
    baby = person("Lily Vale", "child", "2027-03-05")
    backdated = at.on("2027-04-02").submit("birth", "2027-03-05", people=[SPOUSE, baby], dependent_care=1800)
    at.on("2027-04-20").approve(backdated)
    assert backdated.statement.interim

    at = desk(7, "2027-05-10")
    at.approve(at.submit("divorce", "2027-05-03", people=[CHILD], life=1))
    at = desk(4, "2027-06-08")
    marriage = at.submit("marriage", "2027-06-05", people=[SPOUSE], medical=HDHP, hsa=1000)
    at.on("2027-06-10").submit("no_event", hsa=1400)
    at.on("2027-06-20").approve(marriage, approved=False)

    desk(8, "2027-04-14").leave("2027-04-13")
    at = desk(8, "2027-08-16")
    at.edit(status="active", termination_date=None, hire_date="2027-08-16")
    at.submit("new_hire", medical=PPO, life=2, healthcare_fsa=500)
    desk(9, "2027-09-20").leave("2027-09-17")
    desk(10, "2027-05-05").edit(pay_frequency="biweekly", annual_salary=91500)
    desk(10, "2027-08-03").submit("no_event", hsa=3600)
    desk(11, "2027-10-06").edit(weekly_hours=20)
    daily.run(desk(1, "2027-10-15").today)
    edit(Task.objects.filter(kind="cobra", done_on=None).first(), done_on=date(2027, 10, 15))


def set_up_2028():
    year = rollover.copy_into_next_year(PlanYear.objects.get(), date(2027, 11, 1), date(2027, 11, 20)).plan_year
    edit(year, life_max_multiple=5, life_guaranteed_multiple=1, life_rate_per_thousand=Decimal("0.1137"))
    edit(year, dependent_care_limit=7000, hsa_limit_single=4400, new_hire_days=45, keeps_disabled_children=True)
    edit(plan(2028, HDHP), rate_employee_only=Decimal("77.77"), rate_family=265, hsa_deposit_family=1600)
    edit(plan(2028, EPO), rate_employee_spouse=225)
    edit(plan(2028, "std"), rate_employee_only=Decimal("16.25"))
    terms = {"out_of_pocket_single": 3000, "out_of_pocket_family": 6000}
    add_plan(2028, "medical", "HMO_LOCAL", "Local HMO", (0, 120, 110, 200), **terms)
    Provider.objects.get(name="Dr. Maya Chen").plans.add(plan(2028, "HMO_LOCAL"))
    calendar = year.pay_calendars.get(frequency="semimonthly")
    calendar.dates.all().delete()
    calendars.fill(calendar, calendars.Pattern(Frequency.SEMIMONTHLY, month_days=(5, 20)), history.Cause("Generated"))


def enroll_for_2028(hr):
    desk(1, "2027-11-04").submit(people=[PARTNER, CHILD], medical=PPO, dental="premium", life=4, healthcare_fsa=900)
    asked = desk(2, "2027-11-09").submit(people=[SPOUSE], medical=HDHP, hsa=5000, life=5, **BOTH_DISABILITIES)
    desk(5, "2027-11-12").submit(medical="HMO_LOCAL", life=1, short_term_disability=True)
    close_window(2028, date(2027, 11, 22), hr)
    at = desk(7, "2027-12-12")
    at.approve(at.submit("birth", "2027-12-06", people=[CHILD, person("Noa Vale", "child", "2027-12-06")]))
    # Approved after the year's last pay date, so its arrears are settled in the next.
    at = desk(13, "2027-12-28")
    late = at.submit("adoption", "2027-12-01", people=[CHILD])
    at.on("2028-01-10").approve(late)
    decide_life(asked, "approved", "2028-02-01", date(2028, 2, 15))


def change_during_2028():
    edit(plan(2028, EPO), retired=True)
    edit(plan(2028, "std"), retired=True)
    add_plan(2028, "short_term_disability", "std2", "Short-term disability plus", (19,) * 4, summary="70% of pay")
    # One employee keeps five times salary, which nobody may choose any longer.
    edit(PlanYear.objects.get(year=2028), life_max_multiple=4)
    edit(DeductionCode.objects.get(benefit="life"), code="SUPLIFE")
    desk(12, "2028-06-01").submit("no_event", hsa=2000)
    desk(5, "2028-10-30").submit("marriage", "2028-10-21", people=[SPOUSE], dental="basic", life=3)
    desk(3, "2028-11-01").edit(termination_date="2028-12-08")


def set_up_and_open_2029():
    year = rollover.copy_into_next_year(PlanYear.objects.first(), date(2028, 11, 1), date(2028, 11, 20)).plan_year
    year.pay_calendars.get(frequency="weekly").delete()
    desk(13, "2028-11-02").submit(people=[CHILD], medical=PPO, life=1)
    edit(year, life_max_multiple=0, default_election="waive", child_age_limit=27)
    plan(2029, "ltd").delete()
    desk(12, TODAY).submit(medical=HDHP, hsa=1000, short_term_disability=True)


def make_a_mess_of_2030():
    """Values that only the later release bounds, life that nobody ever had, and a whole year added and deleted."""
    year = rollover.copy_into_next_year(PlanYear.objects.first(), date(2029, 11, 1), date(2029, 11, 20)).plan_year
    year.pay_calendars.exclude(frequency="monthly").delete()
    year.pay_calendars.create(frequency="weekly")
    edit(year, new_hire_days=9999, care_cost_high=999_999_999)
    edit(plan(2030, PPO), name="Standard\tPPO", aliases="x" * 120, document_url="HTTPS://juniper.example/PPO.pdf")
    mistake = rollover.copy_into_next_year(year, date(2030, 11, 1), date(2030, 11, 20)).plan_year
    edit(mistake, life_max_multiple=2)
    mistake.delete()


def decide_what_waits():
    for record in LifeEvent.objects.waiting().order_by("pk"):
        decide_event(record, approved=True, today=TODAY)
    for item in EvidenceRequest.objects.filter(decision=None, record__plan_year__year=2028):
        decide_evidence(item, "approved", approved_from=date(2028, 12, 10), today=TODAY)
