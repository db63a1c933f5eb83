"""Who may use each URL, by its route. Every other visitor must be turned away. A new URL needs a line here."""

NOBODY, COLLEAGUE, OWNER, STAFF, HR = "nobody", "another employee", "the owner", "staff with no rights", "HR"
BROKER = "a broker"

EVERYONE = {NOBODY, COLLEAGUE, OWNER, STAFF, HR, BROKER}
ADMIN = {STAFF, HR, BROKER}
READERS = {HR, BROKER}
ONLY_HR = {HR}
# Superusers, or no one at all.
CLOSED = set()
# HR has the right, but the walk's record depends on the row.
IN_USE = set()


def editor(path, *, view=ONLY_HR, add=ONLY_HR, delete=ONLY_HR):
    """The pages that Django's admin gives a model."""
    row = f"admin/{path}/<path:object_id>/"
    return {
        f"admin/{path}/": view,
        f"admin/{path}/add/": add,
        f"{row}change/": view,
        f"{row}history/": view - {BROKER},
        f"{row}delete/": delete,
        row: view,
    }


def listed(path, **rights):
    """A row of one of a plan year's ordered lists."""
    return editor(path, view=READERS, **rights) | {f"admin/{path}/<int:pk>/move/": ONLY_HR}


def queue(path):
    """A list, and a page for each row."""
    return {f"admin/{path}/": ONLY_HR, f"admin/{path}/<int:pk>/": ONLY_HR}


RULES = {
    "": EVERYONE,
    "health/": EVERYONE,
    "favicon.ico": EVERYONE,
    "sign-in/": EVERYONE,
    "sign-in/link/": EVERYONE,
    "sign-in/code/": EVERYONE,
    "sign-out/": EVERYONE,
    # Not found until a provider is set up.
    "sign-in/sso/": CLOSED,
    "sign-in/sso/callback/": CLOSED,
    # Demo mode only.
    "demo/employee/": EVERYONE,
    "demo/hr/": EVERYONE,
    "demo/date/": EVERYONE,
    "support/": EVERYONE,
    **editor("support_case/refund", view=CLOSED, add=CLOSED, delete=CLOSED),
    **editor("support_case/ticket", view=CLOSED, add=CLOSED, delete=CLOSED),
    # The employee's pages.
    "benefits/": {OWNER, COLLEAGUE},
    "benefits/begin/": {OWNER, COLLEAGUE},
    "benefits/discard/": {OWNER, COLLEAGUE},
    "chat/": {OWNER, COLLEAGUE},
    "chat/<uuid:key>/": {OWNER},
    "chat/<uuid:key>/turn/": {OWNER},
    "chat/<uuid:key>/restart/": {OWNER},
    "chat/<uuid:key>/updates/": {OWNER},
    "benefits/details/": {OWNER, COLLEAGUE},
    "benefits/deductions/": {OWNER, COLLEAGUE},
    "benefits/proof/": {OWNER, COLLEAGUE},
    "benefits/proof/<uuid:key>/": {OWNER, HR},
    "benefits/proof/<uuid:key>/preview/": {OWNER, HR},
    "statements/<slug:public_id>/": {OWNER, HR},
    "documents/<uuid:key>/": {OWNER, COLLEAGUE, HR},
    "admin/enrollment/movein/": ONLY_HR,
    "admin/enrollment/movein/elections/": ONLY_HR,
    # The admin itself.
    "admin/": ADMIN,
    "admin/login/": EVERYONE,
    "admin/logout/": EVERYONE,
    # For staff with a password, which the walk's have not.
    "admin/second-factor/": CLOSED,
    "admin/password_change/": ADMIN,
    "admin/password_change/done/": ADMIN,
    "admin/jsi18n/": ADMIN,
    "admin/autocomplete/": CLOSED,
    "admin/r/<path:content_type_id>/<path:object_id>/": CLOSED,
    "admin/<app_label>/": READERS,
    "admin/<url>": CLOSED,
    **editor("auth/group", view=CLOSED, add=CLOSED, delete=CLOSED),
    **editor("auth/user", view=CLOSED, add=CLOSED, delete=CLOSED),
    "admin/auth/user/<id>/password/": CLOSED,
    # What HR decides.
    **editor("policy/answer", view=READERS),
    **editor("policy/deductioncode", add=CLOSED, delete=CLOSED),
    **editor("policy/employee", delete=IN_USE),
    **editor("policy/employer", add=CLOSED, delete=CLOSED),
    **editor("policy/legalceilings", view=READERS, delete=CLOSED),
    **editor("policy/carrier", view=READERS),
    **listed("policy/adjustment"),
    **listed("policy/employeeclass"),
    **listed("policy/fact"),
    **listed("policy/offering", delete=IN_USE),
    **listed("policy/paycalendar", delete=IN_USE),
    **listed("policy/plan"),
    **listed("policy/startrule"),
    **listed("policy/tierlist"),
    **editor("policy/planyear", view=READERS, delete=IN_USE),
    **editor("policy/provider", view=READERS),
    **queue("policy/job"),
    **queue("policy/setupedit"),
    "admin/policy/audit/": ONLY_HR,
    "admin/policy/employee/import/": ONLY_HR,
    "admin/policy/planyear/<int:pk>/affordability/": ONLY_HR,
    "admin/policy/planyear/<int:pk>/copy/": ONLY_HR,
    "admin/policy/planyear/<int:pk>/export/": READERS,
    "admin/policy/planyear/<int:pk>/quote/": READERS,
    "admin/policy/planyear/import/": ONLY_HR,
    "admin/policy/provider/import/": ONLY_HR,
    # What employees chose.
    **queue("enrollment/chatsession"),
    **queue("enrollment/email"),
    **queue("enrollment/evidencerequest"),
    **queue("enrollment/lifeevent"),
    **queue("enrollment/proofrequest"),
    "admin/enrollment/proofrequest/settings/": ONLY_HR,
    "admin/enrollment/withoutemail/": ONLY_HR,
    "admin/enrollment/withoutemail/print/": ONLY_HR,
    **queue("enrollment/question"),
    **queue("enrollment/unansweredquestion"),
    **queue("enrollment/document"),
    "admin/enrollment/document/upload/": ONLY_HR,
    "admin/enrollment/noticereceipt/": ONLY_HR,
    **queue("enrollment/record"),
    **queue("enrollment/task"),
    "admin/enrollment/coverageline/defaults/<int:pk>/": ONLY_HR,
    "admin/enrollment/coverageline/employee/<int:pk>/": ONLY_HR,
    "admin/enrollment/coverageline/employee/<int:pk>/correct/": ONLY_HR,
    "admin/enrollment/export/": ONLY_HR,
    "admin/enrollment/export/payroll/": ONLY_HR,
    "admin/enrollment/export/roster/": ONLY_HR,
    "admin/enrollment/export/settings/": ONLY_HR,
    "admin/enrollment/filings/": ONLY_HR,
    "admin/enrollment/filings/aca/": ONLY_HR,
    "admin/enrollment/filings/cobra/": ONLY_HR,
    **queue("enrollment/rehearsal"),
    **{
        f"admin/enrollment/report/{page}": READERS
        for page in ("", "enrollment/", "costs/", "waivers/", "changes/", "aging-out/", "beneficiaries/")
    },
    "admin/enrollment/comparison/": ONLY_HR,
    "admin/enrollment/moneyfiles/": ONLY_HR,
    "admin/enrollment/moneyfiles/premiums/": ONLY_HR,
    "admin/enrollment/moneyfiles/pay-date/": ONLY_HR,
    "admin/enrollment/moneyfiles/year-end/": ONLY_HR,
    **queue("enrollment/carrierfile"),
    "admin/enrollment/carrierfile/household/<int:pk>/": ONLY_HR,
    **queue("enrollment/payrun"),
    **queue("enrollment/balance"),
    **editor("enrollment/layout"),
    **editor("enrollment/leave"),
    **editor("enrollment/specialcode"),
    "admin/enrollment/modelcall/": ONLY_HR,
    "admin/enrollment/progress/": ONLY_HR,
    "admin/enrollment/progress/<int:pk>/preview/": ONLY_HR,
    "admin/enrollment/progress/preview/": ONLY_HR,
    "admin/enrollment/progress/download/": ONLY_HR,
    "admin/enrollment/progress/reminders/": ONLY_HR,
}
