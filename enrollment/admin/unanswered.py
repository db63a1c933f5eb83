"""What the chat could not answer, for HR to answer once for everyone."""

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import slugify

from enrollment.admin.base import DetailAdmin, require
from enrollment.answers.topics import topics_of
from enrollment.models import UnansweredQuestion
from policy import catalog
from policy.admin.answers import GlossaryForm
from policy.models import Answer


class NewAnswerForm(GlossaryForm):
    class Meta(GlossaryForm.Meta):
        model = Answer
        fields = ["question", "text", "phrases", "benefit"]
        widgets = GlossaryForm.Meta.widgets | {"question": forms.Textarea({"rows": 2})}
        help_texts = GlossaryForm.Meta.help_texts | {"question": "It heads the answer.", "text": "Everyone can see it."}

    def save(self, commit: bool = True) -> Answer:
        base, taken = slugify(self.instance.question)[:50] or "answer", topics_of(catalog.current())
        keys = (base, *(f"{base}-{number}" for number in range(2, len(taken) + 2)))
        self.instance.topic = next(key for key in keys if key not in taken)
        return super().save(commit)


class SameAsForm(forms.Form):
    entry = forms.ModelChoiceField(Answer.objects.all(), label="It is another way to ask")


@admin.register(UnansweredQuestion)
class UnansweredQuestionAdmin(DetailAdmin[UnansweredQuestion]):
    about = "The chat was not sure how to answer these. Answer one, and it answers everyone. Who asked is not kept."
    list_display = ["text", "times", "last_asked_at", "had_offers"]
    list_filter = ["had_offers"]
    search_fields = ["text"]
    ordering = ["-times", "had_offers", "-last_asked_at"]

    def detail(self, request: HttpRequest, row: UnansweredQuestion) -> HttpResponse:
        action = request.POST.get("action")
        initial = {"question": row.text, "phrases": row.text}
        new = NewAnswerForm(request.POST if action == "add" else None, initial=initial)
        same = SameAsForm(request.POST if action == "same" else None)
        if request.method == "POST":
            require(request, "enrollment.delete_unansweredquestion", "policy.add_answer", "policy.change_answer")
        if action == "dismiss" or new.is_valid() or same.is_valid():
            messages.success(request, _settle(row, new, same))
            return redirect("admin:enrollment_unansweredquestion_changelist")
        return self.page(request, "unanswered", "Unanswered question", question=row, new=new, same=same)


@transaction.atomic
def _settle(row: UnansweredQuestion, new: NewAnswerForm, same: SameAsForm) -> str:
    row.delete()
    if new.is_bound:
        return f"The chat now answers “{new.save()}”."
    if not same.is_bound:
        return "The question is dismissed."
    entry = Answer.objects.select_for_update().get(pk=same.cleaned_data["entry"].pk)
    entry.phrases = f"{entry.phrases}\n{row.text}"
    entry.save()
    return f"The chat now gives it the answer to “{entry}”."
