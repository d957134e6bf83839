"""A <select> widget for long lists. Django renders a template for each option, which is slow."""

from collections.abc import Collection, Iterable, Iterator
from html import escape
from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.choices import BaseChoiceIterator
from django.utils.html import format_html
from django.utils.safestring import SafeString


class LongChoices(BaseChoiceIterator):
    """A list of (value, label) pairs or groups, which a field takes as it is, without checking each one."""

    def __init__(self, choices: list[Any]) -> None:
        self.choices = choices

    def __iter__(self) -> Iterator[Any]:
        return iter(self.choices)


class LongSelect(forms.Select):
    def render(self, name: str, value: object, attrs: Any = None, renderer: Any = None) -> SafeString:
        attributes = flatatt(self.build_attrs(self.attrs, {**(attrs or {}), "name": name}))
        return format_html(
            "<select{}>{}</select>", attributes, options(self.choices, self.format_value(value))
        )


def options(choices: Iterable[Any], selected: Collection[str]) -> SafeString:
    """The <option> tags of Django's `choices`, groups included."""
    tags = []
    for value, label in choices:
        if isinstance(label, list | tuple):
            tags.append(f'<optgroup label="{escape(str(value))}">{options(label, selected)}</optgroup>')
        else:
            mark = " selected" if str(value) in selected else ""
            tags.append(f'<option value="{escape(str(value))}"{mark}>{escape(str(label))}</option>')
    return SafeString("".join(tags))
