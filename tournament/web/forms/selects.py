"""A <select> widget for long lists. Django renders a template for each option, which is slow."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from html import escape
from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.choices import BaseChoiceIterator
from django.utils.safestring import SafeString


class LongChoices(BaseChoiceIterator):
    """A field's choices, whose tags are written once for all the selects that share them."""

    def __init__(self, choices: Iterable[Any]) -> None:
        self.choices = list(choices)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.choices)

    def options(self, selected: Collection[str] = ()) -> SafeString:
        """The <option> tags, groups included."""
        tags = self._tags
        for value in selected:
            # Texts are escaped, so only a tag can match.
            start = f'<option value="{escape(value)}"'
            tags = tags.replace(start, f"{start} selected", 1)
        return SafeString(tags)

    @cached_property
    def _tags(self) -> str:
        return _option_tags(self.choices)


class LongSelect(forms.Select):
    def render(self, name: str, value: object, attrs: Any = None, renderer: Any = None) -> SafeString:
        own = flatatt(self.build_attrs(self.attrs, {**(attrs or {}), "name": name}))
        choices = self.choices if isinstance(self.choices, LongChoices) else LongChoices(self.choices)
        return SafeString(f"<select{own}>{choices.options(self.format_value(value))}</select>")


def _option_tags(choices: Iterable[Any]) -> str:
    return "".join(
        [
            f'<optgroup label="{escape(str(value))}">{_option_tags(label)}</optgroup>'
            if isinstance(label, (list, tuple))
            else f'<option value="{escape(str(value))}">{escape(str(label))}</option>'
            for value, label in choices
        ]
    )
