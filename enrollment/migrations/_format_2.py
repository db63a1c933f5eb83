"""Format 1's JSON in, format 2's out. It imports nothing of the app's, so later changes to the rules never reach it.

Both formats leave out a field that has its default. A record's lines and the coverage lines pass through the one
function, `line`: the daily run compares them, and would book again any that differed.
"""

from decimal import Decimal

FORMAT = {"format": 2}
TIERS = ("employee_only", "employee_spouse", "employee_children", "family")
# In the order of a statement's rows: each one's kind, name and tax treatment.
BENEFITS = {
    "medical": ("people", "Medical", "pre_tax"),
    "hsa": ("account", "HSA", "pre_tax"),
    "healthcare_fsa": ("account", "Healthcare FSA", "pre_tax"),
    "limited_fsa": ("account", "Limited-purpose FSA", "pre_tax"),
    "dental": ("people", "Dental", "pre_tax"),
    "vision": ("people", "Vision", "pre_tax"),
    "life": ("amount", "Supplemental life", "post_tax"),
    "short_term_disability": ("pay", "Short-term disability", "post_tax"),
    "long_term_disability": ("pay", "Long-term disability", "post_tax"),
    "dependent_care": ("account", "Dependent-care FSA", "pre_tax"),
}
HEALTH_ACCOUNTS = ("hsa", "healthcare_fsa", "limited_fsa")
DISABILITY = ("short_term_disability", "long_term_disability")
RENAMED_IN_A_LINE = {"requested_cover": "amount", "cover_in_force": "amount_in_force"}


def line(old):
    kind, name, tax = BENEFITS[old["benefit"]]
    new = FORMAT | {"name": name, "kind": kind, "tax": tax}
    new |= {RENAMED_IN_A_LINE.get(key, key): value for key, value in old.items()}
    # Rates were the employee's share. The employer's is left out, which means unknown.
    rates, per_thousand = new.pop("rates", None), new.pop("rate_per_thousand", "0")
    if kind == "people":
        new["rate"] = {"employee": [rates[tier] for tier in TIERS]}
    elif kind == "pay":
        new["rate"] = {"employee": rates["employee_only"]}
    elif kind == "amount":
        new["rate"] = {"basis": "per_1000", "employee": per_thousand}
        new |= {"plan_code": "life", "plan_name": name, "has_beneficiaries": True}
    if "hsa_deposits" in old:
        new["hsa_deposits"] = [old["hsa_deposits"][tier] for tier in TIERS]
    return new


def choice(code, answer, disability_plan):
    """A waiver is empty. `disability_plan` gives the code of the plan that a plain yes stood for."""
    kind = BENEFITS[code][0]
    if kind == "people":
        return {} if answer == "waived" else {"plan": answer}
    if kind == "account":
        return {"amount": answer} if Decimal(answer) else {}
    if not answer:
        return {}
    return {"plan": "life", "multiple": str(answer)} if kind == "amount" else {"plan": disability_plan(code)}


def statement(old):
    plans = {quote["line"]["benefit"]: quote["line"].get("plan_code") for quote in old["quotes"]}
    elections = dict(old["elections"])
    elections["choices"] = {code: choice(code, elections.pop(code), plans.get) for code in BENEFITS}
    waits = "EVIDENCE_OF_INSURABILITY" in old.get("pending", ())
    new = FORMAT | old
    new["elections"] = elections
    new["offered"] = [[code, BENEFITS[code][1]] for code in BENEFITS if _had_a_row(code, old, plans)]
    new["quotes"] = [_quote(each, waits) for each in old["quotes"]]
    if "interim" in old:
        new["interim"] = [line(each) for each in old["interim"]]
    return new


def _quote(old, waits):
    new = old | {"line": line(old["line"])}
    return new | {"needs_evidence": True} if waits and old["line"]["benefit"] == "life" else new


def _had_a_row(code, old, taken):
    """One row, the healthcare FSA's, said "Waived" for all three health accounts."""
    if code in taken or code not in HEALTH_ACCOUNTS:
        return True
    if Decimal(old.get("employer_hsa_deposit", 0)):
        return code == "hsa"
    return code == "healthcare_fsa" and taken.keys().isdisjoint(HEALTH_ACCOUNTS)


def step_state(step, old, disability_plan):
    if step == "household":
        return {key: value for key, value in old.items() if key != "other_cover_answered"}
    if step == "commit" and (record := old.get("enrollment_record")):
        return {"enrollment_record": record | {"statement": statement(record["statement"])}}
    if step == "ancillary":
        choices = {code: choice(code, answer, disability_plan) for code, answer in old.items()}
        # A yes to a plan that has since been deleted is asked again.
        choices = {code: each for code, each in choices.items() if each != {"plan": None}}
        return {"choices": choices} if choices else {}
    return old


def call(old):
    given = old["arguments"]
    if old["tool"] == "price_life":
        return {"tool": "price_cover", "arguments": {"benefit": "life", **given}}
    if old["tool"] != "elect_ancillary":
        return old
    choices = [{"benefit": code, "plan": given[code]} for code in ("dental", "vision") if code in given]
    if "life_multiple" in given:
        choices.append({"benefit": "life", "multiple": given["life_multiple"]})
    elif "life_amount" in given:
        choices.append({"benefit": "life", "amount": given["life_amount"]})
    for code in DISABILITY:
        if code in given:
            choices.append({"benefit": code} if given[code] else {"benefit": code, "plan": "waived"})
    return {"tool": "elect_benefits", "arguments": {"choices": choices}}


def position(old, disability_plan):
    """For a chat of the benefits flow. Any other flow's position changes only its format."""
    new = FORMAT | _with_calls(old)
    if "last_call" in old:
        new["last_call"] = call(old["last_call"])
    if "undo" in old:
        new["undo"] = [_snapshot(each, disability_plan) for each in old["undo"]]
    return new


def _snapshot(old, disability_plan):
    states = {step: state and step_state(step, state, disability_plan) for step, state in old["states"].items()}
    return _with_calls(old) | {"states": states}


def _with_calls(old):
    return old | {key: [call(each) for each in old[key]] for key in ("proposal", "offers", "deferred") if key in old}
