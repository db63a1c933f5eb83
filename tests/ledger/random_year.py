"""One employee's year, made up at random. Many of the requests break a rule, and the rules must turn those down."""

from contextlib import suppress
from datetime import date, timedelta
from decimal import Decimal

from django.core.exceptions import ValidationError

from enrollment.ledger import booking, corrections
from enrollment.ledger.decisions import decide_evidence
from enrollment.ledger.employee_file import EmployeeFile
from enrollment.models import EvidenceRequest, LifeEvent
from policy.rules import accounts
from policy.rules.codes import ACCOUNTS, Benefit, Event, Frequency, HsaBar
from policy.rules.elections import NOTHING, HsaFacts
from policy.rules.eligibility import Request
from policy.rules.money import ZERO, down_to_cents
from policy.rules.refusals import Refused
from tests.ledger.desk import EPO, HDHP, PPO, Desk, hire
from tests.policy.rules.cases import elect, person

LIFE_EVENTS = [each for each in Event if each.is_life_event]


class RandomYear(Desk):
    def __init__(self, chance, number, frequency, hr_user):
        self.chance, self.hr_user, self.names = chance, hr_user, iter(range(1000))
        is_new = chance.random() < 0.2
        hired = date(2027, 1, 1) + self.days(320) if is_new else date(2020, 1, 6)
        born = chance.choice([date(1985, 8, 22), date(1972, 12, 31), date(1962, 7, 4)])
        super().__init__(hire(number, pay_frequency=frequency, hire_date=hired, birth_date=born))
        self.on(hired + self.days(30) if is_new else date(2026, 11, 5))
        self.request("new_hire" if is_new else "open_enrollment")

    def days(self, most):
        return timedelta(self.chance.randint(0, most))

    def play(self):
        """Yields after each thing that happens. Short gaps make records overlap; long ones make decisions late."""
        actions = {
            self.life_event: 8,
            self.change_hsa: 4,
            self.decide_event: 7,
            self.decide_evidence: 2,
            self.correct: 2,
            self.change_pay: 1,
            self.change_employment: 1,
        }
        self.on(max(self.today, date(2026, 12, 10)))
        while (today := self.today + self.days(self.chance.choice([4, 15, 60]))) < date(2028, 1, 10):
            self.on(today)
            with suppress(Refused, ValidationError):
                self.chance.choices(list(actions), list(actions.values()))[0]()
            yield
        self.on(date(2028, 1, 10))
        while self.decide_event():
            pass
        booking.rebook(self.employee.pk, self.today)

    def life_event(self):
        self.request(self.chance.choice([*LIFE_EVENTS, Event.BIRTH]), self.today - self.days(32))

    def change_hsa(self):
        self.request("no_event")

    def request(self, event, happened=None):
        case = self.case(event, happened)
        if case.plan_year.year == 2027:
            self.attempt(case, lambda elections: self.store(case, elections))

    def correct(self):
        file, request = EmployeeFile.of(self.employee.pk), Request(event=Event.OPEN_ENROLLMENT, plan_year=2027)
        later = self.chance.choice([None, self.today])
        case = corrections.open_case(self.employee, file, request, self.today, late_ok=True, starts_on=later)
        self.attempt(case, lambda elections: corrections.submit(file, case, elections, by=self.hr_user, reason="Test"))

    def attempt(self, case, store):
        for _ in range(8):
            with suppress(Refused, ValidationError):
                return store(self.elections(case))
        return None

    def elections(self, case):
        chance, now = self.chance, case.held or NOTHING
        likely = 0.8 if case.held is None else 0.15
        choices = {
            "medical": chance.choice([HDHP, HDHP, HDHP, PPO, EPO, "waived"]),
            "dental": chance.choice(["basic", "premium", "waived"]),
            "life": chance.choice([0, 2, 3, 3]),
            "short_term_disability": chance.random() < 0.5,
        }
        choices = {name: value for name, value in choices.items() if chance.random() < likely}
        if chance.random() < 0.12:
            medicare = HsaFacts(bars=[HsaBar.MEDICARE], medicare_from=date(2027, chance.randint(1, 12), 1))
            choices["hsa_facts"] = chance.choice([HsaFacts(), HsaFacts(bars=[HsaBar.OTHER_COVERAGE]), medicare])
        elections = elect(now, people=self.people(case, list(now.people)), **choices)
        for account in ACCOUNTS:
            try:
                accounts.check_available(case, elections, account)
            except Refused:
                elections = elections.but(**{account.value: ZERO})
                continue
            if chance.random() < (0.6 if account is Benefit.HSA else 2 * likely / 3):
                most, taken = accounts.most(case, elections, account), case.taken(account)
                some = down_to_cents(most * chance.randint(1, 99) / 97)
                amount = chance.choice([most, most, some, some, taken, ZERO, most + Decimal("0.01")])
                elections = elections.but(**{account.value: amount})
        return elections

    def people(self, case, people):
        chance, event = self.chance, case.window.event
        if event is Event.DIVORCE:
            people = [each for each in people if each.is_child]
        if event is Event.BIRTH:
            people.append(person(f"Baby {next(self.names)}", "child", case.window.event_date))
        if people and event is not Event.NO_EVENT and chance.random() < 0.25:
            people.remove(chance.choice(people))
        if event is not Event.NO_EVENT and chance.random() < 0.4 and all(each.is_child for each in people):
            people.append(
                person(f"Partner {next(self.names)}", chance.choice(["spouse", "domestic_partner"]), "1987-03-12")
            )
        if event is not Event.NO_EVENT and chance.random() < 0.3:
            born = date(chance.choice([2001, 2014, 2022]), 1, 2) + self.days(360)
            people.append(person(f"Child {next(self.names)}", "child", born))
        return people

    def decide_event(self):
        waiting = LifeEvent.objects.waiting().filter(employee=self.employee).first()
        return waiting and self.approve(waiting, self.chance.random() < 0.8)

    def decide_evidence(self):
        if item := EvidenceRequest.objects.filter(record__employee=self.employee, decision=None).first():
            outcome = self.chance.choice(["approved", "approved", "denied", "withdrawn"])
            decide_evidence(item, outcome, approved_from=item.record.starts_on + self.days(90), today=self.today)

    def change_pay(self):
        self.edit(pay_frequency=self.chance.choice(list(Frequency)), annual_salary=self.chance.choice([70000, 90000]))

    def change_employment(self):
        employee, chance = self.employee, self.chance
        if employee.termination_date:
            is_rehire = employee.termination_date < self.today and chance.random() < 0.5
            self.edit(status="active", termination_date=None, **({"hire_date": self.today} if is_rehire else {}))
            self.request("new_hire")
        elif employee.weekly_hours < 30 or chance.random() < 0.3:
            self.edit(weekly_hours=60 - employee.weekly_hours)
        else:
            left = max(self.today + timedelta(20) - self.days(60), employee.hire_date)
            self.edit(status="terminated" if left < self.today else "active", termination_date=left)
