"""A fictional employer, as ordinary rows that HR can edit."""

from datetime import date
from decimal import Decimal
from typing import Any

from django.db import transaction

from policy import catalog, models
from policy.audit import history
from policy.rules.codes import Frequency, Tier
from policy.rules.pay_calendars import pay_dates

DEMO_DATE = date(2026, 11, 5)
FIRST_FRIDAY_PAID = date(2027, 1, 8)

PLAN_YEAR = {
    "year": 2027,
    "enrollment_opens": date(2026, 11, 1),
    "enrollment_closes": date(2026, 11, 20),
    "hsa_limit_single": 4500,
    "hsa_limit_family": 9000,
    "healthcare_fsa_limit": 3300,
    "dependent_care_limit": 5000,
    "dependent_care_separate_limit": 3750,
    "life_rate_per_thousand": Decimal("0.08"),
}

# Benefit, code, name, monthly rates in the order of Tier, and terms.
PLANS: list[tuple[str, str, str, tuple[int, ...], dict[str, Any]]] = [
    (
        "medical",
        "EPO_VALUE",
        "Value EPO",
        (90, 210, 190, 310),
        {
            "deductible_single": 1250,
            "deductible_family": 2500,
            "out_of_pocket_single": 4500,
            "out_of_pocket_family": 9000,
            "coinsurance_percent": 20,
            "prescriptions": "$15 / $45 / $90",
        },
    ),
    (
        "medical",
        "HDHP_HSA",
        "HSA Advantage HDHP",
        (70, 170, 150, 250),
        {
            "deductible_single": 2500,
            "deductible_family": 5000,
            "out_of_pocket_single": 5000,
            "out_of_pocket_family": 10000,
            "coinsurance_percent": 20,
            "prescriptions": "20% after deductible",
            "out_of_network": True,
            "hsa_eligible": True,
            "hsa_deposit_single": 750,
            "hsa_deposit_family": 1500,
        },
    ),
    (
        "medical",
        "PPO_STANDARD",
        "Standard PPO",
        (160, 320, 290, 440),
        {
            "deductible_single": 1500,
            "deductible_family": 3000,
            "out_of_pocket_single": 4000,
            "out_of_pocket_family": 8000,
            "coinsurance_percent": 10,
            "prescriptions": "$10 / $40 / $80",
            "out_of_network": True,
        },
    ),
    ("dental", "basic", "Basic dental", (24, 56, 56, 56), {"annual_maximum": 1500}),
    (
        "dental",
        "premium",
        "Premium dental",
        (42, 96, 96, 96),
        {"annual_maximum": 2500, "orthodontia_percent": 50, "orthodontia_maximum": 2000},
    ),
    ("vision", "standard", "Standard vision", (10, 24, 24, 24), {"summary": "one exam a year; $150 for frames"}),
    ("short_term_disability", "std", "Short-term disability", (15,) * 4, {"summary": "60% of pay for 12 weeks"}),
    ("long_term_disability", "ltd", "Long-term disability", (20,) * 4, {"summary": "60% of pay after 90 days"}),
]

PROVIDERS = [
    ("Dr. Maya Chen", "Family medicine", "HDHP_HSA PPO_STANDARD"),
    ("Dr. Anita Patel", "Pediatrics", "EPO_VALUE HDHP_HSA PPO_STANDARD"),
    ("Dr. Vikram Patel", "Cardiology", "PPO_STANDARD"),
    ("Dr. Luis Ortega", "Internal medicine", "EPO_VALUE HDHP_HSA PPO_STANDARD"),
    ("Dr. Hannah Brandt", "Obstetrics", "HDHP_HSA PPO_STANDARD"),
    ("Dr. Tobias Adeyemi", "Orthopedics", "EPO_VALUE PPO_STANDARD"),
    ("Dr. Thuy Nguyễn", "Dermatology", "EPO_VALUE HDHP_HSA PPO_STANDARD"),
    ("Dr. Colm O'Rourke", "Family medicine", "EPO_VALUE"),
    ("Dr. Miriam Feldstein", "Psychiatry", "HDHP_HSA PPO_STANDARD"),
    ("Dr. Kenji Watanabe", "Allergy", "EPO_VALUE HDHP_HSA"),
    ("Dr. Farah Siddiqui", "Endocrinology", "HDHP_HSA PPO_STANDARD"),
    ("Alder Creek Hospital", "Hospital", "EPO_VALUE HDHP_HSA PPO_STANDARD"),
    ("Larkspur Urgent Care", "Urgent care", "HDHP_HSA PPO_STANDARD"),
]

# ID, name, born, hired, left, weekly hours, salary, paid, state.
EMPLOYEES = [
    ("E-1042", "Alex Rivera", "1985-08-22", "2024-06-10", None, 40, 78000, "semimonthly", "OR"),
    ("E-2040", "Taylor Morgan", "1998-01-30", "2025-02-01", None, 20, 42000, "semimonthly", "CA"),
    ("E-3107", "Dana Okafor", "1969-05-04", "2015-09-14", None, 40, 104000, "biweekly", "TX"),
    ("E-4415", "Jesse Lindgren", "1996-11-17", "2027-06-14", None, 40, 60000, "semimonthly", "WA"),
    ("E-5220", "Noor Haddad", "1990-02-09", "2021-04-05", "2026-09-18", 40, 69000, "biweekly", "OR"),
]


class NotADemoDatabase(Exception):
    """The database holds someone's real data."""


def holds_real_data() -> bool:
    employer = models.Employer.load()
    is_named = employer.name != models.Employer().name
    return not employer.is_demo and (is_named or models.Employee.objects.exists() or models.PlanYear.objects.exists())


@transaction.atomic
def load() -> bool:
    """Fill an empty database, and say whether it did. A demo that is already there keeps its edits."""
    if holds_real_data():
        raise NotADemoDatabase
    if models.Employer.load().is_demo:
        return False
    models.Employer(
        pk=models.Employer.ID,
        name="Juniper Works",
        hr_email="benefits@juniper.example",
        hr_phone="503-555-0142",
        time_zone="America/Los_Angeles",
        is_demo=True,
        demo_date=DEMO_DATE,
    ).save()
    year = models.PlanYear.objects.create(**PLAN_YEAR)
    _load_plans(year)
    for frequency in (Frequency.SEMIMONTHLY, Frequency.BIWEEKLY):
        calendar = year.pay_calendars.create(frequency=frequency)
        days = pay_dates(frequency, year.year, FIRST_FRIDAY_PAID)
        history.create([models.PayDate(calendar=calendar, date=day) for day in days], history.Cause("Demo data"))
    _load_employees()
    catalog.mark_edited()
    return True


def _load_plans(year: models.PlanYear) -> None:
    plans = {}
    for benefit, code, name, rates, terms in PLANS:
        by_tier = {f"rate_{tier}": rate for tier, rate in zip(Tier, rates, strict=True)}
        plans[code] = year.plans.create(benefit=benefit, code=code, name=name, **by_tier, **terms)
    providers = models.Provider.objects.bulk_create(
        models.Provider(name=name, specialty=specialty) for name, specialty, _ in PROVIDERS
    )
    network = models.Provider.plans.through
    network.objects.bulk_create(
        network(provider=provider, plan=plans[code])
        for provider, (_, _, codes) in zip(providers, PROVIDERS, strict=True)
        for code in codes.split()
    )
    history.record(providers, history.Cause("Demo data"), added=True)


def _load_employees() -> None:
    for employee_id, name, born, hired, left, hours, salary, paid, state in EMPLOYEES:
        first_name, last_name = name.split()
        models.Employee.objects.create(
            employee_id=employee_id,
            first_name=first_name,
            last_name=last_name,
            email=f"{first_name}.{last_name}@juniper.example".lower(),
            birth_date=born,
            hire_date=hired,
            status="terminated" if left else "active",
            termination_date=left,
            weekly_hours=hours,
            annual_salary=Decimal(salary),
            pay_frequency=paid,
            state=state,
        )
