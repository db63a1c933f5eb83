from datetime import date

from django import template

from benefits_site.sign_in.demo import demo_employer

register = template.Library()


@register.simple_tag
def demo_date() -> date | None:
    employer = demo_employer()
    return employer.today() if employer else None
