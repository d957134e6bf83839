"""The forms of rounds and of their draws."""

from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games.formats import RoundFormat, Seating, Variant
from games.models import SEATINGS, VARIANTS, Game, Round, Seat
from games.seats import live_games
from tournament.core.names import tidy
from tournament.core.refusal import Refusal
from tournament.models import Event, Pair, TeamStatus
from tournament.web.form_pages import ReasonForm

_ANNOUNCEMENT_LENGTH = 200


class FormatForm(forms.Form):
    seating = forms.ChoiceField(
        label=_("Seating"),
        choices=list(SEATINGS.items()),
        help_text=_("Changing it undoes the round’s draw."),
    )
    variant = forms.ChoiceField(label=_("Variant"), choices=list(VARIANTS.items()))
    minutes = forms.IntegerField(label=_("Minutes a game"), min_value=1, max_value=240, initial=30)
    duplicate = forms.BooleanField(label=_("Duplicate: the same deal at every table"), required=False)

    changed_by = ("round.edited",)

    def __init__(self, *args: Any, round: Round | None = None, **kwargs: Any) -> None:
        if round:
            kwargs.setdefault("initial", vars(round))
        super().__init__(*args, **kwargs)

    def format(self) -> RoundFormat:
        data = self.cleaned_data
        return RoundFormat(
            Seating(data["seating"]), Variant(data["variant"]), data["duplicate"], data["minutes"]
        )


class AnnouncementForm(forms.Form):
    text = forms.CharField(
        label=_("Announcement on the board and the projector"),
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )

    changed_by = ("event.announced", "event.silenced")

    def __init__(self, *args: Any, event: Event, **kwargs: Any) -> None:
        super().__init__(*args, initial={"text": event.announcement}, **kwargs)

    def clean_text(self) -> str:
        """Not `max_length`, with which a browser would cut pasted text."""
        text = tidy(self.cleaned_data["text"])
        if len(text) > _ANNOUNCEMENT_LENGTH:
            message = _("This announcement has %(length)s characters. Shorten it to %(limit)s.")
            raise forms.ValidationError(message, params={"length": len(text), "limit": _ANNOUNCEMENT_LENGTH})
        return text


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
        for rest in round.rests.all():
            choices.append((f"rest-{rest.pk}", f"{_('Resting')} · {_seat_label(Seat(pair=rest.pair))}"))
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
        if game.round.is_closed:
            self.fields["reopen"] = forms.BooleanField(
                label=_("Reopen round %(round)s for the replay") % {"round": game.round.number},
                help_text=_("This round is closed. Close it again once the replay’s sheet is in."),
            )
        if any(seat.pair and seat.pair.team.pairs.count() == 2 for seat in seats):
            self.fields["leaving"].help_text = _(
                "A replaced pair counts 0, and a full team scores the mean of its two pairs. So replacing "
                "one pair of a full team halves its score: a replay of 22 gives it 11."
            )


class AssignmentForm(forms.Form):
    """One field a table, named by its number."""

    changed_by = ("round.assigned",)

    def __init__(self, *args: Any, round: Round, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        staff = round.event.staff.filter(~Q(name="") | Q(tables__round=round)).distinct()
        self.staff = {str(member.pk): member for member in staff}
        choices = [("", "—"), *((pk, str(member)) for pk, member in self.staff.items())]
        for game in live_games(round):
            self.initial[str(game.table.number)] = game.table.referee_id
            self.fields[str(game.table.number)] = forms.ChoiceField(
                label=f"{_('Table')} {game.table.number} · {game.title}",
                choices=choices,
                required=False,
            )
