"""The forms on which HR enters one employee's elections. They read values; the rules judge them."""

from collections.abc import Sequence
from typing import Any, TypeVar

from django import forms
from django.http import QueryDict

from policy.admin.base import DateInput, LineField
from policy.rules import offers
from policy.rules.benefits import Benefit
from policy.rules.case import Case
from policy.rules.codes import DEPENDENT_CARE, HSA, WAIVED, HsaBar, Relationship, SpouseWork
from policy.rules.conditions import ALWAYS, Condition
from policy.rules.elections import WAIVER, CareFacts, CarePerson, Choice, Elections, HsaFacts, Person, Share
from policy.rules.household import MOST_PEOPLE
from policy.rules.identity import Named, ids_of
from policy.rules.kinds import KINDS
from policy.rules.money import ZERO, plain
from policy.setup import describe

SPARE_ROWS = 2
ASKED = forms.Select(choices=[("", "Not asked"), (True, "Yes"), (False, "No")])
NamedT = TypeVar("NamedT", bound=Named)


def possible_choices(case: Case, start: Elections) -> dict[str, list[Choice]]:
    """By benefit code: what this employee holds, and all that some set of answers would let them choose.

    One form holds every election, so it cannot wait to see the answers that others depend on.
    """
    found, largest = {}, start
    for benefit in case.plan_year.benefits:
        held = case.held_choice(benefit.code)
        plans = tuple(plan.but(when=ALWAYS) for plan in benefit.plans if _could_hold(case, plan.when))
        could_have = _could_hold(case, benefit.when) and case.start_of(benefit.code) <= case.plan_year.ends_on
        options = KINDS[benefit.kind].options(case, largest, benefit.but(plans=plans)) if could_have else []
        if held or options or (could_have and not benefit.plans):
            found[benefit.code] = options + ([held] if held and benefit.plans and held not in options else [])
            largest = largest.choosing(benefit.code, options[-1] if options else held)
    return found


def _could_hold(case: Case, condition: Condition) -> bool:
    asked = {fact.code for fact in case.plan_year.facts if fact.question} - case.employee.facts.keys()
    return condition.fits(case.employee, {code: value for code, value in condition.facts.items() if code in asked})


def _money(label: str) -> forms.DecimalField:
    return forms.DecimalField(label=label, required=False, min_value=0, max_digits=11, decimal_places=2)


class BenefitsForm(forms.Form):
    """A field for each benefit, named by its code: a list of its options, or an amount where it has no plans."""

    prefix = "benefit"

    def __init__(self, data: QueryDict | None, case: Case, start: Elections) -> None:
        super().__init__(data, label_suffix="")
        self.benefits: list[Benefit] = []
        for code, options in possible_choices(case, start).items():
            benefit, choice = case.plan_year.by_code[code], start.choice(code)
            self.benefits.append(benefit)
            if benefit.plans:
                self.fields[code] = _option_field(case, benefit, options)
                self.initial[code] = _value(choice if choice in options else WAIVER)
            else:
                self.fields[code] = _money(f"{benefit.name}, dollars for the year")
                self.initial[code] = choice.amount or None

    def choices(self) -> dict[str, Choice]:
        values = self.cleaned_data
        return {
            each.code: values[each.code] if each.plans else Choice(amount=values[each.code] or ZERO)
            for each in self.benefits
        }


def _option_field(case: Case, benefit: Benefit, options: Sequence[Choice]) -> forms.TypedChoiceField:
    by_value = {_value(choice): choice for choice in (WAIVER, *options)}
    if not _could_hold(case, benefit.when):
        without = "End it, as they no longer qualify"
    else:
        without = "Automatic, if they qualify" if benefit.automatic else "Waived"
    labels = [(value, describe.choice(benefit, choice) if choice else without) for value, choice in by_value.items()]
    return forms.TypedChoiceField(label=benefit.name, choices=labels, coerce=by_value.__getitem__)


def _value(choice: Choice) -> str:
    size = choice.multiple or choice.amount
    return f"{choice.plan}:{plain(size)}" if size else choice.plan or WAIVED


class EmployerQuestionsForm(forms.Form):
    prefix = "fact"

    def __init__(self, data: QueryDict | None, case: Case, start: Elections) -> None:
        super().__init__(data, label_suffix="", initial=dict(start.facts))
        for fact in case.plan_year.facts:
            if fact.question and fact.code not in case.employee.facts:
                self.fields[fact.code] = forms.NullBooleanField(label=fact.question, widget=ASKED, required=False)


class HsaFactsForm(forms.Form):
    bars = forms.MultipleChoiceField(
        label="What rules out an HSA", choices=HsaBar.choices(), required=False, widget=forms.CheckboxSelectMultiple
    )
    medicare_from = forms.DateField(label="Medicare starts on", required=False, widget=DateInput)
    spouse_contributes = _money("The spouse's own HSA money")
    fsa_until = forms.DateField(label="Last year's general FSA pays until", required=False, widget=DateInput)

    def facts(self) -> HsaFacts:
        values = self.cleaned_data
        bars = [bar for bar in HsaBar if bar in values["bars"] or (bar is HsaBar.MEDICARE and values["medicare_from"])]
        spouse = values["spouse_contributes"] or ZERO
        return HsaFacts(**dict(self.initial) | values | {"bars": bars, "spouse_contributes": spouse})


class CareFactsForm(forms.Form):
    spouse_earnings = _money("The spouse's earnings for the year")
    files_separately = forms.BooleanField(label="Married, filing separately", required=False)
    spouse_work = forms.TypedChoiceField(
        label="The spouse", choices=[("", "Not asked"), *SpouseWork.choices()], required=False, empty_value=None
    )
    spouse_care = _money("In the spouse's own dependent-care account")

    def facts(self, people: tuple[CarePerson, ...]) -> CareFacts:
        values = dict(self.cleaned_data)
        return CareFacts(people=people, spouse_contributes=values.pop("spouse_care") or ZERO, **values)


class PersonRowForm(forms.Form):
    """One person, who keeps their ID whatever is typed. Someone else takes a row of their own."""

    id = forms.CharField(required=False, widget=forms.HiddenInput)
    first_name = LineField(max_length=120)
    last_name = LineField(max_length=120, required=False)
    birth_date = forms.DateField(required=False, widget=DateInput)

    def __init__(self, *, benefits: Sequence[Benefit] = (), **kwargs: Any) -> None:
        """Each of `benefits` that could cover the row's person gets a box that says whether they are on it."""
        super().__init__(label_suffix="", **kwargs)
        for benefit in benefits:
            if not self.initial or self.initial["relationship"] in benefit.dependents:
                label = f"On {benefit.phrase}"
                self.fields[f"on_{benefit.code}"] = forms.BooleanField(label=label, required=False, initial=True)
        self.fields["remove"] = forms.BooleanField(label="Remove", required=False)


class DependentForm(PersonRowForm):
    birth_date = forms.DateField(widget=DateInput)
    relationship = forms.ChoiceField(choices=[("", "---------"), *Relationship.choices()])
    disabled = forms.BooleanField(label="Disabled", required=False)
    tax_dependent = forms.NullBooleanField(label="Tax dependent", widget=ASKED, required=False)


class ShareForm(PersonRowForm):
    relationship = LineField(max_length=120, required=False)
    percent = forms.DecimalField(max_digits=5, decimal_places=2)
    contingent = forms.BooleanField(label="Contingent", required=False)


class CarePersonForm(PersonRowForm):
    needs_care = forms.BooleanField(label="Cannot care for themself", required=False)


PersonRows = forms.formset_factory(DependentForm, extra=SPARE_ROWS, max_num=2 * MOST_PEOPLE, validate_max=True)
ShareRows = forms.formset_factory(ShareForm, extra=SPARE_ROWS, max_num=3 * MOST_PEOPLE, validate_max=True)
CareRows = forms.formset_factory(CarePersonForm, extra=1, max_num=MOST_PEOPLE, validate_max=True)


class ElectionForms:
    """Every election of one employee, filled in from `start`. A part that could change nothing for them is None."""

    def __init__(self, data: QueryDict | None, case: Case, start: Elections) -> None:
        self.case, self.start = case, start
        self.choices, self.answers = BenefitsForm(data, case, start), EmployerQuestionsForm(data, case, start)
        benefits = self.choices.benefits
        self.for_dependents = [benefit for benefit in benefits if benefit.dependents]
        people = [
            dict(person) | {f"on_{code}": person.id in listed for code, listed in start.covers.items()}
            for person in start.people or ()
        ]
        self.people = PersonRows(data, prefix="people", initial=people, form_kwargs={"benefits": self.for_dependents})
        shares = [*map(dict, start.beneficiaries), *(dict(s, contingent=True) for s in start.contingent_beneficiaries)]
        is_payable = any(benefit.has_beneficiaries for benefit in benefits)
        self.shares = ShareRows(data, prefix="shares", initial=shares) if is_payable else None
        has_hsa, has_care = HSA in self.choices.fields, DEPENDENT_CARE in self.choices.fields
        self.hsa = HsaFactsForm(data, label_suffix="", initial=dict(start.hsa_facts)) if has_hsa else None
        care = dict(start.care_facts, spouse_care=start.care_facts.spouse_contributes or None)
        self.care = CareFactsForm(data, label_suffix="", initial=care) if has_care else None
        cared_for = [*map(dict, start.care_facts.people)]
        self.cared_for = CareRows(data, prefix="care", initial=cared_for) if has_care else None

    def is_valid(self) -> bool:
        parts = (self.choices, self.answers, self.people, self.shares, self.hsa, self.care, self.cared_for)
        invalid = [part for part in parts if part is not None and not part.is_valid()]
        if invalid:
            return False
        elections = self.elections()
        for fact in offers.facts_that_matter(self.case, elections):
            if fact.code not in elections.facts:
                self.answers.add_error(fact.code, "Ask them this. The answer changes what they pay or can have.")
        return self.answers.is_valid()

    def elections(self) -> Elections:
        rows = _kept(self.people)
        people = _identified(Person, rows, [*(self.start.people or ()), *self.case.history.people.values()])
        covers = {}
        for code in (each.code for each in self.for_dependents):
            listed = tuple(each.id for each, row in zip(people, rows, strict=True) if row.get(f"on_{code}", True))
            if len(listed) < len(people) or code in self.start.covers:
                covers[code] = listed
        shares = _kept(self.shares)
        cared_for = _identified(CarePerson, _kept(self.cared_for), self.start.care_facts.people)
        return self.start.but(
            people=people,
            choices=dict.fromkeys(self.case.plan_year.by_code, WAIVER) | self.choices.choices(),
            covers=covers,
            facts={code: answer for code, answer in self.answers.cleaned_data.items() if answer is not None},
            beneficiaries=self._shares([row for row in shares if not row["contingent"]], people),
            contingent_beneficiaries=self._shares([row for row in shares if row["contingent"]], people),
            hsa_facts=self.hsa.facts() if self.hsa else self.start.hsa_facts,
            care_facts=self.care.facts(cared_for) if self.care else self.start.care_facts,
        )

    def _shares(self, rows: list[dict[str, Any]], people: Sequence[Person]) -> tuple[Share, ...]:
        """A dependent is corrected in their own row, so a beneficiary's row that is typed over names someone else."""
        dependents = {each.id: each.details for each in self.start.shares if self.case.on_file(each.id)}
        for row in rows:
            row["relationship"] = row["relationship"] or "other"
            typed = (row["first_name"], row["last_name"], row["birth_date"])
            if dependents.get(row["id"], typed) != typed:
                row["id"] = ""
        return _identified(Share, rows, [*people, *self.start.shares])


def _kept(rows: "forms.BaseFormSet[Any] | None") -> list[dict[str, Any]]:
    return [dict(row) for row in rows.cleaned_data if row and not row["remove"]] if rows is not None else []


def _identified(kind: type[NamedT], rows: list[dict[str, Any]], known: Sequence[Named]) -> tuple[NamedT, ...]:
    """A new row is someone already known only if both the name and the birth date are theirs."""
    found = []
    for row in rows:
        facts = {name: row[name] for name in kind.model_fields.keys() - {"id", "first_name", "last_name"}}
        person = kind.named(row["first_name"], row["last_name"], taken=ids_of(known), **facts)
        same = (each.id for each in known if each.is_alike(person))
        found.append(person.but(id=row["id"] if row["id"] in ids_of(known) else next(same, person.id)))
    return tuple(found)
