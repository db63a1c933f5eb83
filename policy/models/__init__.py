from policy.models.answers import Answer
from policy.models.audit import Audit
from policy.models.employees import Employee
from policy.models.employer import Employer
from policy.models.payroll import DeductionCode, PayCalendar, PayDate
from policy.models.plan_years import LegalCeilings, PlanYear
from policy.models.plans import Plan
from policy.models.providers import Provider

__all__ = [
    "Answer",
    "Audit",
    "DeductionCode",
    "Employee",
    "Employer",
    "LegalCeilings",
    "PayCalendar",
    "PayDate",
    "Plan",
    "PlanYear",
    "Provider",
]
