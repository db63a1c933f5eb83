"""Who loses health coverage in a way that calls for a COBRA notice."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date

from enrollment.ledger.employee_file import COUNTING, RecordState, earliest_last_day
from enrollment.ledger.hr_tasks.situation import Situation
from enrollment.models import CoverageEnding, Record, Task
from policy.rules.codes import HEALTH_PLANS, HEALTHCARE_FSA, LIMITED_FSA, Ends, Event, mid_sentence
from policy.rules.continuation import aged_out_on
from policy.rules.dates import DAY, birthday, long_date
from policy.rules.elections import Elections, Person
from policy.rules.identity import ids_of
from policy.rules.life_events import RULES
from policy.rules.lines import Line
from policy.rules.money import plain
from policy.rules.wording import listing

CONTINUED = (*HEALTH_PLANS, HEALTHCARE_FSA, LIMITED_FSA)
#: From an event that the employer knows of by itself.
AFTER_EMPLOYMENT_EVENT = 30 * DAY
#: From the day on which the plan learns of a change in the family.
AFTER_FAMILY_EVENT = 14 * DAY
#: For the family to tell the plan of a divorce, or of a child who is no longer eligible (29 CFR 2590.606-3).
TIME_TO_REPORT = 60 * DAY


def for_endings(situation: Situation) -> Iterator[Task]:
    # Two endings in one month make one task, and the earlier event, which sets the date, comes last to win.
    for ending in sorted(situation.file.endings, key=lambda each: each.event_date, reverse=True):
        if ending.voided_on or ending.by_death or ending.event_date > situation.today:
            continue
        last_days = {Ends.END_OF_MONTH: ending.last_day, Ends.LAST_DAY: earliest_last_day(ending)}
        if lost := [line for line in _health_lines(situation) if line.ends_on == last_days[line.ends]]:
            what = "Employment ended" if ending.reason == CoverageEnding.Reason.LEFT else "Eligibility ended"
            people = [situation.employee.name, *{each.id: each.name for line in lost for each in line.people}.values()]
            yield situation.task(
                Task.Kind.COBRA,
                f"ended:{ending.last_day}",
                f"{what} on {long_date(ending.event_date)}. The last day of coverage is {_last_days(lost)}. "
                f"Plans: {', '.join(map(_plan_name, lost))}. People: {', '.join(people)}.",
                ending.event_date + AFTER_EMPLOYMENT_EVENT,
            )


def for_death(situation: Situation) -> Iterator[Task]:
    """The family may continue their health plans, and the beneficiaries have a claim to make."""
    for ending in (each for each in situation.file.endings if each.by_death and not each.voided_on):
        died, held = ending.event_date, situation.lines
        last = [line for line in held if line.covers(died)]
        lost = [line for line in held if line.survivors_only] or [
            line for line in last if line.people and line.benefit in CONTINUED
        ]
        payable = [mid_sentence(line.name) for line in last if line.has_beneficiaries]
        parts = [f"{situation.employee.name} died on {long_date(died)}."]
        if lost:
            survivors = _names(lost)
            parts.append(
                f"The last day of coverage for the survivors is {_last_days(lost)}. "
                f"Plans: {', '.join(dict.fromkeys(map(_plan_name, lost)))}. People: {', '.join(survivors)}."
            )
        if payable:
            parts.append(f"Start the claim for {listing(payable)}. {_beneficiaries(situation.file.designation)}")
        if last:
            kind = Task.Kind.COBRA if lost else Task.Kind.REVIEW
            parts += [] if lost else ["Nobody else was on their health plans. Tell the carriers."]
            yield situation.task(kind, f"died:{kind}:{died}", " ".join(parts), died + AFTER_EMPLOYMENT_EVENT)


def _beneficiaries(named: Elections | None) -> str:
    if named is None or not named.beneficiaries:
        return "No beneficiary is named, so the policy's own order applies."
    groups = {"Beneficiaries": named.beneficiaries, "Contingent": named.contingent_beneficiaries}
    return " ".join(
        f"{label}: {', '.join(f'{each.name} ({plain(each.percent)}%)' for each in shares)}."
        for label, shares in groups.items()
        if shares
    )


def _health_lines(situation: Situation) -> list[Line]:
    return [line for line in situation.lines if line.benefit in CONTINUED]


def _names(lines: Sequence[Line]) -> list[str]:
    """One for each person, even if two share it."""
    return list({each.id: each.name for line in lines for each in line.people}.values())


def _plan_name(line: Line) -> str:
    return line.plan_name or line.name


def _last_days(lines: Sequence[Line]) -> str:
    plans = defaultdict(list)
    for line in sorted(lines, key=lambda line: line.ends_on):
        plans[line.ends_on].append(_plan_name(line))
    if len(plans) == 1:
        return long_date(lines[0].ends_on)
    return ", and ".join(f"{long_date(day)} for {listing(names)}" for day, names in plans.items())


def for_children(situation: Situation) -> Iterator[Task]:
    """Each plan may have an age limit of its own, so one child can need a notice more than once."""
    lines, lost = _health_lines(situation), defaultdict(list)
    for line in (each for each in lines if each.people):
        plan_year = situation.catalog.years[situation.catalog.year_of(line.starts_on)]
        limit = plan_year.age_limit(plan_year.by_code.get(line.benefit))
        for child in (each for each in line.people if each.is_child):
            if birthday(child.birth_date, limit) > situation.today:
                continue
            goes_on = any(each.covers(line.ends_on + DAY) and child.id in ids_of(each.people) for each in lines)
            if ages_out := aged_out_on(plan_year, line, child, goes_on=goes_on):
                lost[child.id, child.name, limit, ages_out, line.ends_on].append(line)
    for (key, name, limit, ages_out, last_day), ended in lost.items():
        others = (line for line in lines if line.covers(last_day) and line not in ended)
        stays_on = [_plan_name(line) for line in others if any(person.id == key for person in line.people)]
        which = f" That is for {listing(map(_plan_name, ended))}, and not for {listing(stays_on)}." if stays_on else ""
        yield situation.task(
            Task.Kind.COBRA,
            f"aged out:{key}:{last_day}",
            f"{name} turned {limit} on {long_date(ages_out)}. "
            f"Their last day of coverage is {long_date(last_day)}.{which}",
            ages_out + AFTER_FAMILY_EVENT,
        )


def for_lost_eligibility(situation: Situation) -> Iterator[Task]:
    """The plan's time to send a notice runs from the employee's report, so this does not wait for HR's decision."""
    file, told = situation.file, set[str]()
    for record in (each for each in file.records if each.event_date):
        rule, statement, happened = RULES.get(Event(record.event)), record.statement, record.event_date
        if not (rule and rule.ends and happened) or file.states[record.pk] is RecordState.DENIED:
            continue
        last_day = min((statement.start_of(code) for code in statement.changed), default=statement.starts_on) - DAY
        staying = ids_of(statement.elections.people or ()) | told
        covered = (each for line in _health_lines(situation) if line.covers(last_day) for each in line.people)
        gone = {each.id: each for each in covered if each.id not in staying}
        # Someone whom an earlier change is already taking off has another cause.
        earlier = [each for each in file.of_year(statement.plan_year, *COUNTING) if each.pk < record.pk]
        held = ids_of(earlier[-1].statement.elections.people or ()) if earlier else set()
        if people := [each for each in gone.values() if each.id in held]:
            told |= ids_of(people)
            if task := _after_lost_eligibility(situation, record, happened, people, last_day):
                yield task


def _after_lost_eligibility(
    situation: Situation, record: Record, happened: date, people: Sequence[Person], last_day: date
) -> Task | None:
    event, waited = Event(record.event), record.submitted_on - happened
    text = (
        f"After the {event.phrase} on {long_date(happened)}, the last day of coverage for "
        f"{listing(each.name for each in people)} is {long_date(last_day)}."
    )
    if event is Event.DEATH_OF_DEPENDENT:
        if waited <= situation.catalog.years[record.statement.plan_year].life_event_days * DAY:
            return None
        text += f" It was reported {waited.days} days later. Tell the carriers, and ask how far back they will refund."
        return situation.task(Task.Kind.REVIEW, f"late death:{record.pk}", text)
    text += " Send the notice to their own address."
    if event is Event.PARTNERSHIP_ENDED:
        text += " Federal COBRA leaves out a domestic partner, so check what your plan and your state give them."
    elif waited > TIME_TO_REPORT:
        text += (
            f" It was reported {waited.days} days later, and the law gives {TIME_TO_REPORT.days}. If your plan then "
            "offers no COBRA, send the notice that it is unavailable."
        )
    return situation.task(Task.Kind.COBRA, f"{event}:{record.pk}", text, record.submitted_on + AFTER_FAMILY_EVENT)
