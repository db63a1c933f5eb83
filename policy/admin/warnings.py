from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html


def warn_of_missing_ceilings(request: HttpRequest, year: int) -> None:
    message = format_html(
        "No legal ceilings are on file for {year}, so its limits and HSA-eligible plans have not been checked "
        'against the law. <a href="{url}?year={year}">Enter the {year} ceilings</a> when the IRS publishes them.',
        year=year,
        url=reverse("admin:policy_legalceilings_add"),
    )
    messages.warning(request, message)


def warn_of_old_prices(request: HttpRequest, people: int, name: str) -> None:
    if people:
        whose = "1 person's record keeps" if people == 1 else f"{people:,} people's records keep"
        messages.warning(request, f"{whose} the old prices for {name}. The new ones are for new elections.")
