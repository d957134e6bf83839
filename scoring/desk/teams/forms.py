"""The forms of a team, for organisers and for the public."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.models import RoundState
from tournament.core.names import MOST_TEAMS, NAME_LENGTH
from tournament.models import Team, TeamStatus
from tournament.teams import TeamDetails

_PLAYERS = [f"player_{number}" for number in range(1, 5)]
_DETAILS = ("club", "contact_name", "contact_email", "contact_phone")


def _name(label: Any, *, required: bool = False) -> forms.CharField:
    return forms.CharField(label=label, max_length=NAME_LENGTH, required=required)


class TeamForm(forms.Form):
    name = _name(_("Team name"), required=True)
    player_1 = _name(_("Player 1"), required=True)
    player_2 = _name(_("Player 2"), required=True)
    player_3 = _name(_("Player 3"))
    player_4 = _name(_("Player 4"))
    club = _name(_("Club"))
    contact_name = _name(_("Contact’s name"))
    contact_email = forms.EmailField(label=_("Contact’s e-mail"), required=False, max_length=254)
    contact_phone = forms.CharField(label=_("Contact’s phone"), required=False, max_length=40)

    def __init__(self, *args: Any, team: Team | None = None, **kwargs: Any) -> None:
        names = dict(zip(_PLAYERS, (player.name for player in team.line_up()), strict=False)) if team else {}
        known = {field: getattr(team, field) for field in ("name", *_DETAILS)} if team else {}
        super().__init__(*args, **kwargs)
        self.initial = known | names
        self.erased = [field for field, name in names.items() if not name]
        for field in self.erased:
            self.fields[field].required, self.fields[field].help_text = False, _("(name erased)")

    def clean(self) -> dict[str, Any]:
        filled = {field: bool(self.cleaned_data.get(field)) or field in self.erased for field in _PLAYERS[2:]}
        if any(filled.values()) and not all(filled.values()):
            self.add_error(
                min(filled, key=filled.__getitem__),
                _("Give both players of pair B, or neither for a half-team."),
            )
        return self.cleaned_data

    def details(self) -> TeamDetails:
        data = self.cleaned_data
        players = [data[field] for field in _PLAYERS if data[field] or field in self.erased]
        return TeamDetails(data["name"], players, *(data[field] for field in _DETAILS))


class SignUpForm(TeamForm):
    contact_name = _name(_("Contact’s name"), required=True)
    contact_email = forms.EmailField(label=_("Contact’s e-mail"), max_length=254)
    # Off screen: only a robot fills it in.
    homepage = forms.CharField(required=False)

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("homepage"):
            self.add_error(
                None, _("This form was filled in automatically. Reload the page and type it by hand.")
            )
        return super().clean()


class TermsForm(forms.Form):
    open = forms.BooleanField(label=_("Public sign-up is open"), required=False)
    deadline = forms.DateTimeField(
        label=_("Deadline"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
        help_text=_("In the event’s time zone. Sign-up closes anyway when play starts."),
    )
    capacity = forms.IntegerField(
        label=_("Most teams"),
        required=False,
        min_value=1,
        max_value=MOST_TEAMS,
        help_text=_("A half-team counts as one. Further teams join a waiting list."),
    )

    def clean_deadline(self) -> Any:
        deadline = self.cleaned_data["deadline"]
        if deadline and not 1901 <= deadline.year < 2999:
            raise forms.ValidationError(_("Check the year."))
        return deadline


class JoinForm(forms.Form):
    other = forms.ModelChoiceField(Team.objects.none(), label=_("Other half-team"), empty_label="—")
    name = _name(_("Name of the full team"), required=True)

    def __init__(self, *args: Any, team: Team, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = {"name": team.name}
        halves = team.event.teams.filter(status=TeamStatus.ACTIVE).exclude(pairs__letter="B")
        others = halves.exclude(pk=team.pk)
        self.fields["other"].queryset = others  # type: ignore[attr-defined]
        if not others.exists():
            self.fields["other"].help_text = _(
                "There is no other half-team. To add two players to this one, edit the team."
            )


class SplitForm(forms.Form):
    name = _name(_("Name of the half-team that pair B becomes"), required=True)


class SubstituteForm(forms.Form):
    player = forms.TypedChoiceField(label=_("Who leaves"), coerce=int, widget=forms.RadioSelect)
    name = _name(_("Substitute’s name"), required=True)
    at_once = forms.BooleanField(label=_("They also play the round in play"), required=False)

    def __init__(self, *args: Any, team: Team, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not team.event.rounds.filter(state=RoundState.PLAYING).exists():
            del self.fields["at_once"]
        self.players = {player.pk: player for player in team.line_up()}
        self.fields["player"].choices = [(pk, str(each)) for pk, each in self.players.items()]  # type: ignore[attr-defined]
