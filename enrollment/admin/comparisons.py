"""The audit's page. The file is read, compared and forgotten."""

import io
from base64 import b64encode
from collections.abc import Mapping
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse

from enrollment.admin.base import ListAdmin, require
from enrollment.admin.money import MonthForm, PayDateForm
from enrollment.exports import roster, spreadsheet
from enrollment.models import Comparison
from enrollment.reconciliation.audit import Audit
from enrollment.reconciliation.differences import Kind
from enrollment.reconciliation.subjects import Bill, Register, Subject
from policy import catalog as catalogs
from policy.admin.waiting import has_a_file, in_the_background
from policy.directory.census.headings import IGNORE, key
from policy.directory.census.sheets import MOST_BYTES
from policy.models import Employer

LISTED = 200
MOST_CODES = 200
COLUMN, CODE = "column-", "code-"
HEADER = ("employee_id", "name", "benefit", "ours", "theirs", "difference", "likely_cause", "doubt", "their_rows")


class RegisterForm(PayDateForm):
    def __init__(self, data: Any = None) -> None:
        super().__init__(data)
        today = Employer.load().today()
        paid = (day for day in catalogs.current().pay_dates if day <= today)
        self.initial["pay_date"] = max(paid, default=self.initial["pay_date"])

    def subject(self) -> Subject:
        return Register(self.cleaned_data["pay_date"])


class BillForm(MonthForm):
    def __init__(self, data: Any = None) -> None:
        super().__init__(data)
        self.fields["carrier"] = forms.ChoiceField(choices=self.carriers, label_suffix="")

    def subject(self) -> Subject:
        return Bill(self.cleaned_data["carrier"], self.cleaned_data["month"])


@admin.register(Comparison)
class ComparisonAdmin(ListAdmin[Comparison]):
    @in_the_background("Auditing a register or a bill", when=has_a_file)
    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        require(request, "enrollment.view_comparison")
        is_bill = request.GET.get("of") == "bill"
        form = (BillForm if is_bill else RegisterForm)(request.POST or None)
        if not form.is_bound:
            form.initial.update({name: request.GET[name] for name in form.fields if name in request.GET})
        context: dict[str, object] = {"form": form, "is_bill": is_bill, "most_bytes": MOST_BYTES}
        upload = request.FILES.get("file")
        if form.is_valid() and upload is None:
            form.add_error(None, "Choose a file first.")
        elif upload and form.is_valid():
            try:
                subject = form.subject()
            except roster.NoSuchCoverage as error:
                form.add_error(None, str(error))
            else:
                # Matches that were drawn for one carrier's bill say nothing about another's.
                posted = request.POST.dict() if request.POST.get("kind") == subject.kind else {}
                audit = Audit(subject, _starting(COLUMN, posted), _starting(CODE, posted), carried_over=True)
                context |= _result(audit.run(upload.read(MOST_BYTES + 1)))
        return self.page(request, "comparison", "Audit payroll and bills", **context)


def _starting(prefix: str, posted: Mapping[str, Any]) -> dict[str, str]:
    return {name.removeprefix(prefix): value for name, value in posted.items() if name.startswith(prefix)}


def _result(audit: Audit) -> dict[str, object]:
    charged = audit.subject.wording.charged
    titles = {
        Kind.EXTRA: f"{charged.capitalize()}, but should not be",
        Kind.MISSING: f"Should be {charged}, but is not",
        Kind.AMOUNT: f"{charged.capitalize()} at another amount",
    }
    groups = []
    for kind, title in titles.items():
        if own := [each for each in audit.differences if each.kind is kind]:
            at_stake = sum(each.at_stake for each in own)
            groups.append({"title": title, "count": len(own), "at_stake": at_stake, "rows": own[:LISTED]})
    return {
        "audit": audit,
        "wording": audit.subject.wording,
        "groups": groups,
        "doubts": audit.doubts[:LISTED],
        "columns": _columns_form(audit),
        "codes": _codes_form(audit),
        "download": _as_a_link(audit),
    }


def _as_a_link(audit: Audit) -> str:
    """The upload is not kept, so the page itself has to carry the list."""
    text = io.StringIO()
    rows = (
        (e.employee_id, e.name, e.benefit_name, e.ours, e.theirs, e.over, e.cause, e.doubt, " ".join(map(str, e.rows)))
        for e in audit.differences
    )
    spreadsheet.write(text, HEADER, rows)
    return f"data:text/csv;base64,{b64encode(text.getvalue().encode('utf-8-sig')).decode()}"


def _columns_form(audit: Audit) -> forms.Form:
    """A blank choice leaves the column to be recognized, so that only HR's own matches are remembered."""
    form, chosen = forms.Form(label_suffix=""), {key(heading): name for heading, name in audit.file.chosen.items()}
    options = [(IGNORE, "Ignore this column"), *((each.name, each.label) for each in audit.matcher.layout.fields)]
    for column in audit.report.columns:
        if not column.private and column.key == key(column.heading) != "":
            found = column.field.label if column.field else "Not used"
            form.fields[COLUMN + column.key] = _choice(column.heading, found, options, chosen.get(column.key))
    return form


def _codes_form(audit: Audit) -> forms.Form:
    form, benefits = forms.Form(label_suffix=""), audit.subject.benefits
    options = [(IGNORE, "None of our benefits"), *benefits.items()]
    for code in [each for each in audit.file.codes.values() if each.key == key(each.text)][:MOST_CODES]:
        found = " or ".join(benefits[each] for each in sorted(code.benefits)) or "Not recognized"
        chosen = min(code.benefits, default=IGNORE) if code.is_chosen else None
        form.fields[CODE + code.key] = _choice(code.text, found, options, chosen)
    return form


def _choice(label: str, found: str, options: list[tuple[str, str]], chosen: str | None) -> forms.Field:
    unaided = ("", "Match it for me" if chosen else found)
    return forms.ChoiceField(label=label, choices=[unaided, *options], initial=chosen, required=False)
