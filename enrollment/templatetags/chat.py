"""Filters for any flow's templates."""

from django import template

from enrollment.views.markdown import to_html
from policy.rules.dates import long_date
from policy.rules.money import dollars, plain

register = template.Library()
register.filter("markdown", to_html)
register.filter("dollars", dollars)
register.filter("long_date", long_date)
register.filter("plain", plain)


@register.filter
def words(code: str) -> str:
    return code.replace("_", " ")
