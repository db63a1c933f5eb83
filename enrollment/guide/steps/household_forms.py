"""The forms that add a dependent, edit one, and put one on plans."""

from collections.abc import Sequence
from datetime import date

from enrollment.engine import Button, Field, Form
from enrollment.guide.controls import YES_OR_NO, name_fields
from enrollment.guide.draft import Draft
from enrollment.guide.states import PersonDetails
from enrollment.guide.tools.household import AddPeople, RemovePeople
from enrollment.guide.tools.people import EditPerson, JoinPlans
from policy.rules.benefits import Benefit
from policy.rules.codes import Relationship
from policy.rules.elections import TAXED_AGE, Person
from policy.rules.identity import split_name

DISABLED = "Disabled and dependent on you?"
EVERY_KIND = tuple(Relationship.choices())
PARTNER_KINDS = tuple(each for each in EVERY_KIND if each[0] != Relationship.CHILD)


def adding(rows: Sequence[PersonDetails], *, spare: int = 0, folded: str = "") -> Form:
    """One row for each person expected, and `spare` more for children. A row that is left blank is ignored."""
    fields: list[Field] = []
    children = 0
    for index, row in enumerate([*rows, *[PersonDetails(relationship=Relationship.CHILD)] * spare]):
        is_child = row.relationship is Relationship.CHILD
        children += is_child
        first, last = (row.name or "", row.last_name) if row.last_name else split_name(row.name or "")
        kinds = PARTNER_KINDS if row.relationship and not is_child else EVERY_KIND
        own = [
            *name_fields(first, last, row.birth_date),
            Field("relationship", "Relationship", "hidden" if is_child else "select", kinds, row.relationship or ""),
        ]
        if row.relationship is None:
            own += [
                Field("disabled", DISABLED, "select", YES_OR_NO),
                Field("tax_dependent", "If a partner: your tax dependent?", "select", YES_OR_NO),
            ]
        group = f"Child {children}" if is_child else "Spouse or partner" if row.relationship else "Dependent"
        fields += [each.in_row(f"people.{index}", group, spare=index >= len(rows)) for each in own]
    return Form(AddPeople, tuple(fields), folded=folded)


def editing(flow: Draft, person: Person, *, is_open: bool = False) -> Form:
    name = flow.name_of(person.id)
    fields = [
        Field("who", "", "hidden", value=person.id),
        Field("name_is_whole", "", "hidden", value="true"),
        *name_fields(person.first_name, person.last_name, person.birth_date, required=True),
        Field("relationship", "Relationship", "select", EVERY_KIND, person.relationship, required=True),
        Field("disabled", DISABLED, "select", YES_OR_NO, _yes_or_no(person.disabled), required=True),
    ]
    is_grown = person.is_child and date(person.birth_date.year + TAXED_AGE, 1, 1) <= flow.case.plan_year.ends_on
    if is_grown or person.relationship is Relationship.DOMESTIC_PARTNER:
        fields += [Field("tax_dependent", "Your tax dependent?", "select", YES_OR_NO, _yes_or_no(person.tax_dependent))]
    # Remove is there even when it would be refused, since the refusal says what it takes.
    remove = Button(f"Remove {name}", RemovePeople(names=[person.id]), style="quiet")
    return Form(EditPerson, tuple(fields), folded="" if is_open else f"Edit or remove {name}", buttons=(remove,))


def joining(flow: Draft, person: Person, benefits: Sequence[Benefit]) -> Form:
    options = tuple((each.code, each.name) for each in benefits)
    ticked = tuple(each.code for each in benefits if person in flow.case.covered(flow.elections, each))
    plans = Field("benefits", f"Plans for {flow.name_of(person.id)}", "checkboxes", options, ticked)
    return Form(JoinPlans, (Field("who", "", "hidden", value=person.id), plans))


def _yes_or_no(answer: bool | None) -> str:
    return "" if answer is None else str(answer).lower()
