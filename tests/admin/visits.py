"""Reads admin pages as HR sees them."""

from html import unescape
from urllib.parse import urlencode

from django.contrib.auth.models import Permission
from django.utils.html import strip_tags

from enrollment.dashboard.links import admin_url
from enrollment.models import Record


def text(response):
    assert response.status_code == 200
    return " ".join(unescape(strip_tags(response.text.replace("<", " <"))).split())


def listed(client, page, **query):
    return rows_at(client, admin_url(f"enrollment_{page}_changelist", **query))


def rows_at(client, url):
    return list(client.get(url).context["cl"].result_list)


class Correction:
    """Fills the form in as a browser would, starting from what the page shows."""

    def __init__(self, client, employee, **occasion):
        query = urlencode({"event": "open_enrollment", "plan_year": 2027} | occasion)
        self.client, self.url = client, f"{admin_url('enrollment_correction', employee.pk)}?{query}"
        self.page = client.get(self.url)

    def preview(self, **changes):
        entry = self.page.context["entry"]
        forms = [entry.choices, entry.answers, *filter(None, [entry.hsa, entry.care])]
        for rows in filter(None, [entry.people, entry.shares, entry.cared_for]):
            forms += [*rows, rows.management_form]
        changes = {f"benefit-{name}" if name in entry.choices.fields else name: each for name, each in changes.items()}
        values = {field.html_name: field.value() for form in forms for field in form}
        values |= {"reason": "A paper form"} | changes
        self.data = {name: value for name, value in values.items() if value is not None and value is not False}
        self.page = self.client.post(self.url, self.data)
        return self.page.text

    def save(self, **changes):
        self.preview(**changes)
        self.data["save"] = self.page.context["previewed"]
        assert self.client.post(self.url, self.data).status_code == 302
        return Record.objects.last()


def grant(user, *codenames):
    user.user_permissions.add(*Permission.objects.filter(codename__in=codenames))
