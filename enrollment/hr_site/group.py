"""The "HR" group has exactly the rights that running an enrollment needs. "Broker" reads plans and reports."""

from typing import Any

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission

HR_GROUP, BROKER_GROUP = "HR", "Broker"

EVERYTHING = ("view", "add", "change", "delete")
POLICY_RIGHTS = {
    "answer": EVERYTHING,
    "audit": ("view",),
    "job": ("view",),
    "setupedit": ("view", "change"),
    # Payroll exports need a code for every benefit, and a year without ceilings goes unchecked.
    "deductioncode": ("view", "change"),
    "legalceilings": ("view", "add", "change"),
    "employer": ("view", "change"),
    **dict.fromkeys(("employee", "provider", "planyear", "paycalendar", "paydate", "plan"), EVERYTHING),
    **dict.fromkeys(
        ("employeeclass", "fact", "startrule", "tierlist", "offering", "adjustment", "carrier"), EVERYTHING
    ),
}
POLICY_PERMISSIONS = [f"policy.{action}_{model}" for model, actions in POLICY_RIGHTS.items() for action in actions]

# Reading transcripts and exporting Social Security numbers are left out on purpose: they are granted person by person.
ENROLLMENT_PERMISSIONS = (
    "enrollment.view_chatsession",
    "enrollment.view_record",
    "enrollment.view_evidencerequest",
    "enrollment.add_evidencedecision",
    "enrollment.view_evidencedecision",
    "enrollment.view_question",
    "enrollment.change_question",
    "enrollment.view_unansweredquestion",
    "enrollment.delete_unansweredquestion",
    "enrollment.view_document",
    "enrollment.add_document",
    "enrollment.change_document",
    "enrollment.view_noticereceipt",
    "enrollment.add_record",
    "enrollment.view_coverageline",
    "enrollment.view_coverageending",
    "enrollment.add_eventdecision",
    "enrollment.view_eventdecision",
    "enrollment.view_task",
    "enrollment.change_task",
    "enrollment.view_progress",
    "enrollment.view_movein",
    "enrollment.view_export",
    "enrollment.view_carrierfile",
    "enrollment.add_carrierfile",
    "enrollment.view_balance",
    "enrollment.view_moneyfiles",
    "enrollment.view_comparison",
    "enrollment.view_filings",
    "enrollment.view_rehearsal",
    "enrollment.view_report",
    *(f"enrollment.{action}_{model}" for model in ("payrun", "settlement") for action in ("view", "add")),
    *(f"enrollment.{action}_{model}" for model in ("layout", "specialcode", "leave") for action in EVERYTHING),
    "enrollment.add_reminder",
    "enrollment.view_proofrequest",
    "enrollment.change_proofrequest",
    "enrollment.change_proofsettings",
    "enrollment.view_withoutemail",
    "enrollment.add_signinletter",
    "enrollment.view_email",
    "enrollment.change_email",
    "enrollment.view_modelcall",
)

# All that a plan file holds. No page that these open may show a person's pay, chat, documents or numbers.
PLANS = (
    *("planyear", "employeeclass", "fact", "startrule", "paycalendar", "tierlist", "offering", "plan", "adjustment"),
    *("carrier", "legalceilings", "provider", "answer"),
)
BROKER_PERMISSIONS = ("enrollment.view_report", *(f"policy.view_{model}" for model in PLANS))


def install(**signal: Any) -> None:
    """Runs after every migration, so that the groups follow the release."""
    for label in ("policy", "enrollment"):
        create_permissions(apps.get_app_config(label), verbosity=0)
    rights = {f"{x.content_type.app_label}.{x.codename}": x for x in Permission.objects.select_related("content_type")}
    groups = {HR_GROUP: (*POLICY_PERMISSIONS, *ENROLLMENT_PERMISSIONS), BROKER_GROUP: BROKER_PERMISSIONS}
    for name, wanted in groups.items():
        group, _ = Group.objects.get_or_create(name=name)
        group.permissions.set(rights[each] for each in wanted if each in rights)
