"""Dental, vision, life and disability."""

from enrollment.engine.markdown import bullets, escape, paragraphs, sentences, table
from enrollment.guide.presenter import plans
from policy.rules import life
from policy.rules.case import Case
from policy.rules.codes import DISABILITY, Benefit, Tier
from policy.rules.elections import Elections, tier_of
from policy.rules.lines import Line
from policy.rules.money import dollars, round_dollars


def dental_and_vision(case: Case, elections: Elections) -> str:
    dental = case.plan_year.offered(Benefit.DENTAL)
    return paragraphs(
        "Here are your dental and vision options.",
        plans.side_by_side(case, dental, tier_of(elections.covered(Benefit.DENTAL))) if dental else "",
        _options(case, Benefit.VISION, tier_of(elections.covered(Benefit.VISION))),
    )


def life_and_disability(case: Case) -> str:
    return paragraphs(
        "Here are your life and disability options.",
        life_table(case),
        "\n".join(_options(case, kind, Tier.EMPLOYEE_ONLY) for kind in DISABILITY),
    )


def life_table(case: Case) -> str:
    rows = []
    for multiple in range(1, case.plan_year.life_max_multiple + 1):
        line = life.line(case, multiple)
        price = dollars(case.premium_per_paycheck(line.monthly_as_elected))
        review = "Needed" if life.needs_evidence(case, line) else "Not needed"
        rows.append([f"{multiple}× salary", round_dollars(line.requested_cover), price, review])
    return table(["Supplemental life", "Coverage", "Per paycheck", "Insurer's review"], rows) if rows else ""


def life_cover(case: Case, multiple: int, line: Line) -> str:
    text = f"**Life at {multiple}× salary** ({round_dollars(line.requested_cover)}): "
    return sentences(f"{text}{plans.cost(case, line.monthly_as_elected)}.", evidence(case, line))


def evidence(case: Case, line: Line) -> str:
    if not life.needs_evidence(case, line):
        return ""
    return (
        f"Coverage above {round_dollars(line.cover_in_force)} needs evidence of insurability, a separate review by "
        f"the insurer. While that is pending you have {round_dollars(line.cover_in_force)} and pay "
        f"{dollars(case.premium_per_paycheck(line.monthly))} a paycheck."
    )


def _options(case: Case, benefit: Benefit, tier: Tier) -> str:
    return bullets(
        f"**{escape(plan.name)}**: {plans.cost(case, plan.rates[tier])}"
        + (f" ({escape(plan.summary)})" if plan.summary else "")
        for plan in case.plan_year.offered(benefit)
    )
