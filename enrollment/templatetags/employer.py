from django import template

from policy.models import Employer

register = template.Library()


@register.simple_tag
def employer_name() -> str:
    return Employer.load().name
