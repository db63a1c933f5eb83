"""The parts of the chat page that are about benefits."""

from typing import Any

from django import template
from django.utils.safestring import SafeString

from enrollment.ledger.books import Books, Standing
from enrollment.models import ChatSession
from enrollment.presenter.medical import assumptions
from enrollment.steps.flow import BenefitsFlow
from enrollment.steps.medical_plan import MedicalPlanStep
from enrollment.views import costs, overview, updates
from enrollment.views.fragments import fragment

register = template.Library()
STANDINGS = {Standing.WAITING: "waiting for HR", Standing.DENIED: "not approved"}


@register.simple_tag
def overview_of(flow: BenefitsFlow) -> dict[str, SafeString]:
    stages = overview.stages(flow)
    standing = overview.standing(flow, stages)
    return {
        "standing": fragment("chat/benefits/standing.html", standing=standing),
        "stages": SafeString("".join(fragment("chat/benefits/stage.html", stage=stage) for stage in stages)),
    }


@register.simple_tag
def cost_chart(flow: BenefitsFlow) -> str:
    if flow.position.step != MedicalPlanStep.name or not flow.knows_household or not flow.estimates():
        return ""
    chart = costs.chart(flow.estimates())
    return fragment("chat/benefits/costs.html", chart=chart, assumptions=assumptions(flow.case))


@register.simple_tag
def on_file(session: ChatSession, flow: BenefitsFlow) -> dict[str, Any]:
    """HR's updates and the employee's records. They take queries, so only the whole page asks for them."""
    if session.employee_id is None:
        return {}
    books = Books.of(session.employee_id)
    records = [(record, STANDINGS.get(books.standings[record.pk], "")) for record in reversed(books.records)]
    return updates.context_for(session, books, flow.context.today) | {"records": records}
