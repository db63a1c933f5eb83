"""An invented employee, priced by the rules that a submission passes. Nothing is saved."""

from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import Any

from django import forms
from django.http import QueryDict

from policy.admin.editing import fields
from policy.admin.editing.forms import NestingForm
from policy.plan_file import quotes
from policy.plan_file.quotes import Asked, InventedEmployee, InventedPerson, QuoteCase
from policy.rules import default_election, offers, wording
from policy.rules.benefits import Benefit, Plan
from policy.rules.case import Case
from policy.rules.catalog import Catalog, PlanYear
from policy.rules.checks import plan_year as checks
from policy.rules.codes import MEDICAL, WAIVED, Frequency, Insured, Relationship
from policy.rules.conditions import ALWAYS
from policy.rules.elections import WAIVER, Choice, Elections
from policy.rules.kinds import KINDS
from policy.rules.money import dollars, plain
from policy.rules.problems import Severity
from policy.rules.refusals import Refused
from policy.rules.statement import Statement, StatementRow
from policy.rules.states import STATES
from policy.rules.timing import Schedule
from policy.setup import describe

MONTHLY = Schedule(name=Frequency.MONTHLY.label, frequency=Frequency.MONTHLY)
#: Of a benefit with very many amounts on sale, only the smallest this many are offered for pricing.
MOST_OPTIONS = 200


class SampleForm(NestingForm, forms.Form):
    age = forms.IntegerField(min_value=16, max_value=100)
    salary = fields.NumberField(label="Salary ($)", min_value=0, max_value=100_000_000, decimal_places=2)
    partner_age = forms.IntegerField(label="Spouse's age", required=False, min_value=16, max_value=100)
    children = fields.NumbersField(
        forms.IntegerField(min_value=0, max_value=40), label="Children's ages", repeats=True, most=12
    )
    hours = fields.NumberField(label="Weekly hours", min_value=0, max_value=79, decimal_places=2)
    frequency = forms.ChoiceField(label="Paid")
    state = forms.ChoiceField(choices=[("", "Any"), *STATES.items()], required=False)
    zip = forms.RegexField(r"^[0-9]{5}\Z", label="ZIP code", required=False, error_messages={"invalid": "Five digits."})

    def __init__(
        self, year: PlanYear, sent: QueryDict, benefit: Benefit | None = None, plan: Plan | None = None
    ) -> None:
        """Until HR changes it, the sample is someone who qualifies for `benefit` and `plan`."""
        self.year, self.parts = year, {}
        frequencies = list(dict.fromkeys(each.frequency for each in year.schedules or [MONTHLY]))
        classes = [(each.code, each.name) for each in year.classes if each.eligible]
        usual: dict[str, object] = {
            "age": 40,
            "salary": "60,000",
            "hours": max(year.minimum_hours, 40),
            "frequency": frequencies[0].value,
        }
        usual |= {"employee_class": classes[0][0]} if classes else {}
        usual |= _inputs_that_qualify(benefit, plan) if benefit else {}
        data = sent if "sample-age" in sent else {f"sample-{name}": value for name, value in usual.items()}
        super().__init__(data, prefix="sample", label_suffix="", use_required_attribute=False)
        self.fields["frequency"].choices = [(x.value, x.label) for x in frequencies]  # type: ignore[attr-defined]
        self.fields["partner_age"].widget.attrs["placeholder"] = "None"
        self.fields["children"].widget.attrs["placeholder"] = "None, or 4, 9"
        if classes:
            self.fields["employee_class"] = forms.ChoiceField(label="Class", choices=classes)
        for fact in year.facts:
            self.fields[f"fact_{fact.code}"] = forms.BooleanField(label=fact.name, required=False)

    def asked(self) -> QuoteCase:
        """A long-serving employee, on the first day of open enrollment. Ages are as of the plan year's first day."""
        given, year = self.cleaned_data, self.year

        def born(age: int) -> date:
            return min(year.starts_on.replace(year=year.year - age) - date.resolution, year.enrollment_opens)

        people = [("Their spouse", Relationship.SPOUSE, given["partner_age"])] if given["partner_age"] else []
        people += [(f"Child {number}", Relationship.CHILD, age) for number, age in enumerate(given["children"], 1)]
        employee = InventedEmployee(
            birth_date=born(given["age"]),
            hire_date=date(year.year - 4, 1, 1),
            weekly_hours=given["hours"],
            annual_salary=given["salary"],
            pay_frequency=given["frequency"],
            state=given["state"] or None,
            zip=given["zip"] or None,
            employee_class=given.get("employee_class"),
            facts={fact.code: given[f"fact_{fact.code}"] for fact in year.facts},
        )
        household = tuple(
            InventedPerson(name=name, relationship=how, birth_date=born(age)) for name, how, age in people
        )
        return QuoteCase(today=year.enrollment_opens, plan_year=year.year, employee=employee, household=household)


def _inputs_that_qualify(benefit: Benefit, plan: Plan | None) -> dict[str, object]:
    found: dict[str, object] = {}
    for when in (benefit.when, plan.when if plan else ALWAYS):
        wanted = {
            "employee_class": next(iter(when.classes), None),
            "state": next(iter(when.state), None),
            "zip": when.zip[0].ljust(5, "0") if when.zip else None,
            "hours": when.hours_from if when.hours_under is None else when.hours_under - 1,
            "salary": when.salary_from if when.salary_under is None else when.salary_under - 1,
            "partner_age": 40 if when.covers_partner or benefit.insures is Insured.PARTNER else None,
            "children": "9" if benefit.insures is Insured.CHILDREN else None,
            **{f"fact_{code}": value for code, value in when.facts.items()},
        }
        found |= {name: value for name, value in wanted.items() if value}
    return found


@dataclass
class Prices:
    #: Each choice in words, what the employee pays, and what the employer pays.
    rows: list[tuple[str, str, str]] = field(default_factory=list)
    paychecks: int = 0
    total: str = ""
    #: Why there is no price.
    problem: str = ""


def _row(text: str, row: StatementRow) -> tuple[str, str, str]:
    employer = row.quote.employer_per_paycheck if row.quote else None
    text += ", with evidence of insurability" if row.quote and row.quote.needs_evidence else ""
    return text, dollars(row.per_paycheck), "" if employer is None else dollars(employer)


def _open(year: PlanYear, asked: QuoteCase) -> tuple[Catalog, Case, Elections]:
    catalog = Catalog(years={year.year: year})
    case = quotes.open_case(catalog, asked)
    return catalog, case, quotes.household_of(case, asked)


def _priced(catalog: Catalog, asked: QuoteCase, choices: dict[str, Choice]) -> Statement:
    wanted = {
        code: Asked(plan=each.plan, amount=each.amount or None, multiple=each.multiple or None)
        for code, each in choices.items()
        if each
    }
    return quotes.price(catalog, asked.but(choices=wanted))


def _why_unpriced(sample: SampleForm, year: PlanYear) -> str:
    if broken := [each for each in checks.problems(year) if each.severity is Severity.BROKEN]:
        return describe.cause(broken[0].cause)
    return "" if sample.is_valid() else "Correct the sample employee to see a price."


def _needed(year: PlanYear, benefit: Benefit) -> set[str]:
    """The codes of the benefit and of all that it depends on."""
    needed = {benefit.code}
    while more := {code for each in needed for code in year.by_code[each].depends_on if code in year.by_code} - needed:
        needed |= more
    return needed


def price_plan(sample: SampleForm, benefit: Benefit, plan: Plan | str) -> Prices:
    """One plan, which need not be saved, in a plan year cut down to what its price depends on."""
    if isinstance(plan, str):
        return Prices(problem=plan)
    benefit = benefit.but(plans=(plan.but(retired=False, hsa_deposit=None),), default=None)
    year = sample.year.but(benefits=tuple(benefit if x.code == benefit.code else x for x in sample.year.benefits))
    needed = _needed(year, benefit)
    kept = tuple(each for each in year.benefits if each.code in needed)
    year = year.but(benefits=kept, adjustments=(), start_rules=(), schedules=year.schedules or (MONTHLY,))
    if problem := _why_unpriced(sample, year):
        return Prices(problem=problem)
    waived = {when.waives for each in kept for when in each.conditions}
    try:
        catalog, case, elections = _open(year, asked := sample.asked())
        # They take the most of whatever it builds on, such as their own life insurance before a spouse's.
        for other in (each for each in kept if each is not benefit):
            is_taken = other.code not in waived and offers.is_open(case, elections, other)
            options = KINDS[other.kind].options(case, elections, other) if is_taken else []
            elections = elections.choosing(other.code, options[-1] if options else WAIVER)
        offers.check_open(case, elections, benefit)
        options, prices = KINDS[benefit.kind].options(case, elections, benefit), Prices(paychecks=len(case.pay_dates))
        for index in sorted({0, len(options) // 2, len(options) - 1}):
            statement = _priced(catalog, asked, {**elections.choices, benefit.code: options[index]})
            prices.rows += [_row(row.choice, row) for row in statement.rows() if row.benefit == benefit.code]
    except Refused as refused:
        return Prices(problem=f"The chat would tell them: {wording.explain(refused)}")
    return prices


def price_year(sample: SampleForm, sent: QueryDict) -> tuple[forms.Form, Prices]:
    """A choice for each benefit that is open to them, given the choices above it, and what it all comes to."""
    form = forms.Form(prefix="choice", label_suffix="", use_required_attribute=False)
    if problem := _why_unpriced(sample, sample.year):
        return form, Prices(problem=problem)
    try:
        catalog, case, elections = _open(sample.year, asked := sample.asked())
        for benefit in sample.year.decision_order:
            choice = WAIVER
            if offers.is_open(case, elections, benefit):
                typed = sent.get(form.add_prefix(benefit.code))
                form.fields[benefit.code], choice = _ask(case, elections, benefit, typed)
            elections = elections.choosing(benefit.code, choice)
        for each in form.fields.values():
            each.clean(each.initial)
        statement = _priced(catalog, asked, dict(elections.choices))
    except forms.ValidationError as error:
        return form, Prices(problem=error.messages[0])
    except Refused as refused:
        return form, Prices(problem=f"The chat would tell them: {wording.explain(refused)}")
    rows = [_row(f"{row.name}: {row.choice}", row) for row in statement.rows() if not row.is_waived]
    return form, Prices(rows, len(case.pay_dates), dollars(statement.total))


def _ask(case: Case, elections: Elections, benefit: Benefit, typed: Any) -> tuple[forms.Field, Choice]:
    options = KINDS[benefit.kind].options(case, elections, benefit)[:MOST_OPTIONS]
    if not options:
        amount = fields.read_number(typed or "") or Decimal(0)
        choice = Choice(amount=amount) if amount > 0 else WAIVER
        return fields.number(f"{benefit.name} ($ a year)", initial=typed), choice
    by_key = {f"{each.plan}:{plain(each.multiple or each.amount)}": each for each in options}
    labels = [(key, describe.choice(benefit, each)) for key, each in by_key.items()]
    if not benefit.automatic:
        by_key, labels = by_key | {WAIVED: WAIVER}, [(WAIVED, "Waived"), *labels]
    usual = default_election.given(case, elections, benefit) or (options[0] if benefit.code == MEDICAL else WAIVER)
    key = typed if typed in by_key else next(key for key, each in by_key.items() if each == usual)
    return forms.ChoiceField(label=benefit.name, choices=labels, initial=key), by_key[key]
