"""What someone who does nothing keeps of last year's elections."""

from policy.rules import hsa
from policy.rules.case import Case
from policy.rules.codes import DISABILITY, HEALTH_PLANS, WAIVED, Benefit
from policy.rules.elections import NOTHING, Elections
from policy.rules.money import ZERO


def keep(case: Case, last_year: Elections) -> Elections:
    """Whatever this year's rules still allow. An FSA must be elected afresh, so each goes to zero."""
    plan_year = case.plan_year
    people = tuple(
        person
        for person in last_year.people or ()
        if not (ages_out := plan_year.ages_out_on(person)) or ages_out > case.starts_on
    )
    choices: dict[str, object] = {}
    for benefit in HEALTH_PLANS:
        code = last_year.choice(benefit)
        choices[benefit.value] = code if any(plan.code == code for plan in plan_year.offered(benefit)) else WAIVED
    for benefit in DISABILITY:
        choices[benefit.value] = last_year.takes(benefit) and bool(plan_year.offered(benefit))
    life = min(last_year.life or 0, plan_year.life_max_multiple)

    elections = NOTHING.but(
        **choices,
        people=people,
        spouse_has_other_cover=last_year.spouse_has_other_cover,
        left_off=last_year.left_off,
        hsa_facts=last_year.hsa_facts,
        life=life,
        beneficiaries=last_year.beneficiaries if life else (),
        contingent_beneficiaries=last_year.contingent_beneficiaries if life else (),
    )
    can_fund = hsa.is_available(case, elections) and case.pay_dates_until(last_year.hsa_facts.last_day(plan_year.year))
    most = hsa.allowance(case, elections).most if can_fund else ZERO
    return elections.but(hsa=min(last_year.amount(Benefit.HSA), most))
