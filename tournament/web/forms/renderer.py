"""The form renderer. It writes <input> and <textarea> tags itself: Django takes three templates for each."""

from collections.abc import Mapping
from html import escape
from typing import Any

from django.forms.renderers import DjangoTemplates
from django.http import HttpRequest

_INPUTS = {
    f"django/forms/widgets/{kind}.html"
    for kind in (
        "checkbox",
        "date",
        "datetime",
        "email",
        "hidden",
        "number",
        "password",
        "tel",
        "text",
        "time",
    )
}
_TEXTAREA = "django/forms/widgets/textarea.html"


class Renderer(DjangoTemplates):
    def render(self, template_name: str, context: dict[str, Any], request: HttpRequest | None = None) -> str:
        if template_name in _INPUTS:
            widget = context["widget"]
            own = {name: widget[name] for name in ("type", "name", "value") if widget[name] is not None}
            return f"<input{attributes(own)}{attributes(widget['attrs'])}>"
        if template_name == _TEXTAREA:
            widget = context["widget"]
            written = attributes({"name": widget["name"], **widget["attrs"]})
            # Browsers drop a line break that follows the tag, and would otherwise drop the text's own.
            return f"<textarea{written}>\n{escape(widget['value'] or '')}</textarea>"
        return super().render(template_name, context, request)


def attributes(values: Mapping[str, Any]) -> str:
    """A tag's attributes, escaped, each after a space. True gives the bare name, and False nothing."""
    return "".join(
        [
            f" {name}" if value is True else f' {name}="{escape(str(value))}"'
            for name, value in values.items()
            if value is not False
        ]
    )
