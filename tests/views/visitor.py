"""A browser without JavaScript: it posts only what the page's own forms hold."""

from html.parser import HTMLParser

from django.test import Client
from django.urls import reverse

from benefits_site.sign_in.accounts import user_for
from enrollment.models import ChatSession
from enrollment.views.posted import button_value


class Html(HTMLParser):
    def __init__(self, response):
        super().__init__()
        self.status, self.source = response.status_code, response.content.decode()
        self.forms, self.elements, self._words = [], [], []
        self.feed(self.source)
        self.text = " ".join("".join(self._words).split())

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.elements.append({"tag": tag, **attrs})
        if tag == "form":
            self.forms.append({**attrs, "values": {}})
        elif tag == "select":
            self._select = attrs["name"]
        elif tag == "option" and "selected" in attrs:
            self.forms[-1]["values"][self._select] = [attrs["value"]]
        elif (
            tag == "input"
            and "name" in attrs
            and self.forms
            and ("checked" in attrs or attrs["type"] not in ("radio", "checkbox"))
        ):
            self.forms[-1]["values"].setdefault(attrs["name"], []).append(attrs.get("value", ""))

    def handle_data(self, data):
        self._words.append(data)

    def all(self, tag, **attrs):
        return [each for each in self.elements if each.items() >= {"tag": tag, **attrs}.items()]

    def form(self, name):
        """By its ID, or the first for that tool."""
        return next(form for form in self.forms if name == form.get("id") or prefix_of(form, name) is not None)


def prefix_of(form, tool):
    """What the names of that tool's fields begin with, in a form that may hold several."""
    names = (name for name, value in form["values"].items() if name.endswith("tool") and value == [tool])
    return next((name.removesuffix("tool") for name in names), None)


class Visitor:
    def __init__(self, employee=None, *, user=None, url="/chat/"):
        self.employee, self.client = employee, Client(enforce_csrf_checks=True)
        if user or employee:
            self.client.force_login(user or user_for(employee))
        self.open(url)

    def open(self, url="/chat/"):
        self.page = Html(self.client.get(url, follow=True))
        return self.page

    def post(self, form_name, values, *, htmx=False):
        """With `htmx`, return the response and leave the page as it was."""
        form = self.page.form(form_name)
        data = form["values"] | values
        if htmx:
            return self.client.post(form["action"], data, headers={"HX-Request": "true"})
        self.page = Html(self.client.post(form["action"], data, follow=True))
        return self.page

    def say(self, text, **options):
        return self.post("composer", {"text": text}, **options)

    def press(self, call, **options):
        return self.post("choice", {"call": call if isinstance(call, str) else button_value(call)}, **options)

    def fill(self, tool, fields, **options):
        prefix = prefix_of(self.page.form(tool), tool)
        return self.post(tool, {f"{prefix}args.{name}": value for name, value in fields.items()}, **options)

    @property
    def session(self):
        return ChatSession.objects.get(employee=self.employee, is_current=True)


def urls_of(session):
    names = {"chat-session": "get", "chat-updates": "get", "chat-turn": "post", "chat-restart": "post"}
    return {reverse(name, args=[session.key]): method for name, method in names.items()}
