"""Reads a rendered page's forms, and sends them as a browser would: hidden markers and all."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit

from django.test import Client


@dataclass
class PageForm:
    client: Client
    page: str
    action: str
    values: dict = field(default_factory=dict)

    def send(self, follow=False, **changes):
        """A value of None unticks a box. Sending again with the same changes is a repeat."""
        values = {name: value for name, value in (self.values | changes).items() if value is not None}
        referer = urljoin("http://testserver", self.page)
        return self.client.post(self.action, values, follow=follow, headers={"Referer": referer})


class _Reader(HTMLParser):
    def __init__(self, client, url):
        super().__init__()
        self.client, self.url = client, url
        self.forms, self.by_id, self.buttons = [], {}, []
        self.form = self.select = self.textarea = None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name = given.get("name")
        if tag == "form" and given.get("method") == "post":
            self.form = PageForm(self.client, self.url, urljoin(self.url, given.get("action") or ""))
            self.forms.append(self.form)
            self.by_id[given.get("id")] = self.form
        elif tag == "button" and "formaction" in given:
            self.buttons.append((given, self.form))
        elif self.form is None or "disabled" in given:
            return
        elif tag == "input" and name and given.get("type") not in ("file", "submit"):
            ticks = given.get("type") in ("checkbox", "radio")
            if not ticks or "checked" in given:
                self.add(name, given.get("value", "on" if ticks else "") or "")
        elif tag == "select":
            self.select = name
        elif tag == "option" and self.select and ("selected" in given or self.select not in self.form.values):
            self.form.values[self.select] = given.get("value") or ""
        elif tag == "textarea":
            self.textarea, self.form.values[name] = name, ""

    def add(self, name, value):
        values = self.form.values
        if name in values:
            value = [*(values[name] if isinstance(values[name], list) else [values[name]]), value]
        values[name] = value

    def handle_data(self, data):
        if self.textarea:
            self.form.values[self.textarea] += data.removeprefix("\n")

    def handle_endtag(self, tag):
        if tag in ("form", "select", "textarea"):
            setattr(self, tag, None)


def forms_in(client, url, html):
    """Every POST form. A button with an address of its own counts as one more."""
    reader = _Reader(client, url)
    reader.feed(html)
    for button, around in reader.buttons:
        if form := reader.by_id.get(button["form"]) if "form" in button else around:
            own = {button["name"]: button.get("value", "")} if "name" in button else {}
            reader.forms.append(PageForm(client, url, urljoin(url, button["formaction"]), form.values | own))
    return reader.forms


def open_form(client, url, action=None, having=None):
    """The first form whose address ends with `action` (by default the page's own), and `having` a field."""
    response = client.get(url)
    assert response.status_code == 200, (url, response.status_code)
    wanted = action or urlsplit(url).path
    return next(
        form
        for form in forms_in(client, url, response.text)
        if urlsplit(form.action).path.endswith(wanted) and (having is None or having in form.values)
    )
