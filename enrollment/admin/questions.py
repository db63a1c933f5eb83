from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import Truncator

from enrollment.admin.base import EMPLOYEE_SEARCH, DetailAdmin, is_deleting_an_employee, require, staff
from enrollment.admin.display import badge, name_and_id, report_saved, unbroken
from enrollment.admin.filters import QueueFilter, StepFilter
from enrollment.dashboard.progress import STEP_TITLES
from enrollment.engine.markdown import digest
from enrollment.models import Question
from enrollment.notifications import mail
from policy.models import Employer


class ReplyForm(forms.Form):
    answer = forms.CharField(
        label="Your answer",
        max_length=Question._meta.get_field("answer").max_length,
        widget=forms.Textarea({"rows": 8}),
        help_text="It appears on the employee's benefits page and is emailed to them, so leave out health details.",
    )

    def clean_answer(self) -> str:
        return str(self.cleaned_data["answer"]).replace("\r\n", "\n")


class AnsweredFilter(QueueFilter):
    conditions = {
        "waiting": ("Waiting", Q(answered_on=None)),
        "answered": ("Answered", Q(answered_on__isnull=False)),
        "all": ("All", Q()),
    }


@admin.register(Question)
class QuestionAdmin(DetailAdmin[Question]):
    about = "Employees open these from the chat when they want a person. The oldest is first."
    list_display = ["number", "person", "question", "asked_on", "status"]
    list_filter = [AnsweredFilter, StepFilter]
    search_fields = ["ticket", "text", "answer", *EMPLOYEE_SEARCH]
    search_help_text = "Search by ticket, name, employee ID or any word."
    ordering = ["asked_on", "id"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Question]:
        return Question.objects.select_related("employee")

    def has_delete_permission(self, request: HttpRequest, obj: Question | None = None) -> bool:
        return is_deleting_an_employee(request)

    @admin.display(description="ticket", ordering="ticket")
    def number(self, question: Question) -> str:
        return unbroken(question.ticket)

    @admin.display(description="employee", ordering="employee__last_name")
    def person(self, question: Question) -> str:
        return name_and_id(question.employee)

    def question(self, question: Question) -> str:
        return Truncator(question.text).chars(90)

    @admin.display(ordering="answered_on")
    def status(self, question: Question) -> str:
        return badge("Answered") if question.answered_on else badge("Waiting", warning=True)

    def detail(self, request: HttpRequest, row: Question) -> HttpResponse:
        form = ReplyForm(initial={"answer": row.answer})
        if request.method == "POST":
            require(request, "enrollment.change_question")
            form = ReplyForm(request.POST)
        if form.is_valid():
            try:
                _answer(request, row, form.cleaned_data["answer"])
            except forms.ValidationError as error:
                form.add_error(None, error)
            else:
                return redirect("admin:enrollment_question_changelist")
        return self.page(
            request,
            "question",
            f"Question {row}",
            question=row,
            employee=row.employee,
            step=STEP_TITLES.get(row.step, row.step),
            form=form,
            replaces=digest(row.answer),
        )


def _answer(request: HttpRequest, question: Question, answer: str) -> None:
    """The page sends a digest of the answer that it showed, so a colleague's is never overwritten unseen."""
    with transaction.atomic():
        question.refresh_from_db(from_queryset=Question.objects.select_for_update())
        if answer == question.answer:
            messages.info(request, f"{question} already has this answer, so it was not sent again.")
            return
        if request.POST.get("replaces") != digest(question.answer):
            raise forms.ValidationError("A colleague answered meanwhile. Read theirs, then send yours if it is needed.")
        question.answer, question.answered_on, question.answered_by = answer, Employer.load().today(), staff(request)
        question.save()
        emailed = mail.send_answer(question)
    report_saved(request, f"{question} is answered.", question.employee, emailed=emailed)
