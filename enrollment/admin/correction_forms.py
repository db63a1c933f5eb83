"""The forms of an HR correction. They read values; the rules judge them."""

from typing import Any

from django import forms
from django.http import QueryDict

from policy.admin.base import DateInput
from policy.rules.case import Case
from policy.rules.codes import ACCOUNTS, DISABILITY, HEALTH_PLANS, WAIVED, Benefit, Event, HsaBar, Relationship
from policy.rules.elections import CareFacts, Elections, HsaFacts, Person, Share
from policy.rules.household import MOST_PEOPLE
from policy.rules.money import ZERO

SPARE_ROWS = 2


class OccasionForm(forms.Form):
    event = forms.ChoiceField(
        label="Which election",
        choices=Event.choices(),
        help_text="To fix a mistake in what someone has, choose open enrollment, or new hire if they joined that way.",
    )
    plan_year = forms.TypedChoiceField(coerce=int, help_text="A life event or a hire date sets its own plan year.")
    event_date = forms.DateField(label="Date of the life event", required=False, widget=DateInput)
    asked_on = forms.DateField(
        label="Date the life event was reported",
        required=False,
        widget=DateInput,
        help_text="If it was before today. The deadline and the start of coverage go by it.",
    )
    starts_on = forms.DateField(
        label="Start later than usual, on",
        required=False,
        widget=DateInput,
        help_text="For open enrollment or a new hire. Left empty, the change goes back to the first day of coverage.",
    )
    late_ok = forms.BooleanField(label="Allow it even if the deadline has passed", required=False)

    def __init__(self, data: QueryDict | None, years: list[int], **options: Any) -> None:
        super().__init__(data, label_suffix="", **options)
        self.fields["plan_year"].choices = [(year, year) for year in years]  # type: ignore[attr-defined]


def _money(label: str) -> forms.DecimalField:
    return forms.DecimalField(label=label, required=False, min_value=0, max_digits=11, decimal_places=2)


class ChoicesForm(forms.Form):
    hsa = _money("HSA")
    healthcare_fsa = _money("Healthcare FSA")
    limited_fsa = _money("Limited-purpose FSA")
    dependent_care = _money("Dependent-care FSA")
    short_term_disability = forms.BooleanField(label="Short-term disability", required=False)
    long_term_disability = forms.BooleanField(label="Long-term disability", required=False)

    bars = forms.MultipleChoiceField(
        label="What rules out an HSA", choices=HsaBar.choices(), required=False, widget=forms.CheckboxSelectMultiple
    )
    medicare_from = forms.DateField(label="Medicare starts on", required=False, widget=DateInput)
    spouse_contributes = _money("The spouse's own HSA money")

    name = forms.CharField(label="Care is for, if not a dependent above", required=False, max_length=120)
    birth_date = forms.DateField(label="That person's birth date", required=False, widget=DateInput)
    needs_care = forms.BooleanField(label="That person cannot care for themself", required=False)
    spouse_earnings = _money("The spouse's earnings for the year")
    files_separately = forms.BooleanField(label="Married, filing separately", required=False)

    def __init__(self, data: QueryDict | None, case: Case, start: Elections) -> None:
        initial = {benefit.value: start.choice(benefit) for benefit in Benefit}
        super().__init__(data, label_suffix="", initial=initial | dict(start.hsa_facts) | dict(start.care_facts))
        for benefit in HEALTH_PLANS:
            plans = (plan for plan in case.plan_year.plans if plan.benefit is benefit)
            choices = [
                (plan.code, plan.name) for plan in plans if not plan.retired or plan.code == start.choice(benefit)
            ]
            self.fields[benefit] = forms.ChoiceField(label=benefit.label, choices=[(WAIVED, "Waived"), *choices])
        multiples = range(max(case.plan_year.life_max_multiple, start.life or 0) + 1)
        self.fields[Benefit.LIFE] = forms.TypedChoiceField(
            label=Benefit.LIFE.label, coerce=int, choices=[(n, f"{n}× salary" if n else "Waived") for n in multiples]
        )

    def groups(self) -> dict[str, list[forms.BoundField]]:
        names = {
            "plans": HEALTH_PLANS,
            "accounts": ACCOUNTS,
            "protection": (Benefit.LIFE, *DISABILITY),
            "hsa_facts": HsaFacts.model_fields,
            "care_facts": CareFacts.model_fields,
        }
        return {group: [self[str(name)] for name in fields] for group, fields in names.items()}


class _Row(forms.Form):
    """A row of a table, where the column's heading stands in for a label."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.visible_fields():
            field.field.widget.attrs["aria-label"] = field.label


class PersonForm(_Row):
    name = forms.CharField(max_length=120)
    relationship = forms.ChoiceField(choices=[("", "---------"), *Relationship.choices()])
    birth_date = forms.DateField(widget=DateInput)
    medical = forms.BooleanField(label="Medical", required=False, initial=True)
    dental = forms.BooleanField(label="Dental", required=False, initial=True)
    vision = forms.BooleanField(label="Vision", required=False, initial=True)
    disabled = forms.BooleanField(label="Disabled", required=False)
    tax_dependent = forms.BooleanField(label="Partner is a tax dependent", required=False)
    remove = forms.BooleanField(label="Remove", required=False)


class ShareForm(_Row):
    name = forms.CharField(max_length=120)
    relationship = forms.CharField(max_length=120, required=False)
    percent = forms.DecimalField(max_digits=5, decimal_places=2)
    contingent = forms.BooleanField(label="Contingent", required=False)
    remove = forms.BooleanField(label="Remove", required=False)


PersonRows = forms.formset_factory(PersonForm, extra=SPARE_ROWS, max_num=2 * MOST_PEOPLE, validate_max=True)
ShareRows = forms.formset_factory(ShareForm, extra=SPARE_ROWS, max_num=3 * MOST_PEOPLE, validate_max=True)


class ElectionForms:
    """Every election of one employee, filled in from `start`."""

    def __init__(self, data: QueryDict | None, case: Case, start: Elections) -> None:
        self.start = start
        people = [
            dict(person) | {benefit.value: person in start.covered(benefit) for benefit in HEALTH_PLANS}
            for person in start.people or ()
        ]
        shares = [*map(dict, start.beneficiaries), *(dict(s, contingent=True) for s in start.contingent_beneficiaries)]
        self.choices = ChoicesForm(data, case, start)
        self.people = PersonRows(data, prefix="people", initial=people)
        self.shares = ShareRows(data, prefix="shares", initial=shares)

    def is_valid(self) -> bool:
        return all([self.choices.is_valid(), self.people.is_valid(), self.shares.is_valid()])

    def elections(self) -> Elections:
        values = self.choices.cleaned_data
        people, shares = (
            [row for row in rows.cleaned_data if row and not row["remove"]] for rows in (self.people, self.shares)
        )
        left_off = {each: tuple(row["name"] for row in people if not row[each]) for each in HEALTH_PLANS}
        named = [(row["contingent"], _share(row)) for row in shares] if values["life"] else []
        bars = [bar for bar in HsaBar if bar in values["bars"] or (bar is HsaBar.MEDICARE and values["medicare_from"])]
        return Elections(
            **{each.value: values[each] or ZERO if each in ACCOUNTS else values[each] for each in Benefit},
            people=tuple(Person.model_validate(row) for row in people),
            spouse_has_other_cover=self.start.spouse_has_other_cover,
            left_off={benefit: names for benefit, names in left_off.items() if names},
            beneficiaries=tuple(share for contingent, share in named if not contingent),
            contingent_beneficiaries=tuple(share for contingent, share in named if contingent),
            hsa_facts=HsaFacts(
                bars=tuple(bars),
                medicare_from=values["medicare_from"],
                spouse_contributes=values["spouse_contributes"] or ZERO,
            ),
            care_facts=CareFacts.model_validate(values | {"name": values["name"] or None}),
        )


def _share(row: dict[str, Any]) -> Share:
    return Share(name=row["name"], relationship=row["relationship"] or "other", percent=row["percent"])


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label="Why are you entering this?",
        max_length=500,
        widget=forms.Textarea({"rows": 2}),
        help_text="It is kept with the record, under your name. Leave out health details.",
    )
