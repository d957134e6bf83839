"""The forms of a championship or a league, and of an event created in one."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournament.core.names import NAME_LENGTH
from tournament.events.forms import FORMATS, DayField, InvitingForm, NameForm, NewEventForm
from tournament.events.presentation import PROSE_HELP, PresentationForm, ProseField
from tournament.models import Championship, Phase, User

_MOST_COUNTED = 999


class NewLeagueForm(NameForm):
    counted_results = forms.IntegerField(
        label=_("Best results that count"),
        required=False,
        min_value=1,
        max_value=_MOST_COUNTED,
        help_text=_("With 5, the table adds up each player’s five best friendlies. Left empty, all count."),
    )


class _SeasonForm(PresentationForm, NameForm):
    description = ProseField(label=_("Presentation"), help_text=PROSE_HELP)

    @property
    def last_editor(self) -> User | None:
        return self.row.edited_by if isinstance(self.row, Championship) else None


class LeagueForm(_SeasonForm, NewLeagueForm):
    pass


class ChampionshipForm(_SeasonForm):
    regionals_from = DayField(label=_("First day for regionals"), required=False)
    regionals_until = DayField(label=_("Last day for regionals"), required=False)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        first, last = data.get("regionals_from"), data.get("regionals_until")
        if first and last and last < first:
            self.add_error("regionals_until", _("The last day comes before the first."))
        return data


class SeasonEventForm(InvitingForm, NewEventForm):
    """A new event and its organiser. The format is asked only where there is a choice."""

    needs_someone = False
    town = forms.CharField(label=_("Town"), max_length=NAME_LENGTH, required=False)

    def __init__(self, *args: Any, championship: Championship, suggested: str = "", **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        phases = [Phase.FRIENDLY] if championship.is_league else [Phase.REGIONAL, Phase.FINAL]
        has_final = championship.events.filter(phase=Phase.FINAL).exists()
        field = self.fields["phase"]
        if championship.is_league or (has_final and self.data.get("phase") != Phase.FINAL):
            field.widget, suggested = forms.HiddenInput(), ""
        field.choices = {phase.value: FORMATS[phase] for phase in phases}  # type: ignore[attr-defined]
        field.initial = suggested if suggested in phases else phases[0].value
        self.fields["user"].empty_label = _("Nobody but me")  # type: ignore[attr-defined]
