"""Reads admin pages as HR sees them."""

from html import unescape

from django.contrib.auth.models import Permission
from django.utils.html import strip_tags

from enrollment.dashboard.links import admin_url


def text(response):
    assert response.status_code == 200
    return " ".join(unescape(strip_tags(response.text.replace("<", " <"))).split())


def listed(client, page, **query):
    return rows_at(client, admin_url(f"enrollment_{page}_changelist", **query))


def rows_at(client, url):
    return list(client.get(url).context["cl"].result_list)


def grant(user, *codenames):
    user.user_permissions.add(*Permission.objects.filter(codename__in=codenames))
