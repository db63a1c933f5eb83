from typing import Any

from django import template

from policy.rules.identity import ids_of
from policy.rules.money import round_dollars
from policy.rules.statement import Statement

register = template.Library()
register.filter(round_dollars)


@register.inclusion_tag("admin/enrollment/statement.html")
def statement(statement: Statement, mark_changes: bool = False) -> dict[str, Any]:
    """A record's elections, people and beneficiaries, for HR."""
    elections, lines = statement.elections, [quote.line for quote in statement.quotes]
    return {
        "statement": statement,
        "mark_changes": mark_changes,
        "rows": statement.rows(),
        "people": [
            (person, [line.name for line in lines if person.id in ids_of(line.people)])
            for person in elections.people or ()
        ],
        "designations": {"Primary": elections.beneficiaries, "Contingent": elections.contingent_beneficiaries},
    }
