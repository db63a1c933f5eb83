"""What the HR group may do with plans and people."""

EVERYTHING = ("view", "add", "change", "delete")

RIGHTS = {
    "answer": EVERYTHING,
    "audit": ("view",),
    # Payroll exports need a code for every benefit, and a year without ceilings goes unchecked.
    "deductioncode": ("view", "change"),
    "legalceilings": ("view", "add", "change"),
    "employer": ("view", "change"),
    **dict.fromkeys(("employee", "provider", "planyear", "paycalendar", "paydate", "plan"), EVERYTHING),
    **dict.fromkeys(
        ("employeeclass", "fact", "startrule", "tierlist", "offering", "adjustment", "carrier"), EVERYTHING
    ),
}

HR_PERMISSIONS = [f"policy.{action}_{model}" for model, actions in RIGHTS.items() for action in actions]
