"""The forms of rounds and of their draws."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.formats import RoundFormat, Seating, Variant
from games.models import SEATINGS, VARIANTS, Game, Round, Seat
from games.seats import live_games
from tournament.core.refusal import Refusal
from tournament.models import Pair, TeamStatus
from tournament.web.form_pages import ReasonForm


class FormatForm(forms.Form):
    seating = forms.ChoiceField(
        label=_("Seating"),
        choices=list(SEATINGS.items()),
        help_text=_("Changing it undoes the round’s draw."),
    )
    variant = forms.ChoiceField(label=_("Variant"), choices=list(VARIANTS.items()))
    minutes = forms.IntegerField(label=_("Minutes a game"), min_value=1, max_value=240, initial=30)
    duplicate = forms.BooleanField(label=_("Duplicate: the same deal at every table"), required=False)

    def format(self) -> RoundFormat:
        data = self.cleaned_data
        return RoundFormat(
            Seating(data["seating"]), Variant(data["variant"]), data["duplicate"], data["minutes"]
        )


def _seat_label(seat: Seat) -> str:
    return f"{seat.team_name} ({', '.join(map(str, seat.players()))})" if seat.pair else seat.team_name


class SwapForm(forms.Form):
    """A seat is named by its game's key, so that a page left open cannot swap other pairs."""

    one = forms.ChoiceField(label=_("This pair"))
    other = forms.ChoiceField(label=_("Changes places with"))

    def __init__(self, *args: Any, round: Round, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        games = live_games(round).filter(sheets=None)
        self.seats = {f"{game.key}-{seat.side}": seat for game in games for seat in game.seats.all()}
        choices = [
            (key, f"{_('Table')} {seat.game.table.number} · {_seat_label(seat)}")
            for key, seat in self.seats.items()
        ]
        for field in self.fields.values():
            field.choices = [("", "—"), *choices]  # type: ignore[attr-defined]


class NewTableForm(forms.Form):
    pair = forms.TypedChoiceField(label=_("This pair"), coerce=int)
    other = forms.TypedChoiceField(label=_("Sits with"), coerce=int, required=False, empty_value=None)

    def __init__(self, *args: Any, round: Round, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        active = Pair.objects.filter(team__event=round.event_id, team__status=TeamStatus.ACTIVE)
        free = active.exclude(seats__in=round.seats.filter(live=True)).order_by("team__number", "letter")
        pairs = free.select_related("team").prefetch_related("players")
        choices = [(pair.pk, _seat_label(Seat(pair=pair))) for pair in pairs]
        if not choices:
            raise Refusal("Every pair already has a seat. Register or reinstate the late team first.")
        self.fields["pair"].choices = choices  # type: ignore[attr-defined]
        self.fields["other"].choices = [("", _("Stand-ins")), *choices]  # type: ignore[attr-defined]


class VoidForm(ReasonForm):
    leaving = forms.TypedChoiceField(
        label=_("Who replays"),
        coerce=int,
        required=False,
        empty_value=None,
        widget=forms.RadioSelect,
        initial="",
    )

    def __init__(self, *args: Any, game: Game, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        seats = [] if game.has_stand_ins else game.seats.all()
        self.fields["leaving"].choices = [  # type: ignore[attr-defined]
            ("", _("The same four players")),
            *(
                (seat.pair_id, _("Stand-ins replace %(pair)s") % {"pair": _seat_label(seat)})
                for seat in seats
            ),
        ]


class AssignmentForm(forms.Form):
    def __init__(self, *args: Any, round: Round, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.staff = {str(member.pk): member for member in round.event.staff.exclude(name="")}
        choices = [("", "—"), *((pk, member.name) for pk, member in self.staff.items())]
        for game in live_games(round):
            self.fields[str(game.table.number)] = forms.ChoiceField(
                label=f"{_('Table')} {game.table.number} · {game.title}",
                choices=choices,
                required=False,
                initial=game.table.referee_id,
            )
