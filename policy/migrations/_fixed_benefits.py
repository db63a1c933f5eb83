"""What the columns of the ten fixed benefits come to in the new ones. Each takes a row, or a history row of it.

It imports nothing of the app's, so later changes to the rules never reach it.
"""

import re
from datetime import date

# In the order in which they were asked: each one's kind and name.
BENEFITS = {
    "medical": ("people", "Medical"),
    "hsa": ("account", "HSA"),
    "healthcare_fsa": ("account", "Healthcare FSA"),
    "limited_fsa": ("account", "Limited-purpose FSA"),
    "dental": ("people", "Dental"),
    "vision": ("people", "Vision"),
    "life": ("amount", "Supplemental life"),
    "short_term_disability": ("pay", "Short-term disability"),
    "long_term_disability": ("pay", "Long-term disability"),
    "dependent_care": ("account", "Dependent-care FSA"),
}
TIERS = ("employee_only", "employee_spouse", "employee_children", "family")
# The new bounds. The old columns had none, and a figure past one would keep the whole catalog from loading.
MOST_MONEY, MOST_RATE, MOST_DAYS, LONGEST_ALIAS, FIRST_DAY = 100_000_000, 1_000_000, 365, 80, date(2000, 1, 1)


def one_line(text):
    """Text pasted from a spreadsheet could hold a tab."""
    return re.sub(r"[\x00-\x1f\x7f]", " ", text).strip()


def figure(amount, most=MOST_MONEY):
    """JSON holds a decimal as text."""
    return f"{min(amount, most):.2f}".removesuffix(".00")


def year_within_bounds(year):
    days = {name: min(getattr(year, name), MOST_DAYS) for name in ("new_hire_days", "life_event_days", "medicaid_days")}
    costs = ("care_cost_low", "care_cost_moderate", "care_cost_high")
    window = {name: max(getattr(year, name), FIRST_DAY) for name in ("enrollment_opens", "enrollment_closes")}
    return days | window | {name: min(getattr(year, name), MOST_MONEY) for name in costs}


def accounts(year, ceilings):
    """Each account's offering. A figure that is the legal ceiling is left out, which means the same."""

    def own(name):
        amount = getattr(year, name)
        return None if ceilings and amount == getattr(ceilings, name) else min(amount, MOST_MONEY)

    def limits(*names):
        return {name: figure(own(name)) for name in names if own(name) is not None}

    return {
        "hsa": {"limits": limits("hsa_limit_single", "hsa_limit_family", "hsa_catch_up")},
        "healthcare_fsa": {"most": own("healthcare_fsa_limit")},
        "limited_fsa": {"most": own("healthcare_fsa_limit")},
        "dependent_care": {"most": own("dependent_care_limit"), "limits": limits("dependent_care_separate_limit")},
    }


def life(year):
    """Its offering. One that was turned off still needs something on sale, though its plan is retired."""
    multiples = [str(each) for each in range(1, max(year.life_max_multiple, 1) + 1)]
    guaranteed = {"multiple": str(year.life_guaranteed_multiple)}
    return {"beneficiaries": True, "amount": {"multiples": multiples}, "guaranteed": guaranteed}


def life_plan(year):
    rate = {"basis": "per_1000", "employee": f"{year.life_rate_per_thousand.normalize():f}"}
    return {"code": "life", "name": BENEFITS["life"][1], "retired": not year.life_max_multiple, "rates": [rate]}


def plan(old):
    """The rates were the employee's share. The employer's is left out, which means unknown."""
    rates = [figure(getattr(old, f"rate_{tier}"), MOST_RATE) for tier in TIERS]
    deposits = [figure(old.hsa_deposit_single), *[figure(old.hsa_deposit_family)] * 3]
    aliases = (one_line(each)[:LONGEST_ALIAS] for each in old.aliases_with_commas.split(","))
    scheme, colon, address = old.document_url.partition(":")
    return {
        "name": one_line(old.name),
        "aliases": [each for each in aliases if each],
        "summary": one_line(old.summary),
        "document_url": scheme.lower() + colon + address,
        "terms": _terms(old),
        "hsa_deposit": deposits if old.benefit == "medical" and old.hsa_eligible else None,
        "rates": [{"employee": rates if BENEFITS[old.benefit][0] == "people" else rates[0]}],
    }


def _terms(old):
    """Only those that its benefit's page had. In the other columns, zero meant that they did not apply."""
    if old.benefit == "medical":
        terms = {
            "deductible": [figure(old.deductible_single), figure(old.deductible_family)],
            "out_of_pocket": [figure(old.out_of_pocket_single), figure(old.out_of_pocket_family)],
            "coinsurance": figure(old.coinsurance_percent),
            "out_of_network": old.out_of_network,
            "prescriptions": one_line(old.prescriptions),
        }
    elif old.benefit == "dental":
        terms = {
            "annual_maximum": figure(old.annual_maximum),
            "orthodontia_percent": figure(old.orthodontia_percent),
            "orthodontia_maximum": old.orthodontia_maximum and figure(old.orthodontia_maximum),
        }
    else:
        terms = {}
    return {name: value for name, value in terms.items() if value}
