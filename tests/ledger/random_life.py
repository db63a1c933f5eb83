"""One family's two years, made up at random and lived through the chat.

Beside the product it keeps its own account of who should be covered when, worked out from the story alone.
"""

from dataclasses import dataclass, field
from datetime import date, timedelta

from enrollment import turns
from enrollment.guide.tools.elections import (
    ChooseMedicalPlan,
    DiscardDraft,
    ElectAccount,
    KeepTheRest,
    MakeChange,
    NameBeneficiaries,
    ReportHsaFacts,
    SameAsLastYear,
    Submit,
    WaiveAccount,
    WaiveDependentCare,
)
from enrollment.guide.tools.household import ConfirmHousehold, NameEventPeople, StateReason
from enrollment.guide.tools.people import AnswerAboutPerson, EditPerson
from enrollment.ledger.employee_file import EmployeeFile, RecordState
from enrollment.models import LifeEvent, Record
from policy.rules.codes import Event, EventStart
from policy.rules.dates import DAY, birthday, first_of_next_month, month_end
from policy.rules.identity import ids_of
from tests.chat import Chat
from tests.ledger.desk import HDHP, PPO, Desk, hire
from tests.policy.rules.cases import ESTATE, person

#: So few that people often share one.
NAMES = ["Sam Lee", "Sam Lee", "Jo Lee", "Robin Vale", "Ari"]


@dataclass
class Cause:
    """What one record should do to the family's medical coverage."""

    record: Record
    #: By person's ID: their first covered day, and their last.
    joins: dict = field(default_factory=dict)
    leaves: dict = field(default_factory=dict)


class RandomLife(Desk):
    def __init__(self, first_year, next_year, chance, number):
        self.years, self.chance, self.causes, self.born = (first_year, next_year), chance, [], {}
        super().__init__(hire(number))
        self.on(first_year.enrollment_opens)
        family = [
            person(chance.choice(NAMES), "child", self.some_birthday(26, 12, 3)) for _ in range(chance.randint(0, 3))
        ]
        if chance.random() < 0.7:
            family.append(person(chance.choice(NAMES), chance.choice(["spouse", "domestic_partner"]), "1987-03-12"))
        plan = chance.choice([{"medical": PPO, "healthcare_fsa": 600}, {"medical": HDHP, "hsa": 3000}])
        self.enrolled(self.submit(people=family, dental="basic", life=1, beneficiaries=ESTATE, **plan))

    def some_birthday(self, *ages):
        return self.years[0].starts_on + timedelta(self.chance.randint(5, 700) - 365 * self.chance.choice(ages))

    def enrolled(self, record):
        self.born |= {each.id: each for each in record.statement.elections.people}
        self.causes.append(Cause(record, dict.fromkeys(ids_of(record.statement.elections.people), record.starts_on)))

    def play(self):
        """Yields after each thing that happens. Most of it is near the turn of the year, where two years are live."""
        first, following = self.years
        actions = {self.report: 8, self.report_two: 2, self.decide: 6, self.correct_name: 1, self.change_hsa: 1}
        self.on(first.starts_on)
        while self.today < following.starts_on + timedelta(60):
            is_quiet = self.today < following.enrollment_opens - timedelta(80)
            today = self.today + timedelta(self.chance.randint(0, 70 if is_quiet else 22))
            if self.today < following.enrollment_opens <= today:
                self.on(following.enrollment_opens).enroll_again()
            else:
                self.on(today).chance.choices(list(actions), list(actions.values()))[0]()
            yield
        while self.decide():
            yield

    # What happens

    def chat(self):
        return Chat(self.employee.employee_id)

    def report(self):
        chat = self.chat()
        if told := self.tell(chat):
            self.finish(chat, *told) if self.chance.random() < 0.9 else chat.send(DiscardDraft())

    def report_two(self):
        """The second is mentioned before the first is submitted."""
        chat = self.chat()
        if not (told := self.tell(chat)) or told[0].event is Event.BIRTH or not turns.load(chat.session).has_changes():
            return
        baby = self.birth(())
        chat.send(baby[0])
        if self.finish(chat, *told) and baby[0].event_date >= self.today - timedelta(30):
            chat.send(MakeChange())
            assert chat.state["event"] == "birth", chat.reply
            self.finish(chat, *baby)

    def tell(self, chat):
        catalog_year = self.years[self.today >= self.years[1].starts_on]
        people = EmployeeFile.of(self.employee.pk).holding(catalog_year).elections.people
        stories = [self.birth, self.birth, self.adoption, self.marriage, self.marriage, self.parting, self.death]
        call, leaving = self.chance.choice(stories)(people)
        chat.send(call)
        return (call, leaving) if chat.state["event"] == call.event else None

    def lately(self, most=30):
        return max(self.today - timedelta(self.chance.randint(0, most)), self.years[0].starts_on)

    def someone(self, **details):
        return {"name": self.chance.choice(NAMES), "name_is_whole": True, **details}

    def birth(self, people):
        return StateReason(event="birth", event_date=self.lately(33), people=[self.someone()]), []

    def adoption(self, people):
        child = self.someone(birth_date=self.some_birthday(5, 9))
        return StateReason(event="adoption", event_date=self.lately(), people=[child]), []

    def marriage(self, people):
        spouse = self.someone(birth_date=date(1980, 1, 1) + timedelta(self.chance.randint(0, 3000)))
        spouse = next(({"name": each.name} for each in people if not each.is_child), spouse)
        free = (last + DAY for each in self.causes for last in each.leaves.values())
        return StateReason(
            event="marriage", event_date=min(max([self.lately(), *free]), self.today), people=[spouse]
        ), []

    def parting(self, people):
        partner = next((each for each in people if not each.is_child), None)
        event = "partnership_ended" if partner and partner.relationship == "domestic_partner" else "divorce"
        stepchildren = [each for each in people if each.is_child and self.chance.random() < 0.25]
        return StateReason(event=event, event_date=self.lately(100)), stepchildren

    def death(self, people):
        living = [each for each in people if all(each.id not in cause.leaves for cause in self.causes)]
        dead = [self.chance.choice(living)] if living else []
        happened = max([self.lately(100), *(each.birth_date for each in dead)])
        return StateReason(event="death_of_dependent", event_date=happened), dead

    def finish(self, chat, call, leaving):
        """Answers whatever the chat asks, and notes what the record should then do."""
        flow = turns.load(chat.session)
        before = flow.case.held.people
        leaving = [each for each in leaving if each.id in ids_of(before)]
        if flow.asks_who:
            chat.send(NameEventPeople(names=[each.id for each in leaving]))
        if not (record := self.submit_draft(chat)):
            return None
        after = record.statement.elections.people
        joining = [each for each in after if each.id not in ids_of(before)]
        if call.event in (Event.DIVORCE, Event.PARTNERSHIP_ENDED):
            kind = "spouse" if call.event is Event.DIVORCE else "domestic_partner"
            leaving += [each for each in before if each.relationship == kind]
        assert ids_of(before) - ids_of(after) == ids_of(leaving)
        assert [each.name for each in joining] in ([], [each.name for each in call.people or ()])
        assert joining or call.event not in (Event.BIRTH, Event.ADOPTION) or call.event_date in self.birthdays(after)

        self.born |= {each.id: each for each in joining}
        start = call.event_date if call.event in (Event.BIRTH, Event.ADOPTION) else self.usual_start(call)
        last_day = call.event_date if call.event is Event.DEATH_OF_DEPENDENT else self.usual_start(call) - DAY
        self.causes.append(
            Cause(record, dict.fromkeys(ids_of(joining), start), dict.fromkeys(ids_of(leaving), last_day))
        )
        return record

    @staticmethod
    def birthdays(people):
        return [each.birth_date for each in people]

    def usual_start(self, call):
        rule = self.years[0].life_event_start
        if rule is EventStart.FIRST_OF_NEXT_MONTH:
            return first_of_next_month(self.today)
        return call.event_date if (rule, call.event) == (EventStart.EVENT_DATE, Event.MARRIAGE) else self.today

    def submit_draft(self, chat):
        answers = {
            "household": ConfirmHousehold(),
            "health_account": WaiveAccount(),
            "dependent_care": WaiveDependentCare(),
            "beneficiaries": NameBeneficiaries(
                shares=[{"name": "My estate", "relationship": "estate", "percent": 100}]
            ),
            "review": Submit(),
        }
        for _ in range(10):
            if chat.step == "completed":
                return Record.objects.get(public_id=chat.state["record"]["id"])
            if "nothing to submit" in chat.reply:
                return None
            # Someone who shares a name is never the same person here.
            doubt = chat.step == "household" and turns.load(chat.session).doubt()
            if chat.step == "health_account" and "be left in your" in chat.reply:
                chat.send(ReportHsaFacts(fsa_leftover="none"))
                continue
            chat.send(AnswerAboutPerson(answer=False) if doubt else answers.get(chat.step, KeepTheRest()))
        raise AssertionError(f"Stuck at {chat.step} on {self.today}: {chat.reply}")

    def enroll_again(self):
        chat = self.chat()
        chat.send(StateReason(event="open_enrollment"), SameAsLastYear())
        if self.chance.random() < 0.3:
            chat.send(ChooseMedicalPlan(plan=self.chance.choice([PPO, HDHP])))
        self.enrolled(self.submit_draft(chat))

    def decide(self):
        waiting = LifeEvent.objects.waiting().filter(employee=self.employee).first()
        return waiting and self.approve(waiting, self.chance.random() < 0.85)

    def correct_name(self):
        chat = self.chat()
        if people := turns.load(chat.session).elections.people:
            chat.send(EditPerson(who=self.chance.choice(people).id, name=self.chance.choice(NAMES), name_is_whole=True))
            self.submit_draft(chat)

    def change_hsa(self):
        chat = self.chat()
        chat.send(ElectAccount(maximum=True))
        if chat.step == "review":
            self.submit_draft(chat)

    # What should be so

    def should_be_covered(self, day, file):
        """The IDs of the dependents who have a cause to be on the medical plan."""
        year, states = self.years[day >= self.years[1].starts_on], file.states
        causes = [each for each in self.causes if states[each.record.pk] is RecordState.IN_FORCE]
        enrollments = (each for each in causes if each.record.event == Event.OPEN_ENROLLMENT)
        enrollment = next((each for each in enrollments if each.record.starts_on == year.starts_on), None)
        if enrollment is None:
            return set()
        covered = set(enrollment.joins)
        for cause in (each for each in causes if each.record.event != Event.OPEN_ENROLLMENT):
            if cause.record.pk > enrollment.record.pk:
                covered |= {key for key, first in cause.joins.items() if first <= day}
            covered -= {key for key, last in cause.leaves.items() if last < day}
        grown = (each for each in self.born.values() if each.is_child)
        return covered - {each.id for each in grown if month_end(birthday(each.birth_date, 26)) < day}

    def days_that_matter(self):
        edges = {day for each in self.causes for day in (*each.joins.values(), *each.leaves.values())}
        edges |= {self.today, *(each.ends_on for each in self.years)}
        near = {day + step * DAY for day in edges for step in (-1, 0, 1)}
        return sorted(day for day in near if self.years[0].starts_on <= day <= self.years[1].ends_on)
