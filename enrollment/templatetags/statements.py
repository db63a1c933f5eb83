from typing import Any

from django import template

from enrollment.guide.presenter import review
from policy.rules.money import round_dollars
from policy.rules.statement import Statement

register = template.Library()
register.filter(round_dollars)


@register.inclusion_tag("admin/enrollment/statement.html")
def statement(statement: Statement, mark_changes: bool = False) -> dict[str, Any]:
    """A record's elections, people and beneficiaries, for HR."""
    elections, covered = statement.elections, {quote.line.benefit: quote.line.people for quote in statement.quotes}
    return {
        "statement": statement,
        "mark_changes": mark_changes,
        "rows": review.rows(statement),
        "people": [
            (person, [benefit.label for benefit, on_it in covered.items() if any(p.name == person.name for p in on_it)])
            for person in elections.people or ()
        ],
        "designations": {"Primary": elections.beneficiaries, "Contingent": elections.contingent_beneficiaries},
    }
