from policy.models.answers import Answer
from policy.models.audit import Audit
from policy.models.benefits import Adjustment, Benefit, Offering, Plan, TierList
from policy.models.carriers import Carrier
from policy.models.edits import SetupEdit
from policy.models.eligibility import EmployeeClass, Fact, StartRule
from policy.models.employees import Employee
from policy.models.employer import Employer
from policy.models.imports import ColumnMatch
from policy.models.jobs import Job, JobPiece
from policy.models.payroll import DeductionCode, PayCalendar, PayDate
from policy.models.people import Ssn
from policy.models.plan_years import LegalCeilings, PlanYear
from policy.models.providers import Provider

__all__ = [
    "Adjustment",
    "Answer",
    "Audit",
    "Benefit",
    "Carrier",
    "ColumnMatch",
    "DeductionCode",
    "Employee",
    "EmployeeClass",
    "Employer",
    "Fact",
    "Job",
    "JobPiece",
    "LegalCeilings",
    "Offering",
    "PayCalendar",
    "PayDate",
    "Plan",
    "PlanYear",
    "Provider",
    "SetupEdit",
    "Ssn",
    "StartRule",
    "TierList",
]
