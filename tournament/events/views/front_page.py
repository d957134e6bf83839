"""The form that edits an event's public front page, and what it shares with a championship's."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournament.core.changes import Actor
from tournament.core.names import NAME_LENGTH, tidy
from tournament.core.pictures import LARGEST_FILE, checked_picture
from tournament.core.prose import check_prose
from tournament.events.events import edit_front_page
from tournament.events.forms import DayField
from tournament.models import Championship, Event, EventStatus
from tournament.models.events import DESCRIPTION_LENGTH
from tournament.web.access import organisers
from tournament.web.forms.pages import bound, form_page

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


class _LineField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, **options)

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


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


class _FrontPageForm(PresentationForm):
    changed_by = ("event.edited", "event.front-page-edited", "event.status-changed")
    date = DayField(label=_("Date"))
    starts_at = forms.TimeField(
        label=_("Starting time"), required=False, widget=forms.TimeInput({"type": "time"}, "%H:%M")
    )
    venue = _LineField(label=_("Club or venue"), max_length=NAME_LENGTH)
    address = _LineField(
        label=_("Street address"), max_length=200, help_text=_("Players get a link to a map.")
    )
    town = _LineField(label=_("Town"), max_length=NAME_LENGTH)
    fee = _LineField(label=_("Entry fee"), max_length=100, help_text=_("Such as “Free” or “€5 a player”."))
    public_contact = _LineField(
        label=_("Public contact"), max_length=200, help_text=_("An e-mail address, a phone number or a site.")
    )
    programme = ProseField(label=_("Programme"), help_text=_("One line a step, such as “14:00 Welcome”."))
    description = ProseField(label=_("Description"), help_text=PROSE_HELP)
    status = forms.ChoiceField(
        label=_("Status"),
        choices=EventStatus.choices,
        widget=forms.RadioSelect,
        help_text=_("Once a postponed event has its new date, enter it above and choose “Going ahead”."),
    )
    unlisted = forms.BooleanField(
        label=_("Keep it off the public lists"),
        required=False,
        help_text=_("Anyone who has its address can still open it."),
    )


@organisers
def edit(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = bound(_FrontPageForm, request, row=actor.event)

    def save(data: dict[str, Any]) -> str:
        changes = form.changes()
        edit_front_page(actor, changes)
        messages.success(request, gettext("The front page is saved."))
        if changes.keys() & {"status", "date"} and actor.event.teams.exists():
            messages.info(request, gettext("The teams have not been told. You can write to them from here."))
        return request.path

    return form_page(
        request,
        form,
        save,
        "events/front_page.html",
        event=actor.event,
        title=gettext("Front page"),
        intro=gettext("What players see before the day. All of it is public, and only the date is needed."),
    )
