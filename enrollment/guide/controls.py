"""Buttons and forms that more than one step shows, or that are long to build."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from functools import lru_cache

from enrollment.engine import Control, Field, Form
from enrollment.guide.draft import Draft
from enrollment.guide.occasion import REMEMBERED
from enrollment.guide.presenter import plans
from enrollment.guide.tools.elections import ElectBenefits
from enrollment.guide.tools.household import CoverPeople
from policy.rules import offers
from policy.rules.benefits import Benefit
from policy.rules.case import Case
from policy.rules.codes import PEOPLE, WAIVED, Period
from policy.rules.elections import WAIVER, Choice, Elections
from policy.rules.money import plain

YES_OR_NO = (("true", "Yes"), ("false", "No"))
PERIODS = tuple((period.value, period.phrase) for period in (Period.YEAR, Period.MONTH, Period.PAYCHECK))
MOST_RADIO_BUTTONS = 6


def amount_fields(current: Decimal | None) -> tuple[Field, ...]:
    return (
        Field("amount", "Amount", "money", value=f"{current:.2f}" if current else "", required=True),
        Field("per", "How often", "select", PERIODS, Period.YEAR.value, required=True),
    )


def benefits_form(flow: Draft, benefits: Sequence[Benefit]) -> Form:
    fields = (field for index, each in enumerate(benefits) for field in _choice_fields(flow, each, f"choices.{index}"))
    return Form(ElectBenefits, tuple(fields))


def shows_prices(flow: Draft, benefit: Benefit) -> bool:
    """Whether its form gives the price of every option: each is then one radio button, beside that for none."""
    options = flow.options_of(benefit)
    has_amounts = any(each.amount or each.multiple for each in options)
    return not has_amounts or (len(options) < MOST_RADIO_BUTTONS and len(flow.plans_of(benefit)) == 1)


@lru_cache(REMEMBERED)
def _price_note(case: Case, elections: Elections, code: str, choice: Choice) -> str:
    return plans.price_note(case, elections, case.plan_year.by_code[code], choice)


def _choice_fields(flow: Draft, benefit: Benefit, path: str) -> list[Field]:
    """They follow from what differs between the options, so any kind of benefit gets its form."""
    answer, open_plans = flow.elections.choices.get(benefit.code), flow.plans_of(benefit)
    on_sale = [*flow.options_of(benefit), *filter(None, [answer])]
    options = [each for each in on_sale if offers.may_choose(flow.case, benefit, each)]
    may_waive = not benefit.automatic and offers.may_choose(flow.case, benefit, WAIVER)
    fields = [Field(f"{path}.benefit", "", "hidden", value=benefit.code)]
    plan_options = [(plan.code, plan.name) for plan in open_plans if any(each.plan == plan.code for each in options)]
    name = "multiple" if on_sale[0].multiple else "amount" if on_sale[0].amount else ""
    if not name:
        is_yes_or_no = len(open_plans) == 1 and benefit.kind != PEOPLE
        plan_options = [(code, "Yes") for code, _ in plan_options] if is_yes_or_no else plan_options
        plan_options += [(WAIVED, "No" if is_yes_or_no else f"No {benefit.phrase}")] * may_waive
        value = "" if answer is None else answer.plan or WAIVED
        notes = tuple(
            (each.plan, _price_note(flow.case, flow.elections, benefit.code, each)) for each in options if each
        )
        return [
            *fields,
            Field(f"{path}.plan", benefit.name, "radio", tuple(plan_options), value, required=True, notes=notes),
        ]

    amounts = {"0": "None"} if may_waive else {}
    amounts |= {plain(getattr(each, name)): plans.amount_label(each) for each in options}
    value = "" if answer is None else plain(getattr(answer, name))
    is_short = len(amounts) <= MOST_RADIO_BUTTONS
    fields.append(
        Field(
            f"{path}.{name}",
            benefit.name,
            "radio" if is_short else "select",
            tuple(amounts.items()),
            value,
            required=True,
            notes=tuple(
                (plain(getattr(each, name)), _price_note(flow.case, flow.elections, benefit.code, each))
                for each in options
                if each
            )
            if shows_prices(flow, benefit)
            else (),
        )
    )
    if len(open_plans) > 1:
        fields.append(
            Field(f"{path}.plan", f"{benefit.name}: plan", "radio", tuple(plan_options), answer.plan if answer else "")
        )
    return fields


def name_fields(first: str, last: str, born: date | None, *, required: bool = False) -> tuple[Field, ...]:
    """A last name is never required, as some people have one name."""
    return (
        Field("name", "First name", value=first, required=required),
        Field("last_name", "Last name", value=last),
        Field("birth_date", "Birth date", "date", value=born.isoformat() if born else "", required=required),
    )


def who_is_covered(flow: Draft, benefit: Benefit) -> list[Control]:
    coverable = flow.case.coverable(flow.elections, benefit)
    if not coverable or benefit.kind != PEOPLE:
        return []
    names = tuple((person.id, flow.name_of(person.id)) for person in coverable)
    covered = tuple(person.id for person in flow.case.covered(flow.elections, benefit))
    plan = benefit.phrase if benefit.phrase.endswith("plan") else f"{benefit.phrase} plan"
    fields = (
        Field("benefit", "", "hidden", value=benefit.code),
        Field("names", f"On the {plan} with you", "checkboxes", names, covered),
    )
    return [Form(CoverPeople, fields, folded=f"Choose who is on the {plan}")]
