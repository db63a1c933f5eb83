"""One employee's year, made up at random. Many of the requests break a rule, and the rules must turn those down."""

from contextlib import suppress
from datetime import date, timedelta
from decimal import Decimal

from django.core.exceptions import ValidationError

from enrollment.ledger import booking, corrections
from enrollment.ledger.decisions import decide_evidence
from enrollment.ledger.employee_file import EmployeeFile, requested_line
from enrollment.models import EvidenceRequest, LifeEvent
from policy.rules import offers
from policy.rules.codes import HSA, Event, HsaBar, Relationship
from policy.rules.dates import add_months
from policy.rules.elections import WAIVER, Choice, HsaFacts
from policy.rules.eligibility import Request
from policy.rules.kinds import KINDS, account
from policy.rules.money import ZERO, down_to_cents
from policy.rules.refusals import Refused
from tests.ledger.desk import Desk, elect, hire
from tests.policy.rules.cases import ESTATE, person

LIFE_EVENTS = [each for each in Event if each.is_life_event]
COMMON = [Event.BIRTH, Event.BIRTH, Event.MARRIAGE, Event.DIVORCE, Event.DEATH_OF_DEPENDENT]


class RandomYear(Desk):
    def __init__(self, plan_year, chance, number, frequency, hr_user):
        self.plan_year, self.chance, self.hr_user, self.names = plan_year, chance, hr_user, iter(range(1000))
        is_new = chance.random() < 0.2
        hired = plan_year.starts_on + self.days(260) if is_new else date(2020, 1, 6)
        born = chance.choice([date(1985, 8, 22), date(1972, 12, 31), date(1962, 7, 4)])
        super().__init__(hire(number, pay_frequency=frequency, hire_date=hired, birth_date=born, **self.job()))
        self.on(hired + self.days(30) if is_new else plan_year.enrollment_opens + timedelta(4))
        self.request("new_hire" if is_new else "open_enrollment")

    def days(self, most):
        return timedelta(self.chance.randint(0, most))

    def job(self):
        classes = [each.code for each in self.plan_year.classes if each.eligible] or [""]
        return {"employee_class": self.chance.choice(classes), "state": self.chance.choice(["CA", "HI", "OR"])}

    def actions(self):
        """Each thing that can happen, with its weight."""
        return {
            self.life_event: 8,
            self.change_hsa: 4,
            self.decide_event: 7,
            self.decide_evidence: 2,
            self.correct: 2,
            self.change_pay: 1,
            self.change_job: 1,
            self.change_employment: 1,
        }

    def play(self):
        """Yields after each thing that happens. Short gaps make records overlap; long ones make decisions late."""
        actions, last_day = self.actions(), self.plan_year.ends_on + timedelta(10)
        self.on(max(self.today, self.plan_year.starts_on - timedelta(12)))
        while (today := self.today + self.days(self.chance.choice([4, 15, 60]))) < last_day:
            self.on(today)
            with suppress(Refused, ValidationError):
                self.chance.choices(list(actions), list(actions.values()))[0]()
            yield
        self.on(last_day)
        while self.decide_event():
            pass
        booking.rebook(self.employee.pk, self.today)

    def life_event(self):
        self.request(
            self.chance.choice([*LIFE_EVENTS, *COMMON * 3]), self.today - self.days(self.chance.choice([32, 32, 90]))
        )

    def change_hsa(self):
        self.request("no_event")

    def request(self, event, happened=None):
        case = self.case(event, happened)
        if case.plan_year.year == self.plan_year.year:
            self.attempt(case, lambda elections: self.store(case, elections))

    def correct(self):
        file = EmployeeFile.of(self.employee.pk)
        request = Request(event=Event.OPEN_ENROLLMENT, plan_year=self.plan_year.year)
        later = self.chance.choice([None, self.today])
        case = corrections.open_case(self.employee, file, request, self.today, late_ok=True, starts_on=later)
        self.attempt(case, lambda elections: corrections.submit(file, case, elections, by=self.hr_user, reason="Test"))

    def attempt(self, case, store):
        for _ in range(8):
            with suppress(Refused, ValidationError):
                return store(self.elections(case))
        return None

    def elections(self, case):
        chance, now = self.chance, elect(case)
        likely = 0.8 if case.held is None else 0.15
        elections = now.but(people=tuple(self.people(case, list(now.people))), beneficiaries=ESTATE)
        if chance.random() < 0.12:
            first = add_months(self.plan_year.starts_on, chance.randint(0, 11))
            medicare = HsaFacts(bars=[HsaBar.MEDICARE], medicare_from=first)
            elections = elections.but(
                hsa_facts=chance.choice([HsaFacts(), HsaFacts(bars=["other_coverage"]), medicare])
            )
        if chance.random() < likely:
            asked = (fact.code for fact in self.plan_year.facts if fact.question)
            elections = elections.but(facts={code: chance.random() < 0.5 for code in asked})
        for benefit in case.plan_year.decision_order:
            if not offers.is_open(case, elections, benefit):
                elections = elections.choosing(benefit.code, WAIVER)
            elif chance.random() < (0.6 if benefit.code == HSA else likely if benefit.plans else 2 * likely / 3):
                elections = elections.choosing(benefit.code, chance.choice(self.options(case, elections, benefit)))
        return elections

    def options(self, case, elections, benefit):
        if benefit.plans:
            options = KINDS[benefit.kind].options(case, elections, benefit)
            # An HSA's plan, and coverage that needs evidence, make the most that can go wrong.
            with_hsa = [each for each in options if benefit.plan(each.plan).hsa_eligible]
            return [WAIVER, *options, *with_hsa * 2, *options[-1:] * bool(benefit.guaranteed)]
        most, taken = account.most(case, elections, benefit.code), case.taken(benefit.code)
        some = down_to_cents(most * self.chance.randint(1, 99) / 97)
        return [Choice(amount=each) for each in (most, most, some, some, taken, ZERO, most + Decimal("0.01"))]

    def people(self, case, people):
        chance, event = self.chance, case.window.event
        if event in (Event.DIVORCE, Event.PARTNERSHIP_ENDED):
            people = [each for each in people if each.is_child]
        if event is Event.BIRTH:
            people.append(person(f"Baby {next(self.names)}", "child", case.window.event_date))
        if event in (Event.ADOPTION, Event.COURT_ORDER):
            people.append(person(f"Ward {next(self.names)}", "child", date(self.plan_year.year - 4, 3, 1)))
        if event is Event.MARRIAGE:
            people = [each if each.is_child else each.but(relationship=Relationship.SPOUSE) for each in people]
        if people and event is not Event.NO_EVENT and chance.random() < 0.25:
            people.remove(chance.choice(people))
        if event is not Event.NO_EVENT and chance.random() < 0.4 and all(each.is_child for each in people):
            people.append(
                person(f"Partner {next(self.names)}", chance.choice(["spouse", "domestic_partner"]), "1987-03-12")
            )
        if event is not Event.NO_EVENT and chance.random() < 0.3:
            born = date(self.plan_year.year - chance.choice([26, 13, 5]), 1, 2) + self.days(360)
            people.append(person(f"Child {next(self.names)}", "child", born))
        return people

    def decide_event(self):
        waiting = LifeEvent.objects.waiting().filter(employee=self.employee).first()
        return waiting and self.approve(waiting, self.chance.random() < 0.8)

    def decide_evidence(self):
        if item := EvidenceRequest.objects.filter(record__employee=self.employee, decision=None).first():
            outcome = self.chance.choice(["approved", "approved", "denied", "withdrawn"])
            decide_evidence(
                item, outcome, approved_from=requested_line(item).starts_on + self.days(90), today=self.today
            )

    def change_pay(self):
        frequency = self.chance.choice(self.plan_year.schedules).frequency
        self.edit(pay_frequency=frequency, annual_salary=self.chance.choice([70000, 90000]))

    def change_job(self):
        self.edit(**self.job())

    def change_employment(self):
        employee, chance = self.employee, self.chance
        if employee.termination_date:
            is_rehire = employee.termination_date < self.today and chance.random() < 0.5
            self.edit(status="active", termination_date=None, **({"hire_date": self.today} if is_rehire else {}))
            self.request("new_hire")
        elif employee.weekly_hours < 30 or chance.random() < 0.3:
            self.edit(weekly_hours=50 - employee.weekly_hours)
        else:
            left = max(self.today + timedelta(20) - self.days(60), employee.hire_date)
            self.edit(status="terminated" if left < self.today else "active", termination_date=left)
