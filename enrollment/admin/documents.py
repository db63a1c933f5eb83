"""HR's plan documents. A file is never edited or deleted: a new upload is a new version."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import Max, OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern

from enrollment.admin.base import DetailAdmin, require, staff
from enrollment.admin.display import badge
from enrollment.answers import documents, pdf
from enrollment.engine.markdown import listing
from enrollment.models import Document
from policy import catalog
from policy.admin import jobs
from policy.admin.editing.fields import ONE_LINE
from policy.models import Employer, Plan

NO_MODEL = "Employees can open it. The chat can quote it once IT has run fetch_answer_model."
#: What each button on a document's page sets.
SWITCHES = {"withdrawn": "is_withdrawn", "required": "must_acknowledge"}


class VersionForm(forms.Form):
    file = forms.FileField(
        label="PDF",
        widget=forms.FileInput({"accept": "application/pdf"}),
        help_text=f"Up to {pdf.MOST_MEGABYTES} MB and {pdf.MOST_PAGES} pages, with text that can be selected.",
    )

    def clean_file(self) -> bytes:
        file = self.cleaned_data["file"]
        try:
            pdf.check_size(file.size or 0)
            content: bytes = file.read()
            self.pages = pdf.read_pages(content)
        except pdf.Unreadable as unreadable:
            raise forms.ValidationError(str(unreadable)) from None
        return content


class DocumentForm(VersionForm):
    title = forms.CharField(
        max_length=120, validators=[ONE_LINE], help_text="As employees see it, such as “Summary of Benefits”."
    )
    about = forms.ChoiceField(label="Plan year and plan", help_text="A plan's is shown only to those who can have it.")
    must_acknowledge = forms.BooleanField(
        label="Must be acknowledged before Submit",
        required=False,
        help_text="A plan's is required only of those who choose that plan.",
    )
    field_order = ["title", "about", "file", "must_acknowledge"]

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        employer = Employer.load()
        current = catalog.current(employer)
        self.fields["about"].choices = [  # type: ignore[attr-defined]
            (
                str(year),
                [(f"{year}//", f"{year}: everyone")]
                + [(f"{year}/{x.code}/{p.code}", f"{year}: {p.name}") for x in plan_year.benefits for p in x.plans],
            )
            for year, plan_year in reversed(list(current.years.items()))
        ]
        if plan_year := current.year_of_interest(employer.today()):
            self.initial["about"] = f"{plan_year.year}//"

    def document(self) -> Document:
        """One that has this title already is given a new version, and stays required if it was."""
        about = dict(zip(("year", "benefit", "plan"), self.cleaned_data["about"].split("/"), strict=True))
        document = Document.objects.get_or_create(title=self.cleaned_data["title"], **about)[0]
        if self.cleaned_data["must_acknowledge"]:
            documents.switch(document, must_acknowledge=True)
        return document


@admin.register(Document)
class DocumentAdmin(DetailAdmin[Document]):
    about = "Employees can open these, and the chat quotes them when it has no answer of its own."
    change_list_template = "admin/enrollment/document_list.html"
    list_display = ["title", "year", "audience", "version", "status"]
    search_fields = ["title"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Document]:
        plan = Plan.objects.filter(
            offering__plan_year__year=OuterRef("year"),
            offering__benefit__code=OuterRef("benefit"),
            code=OuterRef("plan"),
        )
        rows = Document.objects.annotate(latest=Max("versions__number"), plan_name=Subquery(plan.values("name")))
        return rows.order_by("-year", "title")

    def get_urls(self) -> list[URLPattern]:
        return [*super().get_urls(), self.route("upload/", self.upload, "document_upload")]

    @admin.display(description="for")
    def audience(self, document: Any) -> str:
        return document.plan_name or ("A deleted plan" if document.plan else "Everyone")

    def version(self, document: Any) -> int:
        return int(document.latest)

    def status(self, document: Document) -> str:
        if document.is_withdrawn:
            return badge("Withdrawn", warning=True)
        return badge("Must be acknowledged" if document.must_acknowledge else "Published")

    def upload(self, request: HttpRequest) -> HttpResponse:
        require(request, "enrollment.add_document")
        form = DocumentForm(request.POST, request.FILES) if request.method == "POST" else DocumentForm()
        if form.is_valid():
            return _publish(request, form)
        return self.page(request, "document", "Upload a plan document", form=form)

    def detail(self, request: HttpRequest, row: Document) -> HttpResponse:
        form = VersionForm()
        if request.method == "POST":
            require(request, "enrollment.change_document")
            if flags := {flag: request.POST[name] == "yes" for name, flag in SWITCHES.items() if name in request.POST}:
                documents.switch(row, **flags)
                return redirect(request.path)
            form = VersionForm(request.POST, request.FILES)
        if form.is_valid():
            return _publish(request, form, row)
        versions = row.versions.select_related("uploaded_by")
        return self.page(request, "document", str(row), form=form, document=row, versions=versions)


def _publish(request: HttpRequest, form: Any, document: Document | None = None) -> HttpResponse:
    with transaction.atomic():
        version = documents.add_version(
            document or form.document(), form.cleaned_data["file"], form.pages, staff(request)
        )
        job = documents.start_indexing(version, staff(request))
    if blank := [str(number) for number, text in enumerate(form.pages, 1) if not text]:
        messages.warning(request, f"These pages have no text, so the chat cannot quote them: {listing(blank)}.")
    if job:
        return jobs.follow(request, job)
    messages.warning(request, NO_MODEL)
    return redirect("admin:enrollment_document_changelist")
