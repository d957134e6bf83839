"""The form fields that an event's front page shares with a championship's: its texts and its logo."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournament.core.pictures import LARGEST_FILE, checked_picture
from tournament.core.prose import check_prose
from tournament.models import Championship, Event
from tournament.models.events import DESCRIPTION_LENGTH

PROSE_HELP = _("Write **bold**, [a link](https://…), or start a line with - for a list.")
_LOGO_FIELDS = ("logo", "remove_logo", "stored_logo")
_REPLACED = "replaced"


class ProseField(forms.CharField):
    """Optional Markdown. A line break counts as one character, as it does in the browser."""

    def __init__(self, **options: Any) -> None:
        widget = forms.Textarea({"rows": 5})
        super().__init__(max_length=DESCRIPTION_LENGTH, required=False, widget=widget, **options)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class PresentationForm(forms.Form):
    """Edits a row's logo, and those of its fields that a subclass declares."""

    logo = forms.FileField(
        label=_("Logo"),
        required=False,
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp,image/gif"}),
        help_text=_(
            "A PNG, JPEG, WebP or GIF picture. It shows on the board, the projector and the diplomas."
        ),
    )
    remove_logo = forms.BooleanField(label=_("Remove this logo"), required=False)
    # A file field has no value to merge. This one stands for it, so that two new logos clash.
    stored_logo = forms.ChoiceField(label=_("Logo"), required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, row: Event | Championship, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.row = row
        self.initial = {name: getattr(row, name) for name in self.fields if name not in _LOGO_FIELDS}
        self.initial["stored_logo"] = row.logo_id or ""
        choices = {_REPLACED: "", row.logo_id or _REPLACED: _("another picture")}
        self.fields["stored_logo"].choices = choices  # type: ignore[attr-defined]
        if "logo" in self.files or "remove_logo" in self.data:
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data["stored_logo"] = _REPLACED

    def changes(self) -> dict[str, Any]:
        """The fields whose value differs from the stored one. It refuses a bad logo or a heavy text."""
        data = self.cleaned_data
        own = (name for name in self.fields if name not in _LOGO_FIELDS)
        found = {name: data[name] for name in own if data[name] != self.initial[name]}
        for name, text in found.items():
            if isinstance(self.fields[name], ProseField):
                check_prose(text, name)
        if data["logo"]:
            found["logo"] = checked_picture(data["logo"].read(LARGEST_FILE + 1))
        elif data["remove_logo"]:
            found["logo"] = None
        return found
