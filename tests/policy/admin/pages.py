"""Fills in admin forms as a browser would: every input as the page drew it, but for the changes given."""

from html.parser import HTMLParser

from django.contrib.messages import get_messages
from django.urls import reverse


class Inputs(HTMLParser):
    """What a browser would send of a page's forms, untouched."""

    def __init__(self, html):
        super().__init__()
        self.sent, self.select, self.textarea = {}, None, None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        name = None if "disabled" in has else has.get("name")
        if tag == "select":
            self.select = name
        elif tag == "option" and self.select and ("selected" in has or self.select not in self.sent):
            self.sent[self.select] = [has["value"]]
        elif tag == "textarea" and name:
            self.textarea, self.sent[name] = name, [""]
        elif tag == "input" and name and has.get("type") not in ("submit", "file"):
            is_ticked = has.get("type") in ("checkbox", "radio")
            if not is_ticked or "checked" in has:
                self.sent.setdefault(name, []).append(has.get("value", "on" if is_ticked else ""))

    def handle_data(self, data):
        if self.textarea:
            self.sent[self.textarea] = [data.removeprefix("\n")]

    def handle_endtag(self, tag):
        self.textarea = None
        if tag == "select":
            self.select = None


def url_of(row, page="change"):
    return reverse(f"admin:policy_{row._meta.model_name}_{page}", args=[row.pk])


def send(client, page, **changes):
    """Submit a page that is already open."""
    sent = Inputs(page.text).sent | changes
    kept = {name: value for name, value in sent.items() if value is not None and value is not False}
    return client.post(page.wsgi_request.get_full_path(), kept)


def save(client, url, **changes):
    return send(client, client.get(url), **changes)


def edit(client, row, **changes):
    response = save(client, url_of(row), **changes)
    row.refresh_from_db()
    return response


def rates(*figures, figure="employee", key=0):
    """The inputs for one line of a rate grid."""
    return {f"rates-{key}-{figure}-0-{column}": each for column, each in enumerate(figures)}


def errors(response):
    """The messages by each input's name, or for a whole part by its prefix. Those about other pages are "elsewhere"."""
    assert response.status_code == 200, "It was saved."

    def of(form):
        for name, messages in form.errors.items():
            yield form.prefix or name if name == "__all__" else form.add_prefix(name), " ".join(messages)
        for part in getattr(form, "parts", {}).values():
            yield from of(part)

    context = response.context
    found = dict(of(context["adminform"].form if "adminform" in context else context["form"]))
    if context.get("elsewhere"):
        found["elsewhere"] = " ".join(f"{each.where}: {each.cause}" for each in context["elsewhere"])
    return found


def said(response):
    return " ".join(str(message) for message in get_messages(response.wsgi_request))
