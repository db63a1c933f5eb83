"""The parts of the chat page that are about benefits."""

from typing import Any

from django import template
from django.utils.safestring import SafeString

from enrollment.guide.flow import BenefitsFlow
from enrollment.guide.presenter.medical import assumptions
from enrollment.guide.steps.medical_plan import MedicalPlanStep
from enrollment.ledger.standing import today_of
from enrollment.models import ChatSession
from enrollment.views import costs, overview, updates
from enrollment.views.fragments import fragment

register = template.Library()


@register.simple_tag
def overview_of(flow: BenefitsFlow) -> dict[str, SafeString]:
    stages = overview.stages(flow)
    standing = overview.summary(flow, stages)
    return {
        "standing": fragment("chat/benefits/standing.html", standing=standing),
        "stages": SafeString("".join(fragment("chat/benefits/stage.html", stage=stage) for stage in stages)),
    }


@register.simple_tag
def cost_chart(flow: BenefitsFlow) -> str:
    if flow.position.step != MedicalPlanStep.name or not flow.knows_household:
        return ""
    if not flow.estimates() or not all(each.has_terms and each.worst_case is not None for each in flow.estimates()):
        return ""
    chart = costs.chart(flow.estimates())
    return fragment("chat/benefits/costs.html", chart=chart, assumptions=assumptions(flow.case))


@register.inclusion_tag("chat/benefits/updates.html")
def updates_for(session: ChatSession) -> dict[str, Any]:
    """They take queries, so only the whole page asks for them."""
    return updates.context_for(session, *today_of(session.employee)) if session.employee else {}
