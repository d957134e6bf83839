"""The forms that settle a tie and a finalist."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.models import TieMethod
from scoring.qualification.proposals import Field
from scoring.qualification.selection import FINALISTS
from tournament.core.changes import REASON_LENGTH
from tournament.core.names import NAME_LENGTH


class TieForm(forms.Form):
    method = forms.ChoiceField(
        label=_("How it was settled"), choices=TieMethod.choices, widget=forms.RadioSelect
    )

    def __init__(self, *args: Any, field: Field, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.tie = field.proposal.tie
        choices = [("", "—"), *((str(number), field.teams[number].name) for number in self.tie)]
        # The last place goes to whoever is left.
        for place in range(1, len(self.tie)):
            label = (
                _("Place %(number)s among them") % {"number": place} if len(self.tie) > 2 else _("Who won")
            )
            self.fields[f"place_{place}"] = forms.TypedChoiceField(label=label, choices=choices, coerce=int)

    def order(self) -> list[int]:
        named = [self.cleaned_data[f"place_{place}"] for place in range(1, len(self.tie))]
        return named + [number for number in self.tie if number not in named]


class FinalistForm(forms.Form):
    name = forms.CharField(label=_("Name in the final"), max_length=NAME_LENGTH)

    def __init__(self, *args: Any, field: Field, **kwargs: Any) -> None:
        proposed = {f"player_{n}": pk for n, pk in enumerate(field.proposal.players, 1)}
        super().__init__(*args, **kwargs)
        self.initial = {"name": field.winner.name if field.winner else "", **proposed}
        choices = [
            (team.name, [(player.pk, str(player)) for player in team.line_up() if not player.cannot_travel])
            for team in field.teams.values()
        ]
        for n in range(1, FINALISTS + 1):
            label = _("Player %(number)s") % {"number": n}
            self.fields[f"player_{n}"] = forms.TypedChoiceField(
                label=label, choices=[("", "—"), *choices], coerce=int
            )
        self.fields["reason"] = forms.CharField(
            label=_("Reason"),
            max_length=REASON_LENGTH,
            required=False,
            help_text=_("Needed only beyond the first three teams, or out of their order. It is not public."),
        )

    def chosen(self) -> list[int]:
        return [self.cleaned_data[f"player_{n}"] for n in range(1, FINALISTS + 1)]
