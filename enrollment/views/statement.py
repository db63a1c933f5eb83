"""The confirmation statement. It is drawn from the record alone, so it reads the same whatever changes later."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from enrollment.guide.presenter import review
from enrollment.models import Record
from enrollment.views import markdown
from policy.rules.codes import mid_sentence
from policy.rules.lines import Quote


@never_cache
@require_safe
@login_required
def show(request: HttpRequest, public_id: str) -> HttpResponse:
    record = get_object_or_404(Record.objects.select_related("employee"), public_id=public_id)
    is_own = record.employee.user_id == request.user.pk
    if not is_own and not request.user.has_perm("enrollment.view_record"):
        raise Http404
    statement = record.statement
    elections = statement.elections
    people = [
        (person, [mid_sentence(quote.line.name) for quote in statement.quotes if person.name in _names(quote)])
        for person in elections.people or ()
    ]
    context = {
        "record": record,
        "statement": statement,
        "is_own": is_own,
        "rows": statement.rows(),
        "people": people,
        "shares": [("Primary", each) for each in elections.beneficiaries]
        + [("Contingent", each) for each in elections.contingent_beneficiaries],
        "notes": [markdown.to_html(note) for note in review.notes(statement)],
    }
    return render(request, "chat/benefits/statement.html", context)


def _names(quote: Quote) -> list[str]:
    return [person.name for person in quote.line.people]
