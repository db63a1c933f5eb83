"""Fills in admin forms as a browser would: every field as the page drew it, but for the changes given."""

from django.contrib.messages import get_messages
from django.urls import reverse


def url_of(row, page="change"):
    return reverse(f"admin:policy_{row._meta.model_name}_{page}", args=[row.pk])


def save(client, url, **changes):
    context = client.get(url).context
    forms = [context["adminform"].form]
    for inline in context["inline_admin_formsets"]:
        forms += [inline.formset.management_form, *inline.formset.forms]
    drawn = {field.html_name: field.value() for form in forms for field in form if not field.field.disabled}
    sent = {name: value for name, value in (drawn | changes).items() if value is not None and value is not False}
    return client.post(url, sent)


def edit(client, row, **changes):
    response = save(client, url_of(row), **changes)
    row.refresh_from_db()
    return response


def errors(response):
    """Each field's messages, as one string."""
    assert response.status_code == 200, "It was saved."
    return {name: " ".join(messages) for name, messages in response.context["adminform"].form.errors.items()}


def said(response):
    return " ".join(str(message) for message in get_messages(response.wsgi_request))
