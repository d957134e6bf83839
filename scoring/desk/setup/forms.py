"""The forms of championships, events and staff."""

from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournament.core.names import NAME_LENGTH
from tournament.events import EventDetails
from tournament.models import Championship, FifthColour, Phase, User


@cache
def _time_zones() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in sorted(available_timezones())]


class NameForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=NAME_LENGTH)


class _DetailsForm(NameForm):
    venue = forms.CharField(label=_("Club or venue"), max_length=NAME_LENGTH, required=False)
    date = forms.DateField(
        label=_("Date"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"), initial=timezone.localdate
    )

    def clean_date(self) -> Any:
        if not 1900 <= self.cleaned_data["date"].year < 3000:
            raise forms.ValidationError(_("Check the year."))
        return self.cleaned_data["date"]

    def details(self, phase: str) -> EventDetails:
        data = self.cleaned_data
        return EventDetails(
            data["name"], phase, data["date"], data["venue"], data["time_zone"] or EventDetails.time_zone
        )


class NewEventForm(_DetailsForm):
    phase = forms.ChoiceField(
        label=_("Format"),
        widget=forms.RadioSelect,
        initial=Phase.REGIONAL.value,
        choices=[
            (Phase.REGIONAL.value, _("Regional: three rounds, shuffled at each table")),
            (
                Phase.FINAL.value,
                _("Final: four rounds with the same cards at every table, the first two in mixed half-teams"),
            ),
        ],
    )
    # Settings has the list. A program may still send it.
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput)
    field_order = ["name", "phase"]


class SettingsForm(_DetailsForm):
    changed_by = ("event.edited",)
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=_time_zones)
    championship = forms.ModelChoiceField(
        Championship.objects.none(), label=_("Championship"), required=False, empty_label=_("None")
    )
    fifth_colour = forms.ChoiceField(label=_("Fifth colour in your boxes"), choices=FifthColour.choices)
    hides_player_names = forms.BooleanField(
        label=_("Hide players’ names from the public"),
        required=False,
        help_text=_(
            "A regional’s finalists are hidden in the final too. "
            "Hiding a final’s names leaves its regionals as they are."
        ),
    )

    def __init__(
        self, *args: Any, championships: QuerySet[Championship], locked: bool, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.fields["championship"].queryset = championships  # type: ignore[attr-defined]
        self.fields["championship"].disabled = locked


class _AccountField(forms.ModelChoiceField):
    def label_from_instance(self, user: User) -> str:
        """With the user name, which tells namesakes apart."""
        return f"{user.name} ({user.username})"


class OrganiserForm(forms.Form):
    user = _AccountField(
        User.objects.filter(is_active=True).order_by("name"),
        label=_("Account"),
        empty_label="—",
        help_text=_("An administrator invites those who have no account yet."),
    )
