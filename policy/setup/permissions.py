"""What the HR group may do with plans and people."""

EVERYTHING = ("view", "add", "change", "delete")

RIGHTS = {
    "answer": EVERYTHING,
    "audit": ("view",),
    # Payroll exports need a code for every benefit, and a year without ceilings goes unchecked.
    "deductioncode": ("view", "change"),
    "legalceilings": ("view", "add", "change"),
    "employee": EVERYTHING,
    "employer": ("view", "change"),
    "paycalendar": EVERYTHING,
    "paydate": EVERYTHING,
    "plan": EVERYTHING,
    "planyear": EVERYTHING,
    "provider": EVERYTHING,
}

HR_PERMISSIONS = [f"policy.{action}_{model}" for model, actions in RIGHTS.items() for action in actions]
