"""The buttons and forms of the household step."""

from collections.abc import Sequence
from typing import Literal

from enrollment.engine import Button, Control, Field, Form
from enrollment.guide.steps.household_tools import (
    TIER_LABELS,
    AddPeople,
    ChooseTier,
    CoverPeople,
    PersonDetails,
    ReportOtherCover,
)
from policy.rules.codes import Benefit, Relationship, Tier
from policy.rules.elections import Elections

YES_OR_NO = (("true", "Yes"), ("false", "No"))
OTHER_COVER = (
    Button("Yes", ReportOtherCover(has_other_cover=True)),
    Button("No", ReportOtherCover(has_other_cover=False)),
    Button("Not sure", ReportOtherCover(), style="quiet"),
)


def tiers(*, besides: Tier | None = None) -> list[Control]:
    style: Literal["quiet", "choice"] = "quiet" if besides else "choice"
    return [Button(label, ChooseTier(tier=tier), style=style) for tier, label in TIER_LABELS.items() if tier != besides]


def people_form(rows: Sequence[PersonDetails], *, folded: str = "") -> Form:
    """One row for each person expected. A row that is left blank is ignored."""
    fields: list[Field] = []
    children = 0
    for index, row in enumerate(rows):
        path, is_partner = f"people.{index}", row.relationship not in (None, Relationship.CHILD)
        children += row.relationship is Relationship.CHILD
        group = "Spouse or partner" if is_partner else f"Child {children}" if row.relationship else "Dependent"
        born = row.birth_date.isoformat() if row.birth_date else ""
        kinds = tuple(Relationship.choices()[: 2 if is_partner else 3])
        fields += [
            Field(f"{path}.name", "Full name", value=row.name or "", group=group),
            Field(f"{path}.birth_date", "Birth date", "date", value=born, group=group),
            Field(
                f"{path}.relationship",
                "Relationship",
                "hidden" if row.relationship is Relationship.CHILD else "select",
                kinds,
                row.relationship or "",
                group=group,
            ),
        ]
        if is_partner:
            fields.append(Field("spouse_has_other_cover", "Can get other coverage?", "select", YES_OR_NO, group=group))
        elif row.relationship is None:
            fields += [
                Field(f"{path}.disabled", "Disabled and dependent on you?", "select", YES_OR_NO, group=group),
                Field(f"{path}.tax_dependent", "If a partner: your tax dependent?", "select", YES_OR_NO, group=group),
            ]
    return Form(AddPeople, tuple(fields), folded=folded)


def who_is_covered(elections: Elections, benefit: Benefit) -> list[Control]:
    if not elections.people:
        return []
    names = tuple((person.name, person.name) for person in elections.people)
    covered = tuple(person.name for person in elections.covered(benefit))
    fields = (
        Field("benefit", "", "hidden", value=benefit.value),
        Field("names", f"On the {benefit.phrase} plan with you", "checkboxes", names, covered),
    )
    return [Form(CoverPeople, fields, folded=f"Choose who is on {benefit.phrase}")]
