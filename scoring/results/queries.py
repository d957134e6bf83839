"""The queries behind the results. Each reads one kind of row, for any number of events."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from django.db.models import F, QuerySet

from games.models import Game, Rest, Round, Seat
from scoring.models import Penalty, Qualification, QualifiedPlayer, Sheet, TieDecision
from tournament.core.compiled import compiled
from tournament.models import Event, Player, Team, TeamStatus

Row = Sequence[Any]


class _Query:
    """A `values_list` query, called with events' ids. It returns each event's rows."""

    def __init__(self, rows: Callable[[], QuerySet[Any]], event: str, columns: str) -> None:
        self.columns = columns.split()

        def of_events(*ids: int) -> QuerySet[Any]:
            """With several events, each row starts with its event's id."""
            selected = [F(event)] * (len(ids) > 1) + self.columns
            return rows().filter(**{f"{event}__in": ids}).values_list(*selected)

        self._fetch = compiled(of_events)

    def __call__(self, ids: Sequence[int]) -> dict[int, list[Row]]:
        found: dict[int, list[Row]] = defaultdict(list)
        if len(ids) == 1:
            found[ids[0]] = list(self._fetch(*ids))
        elif ids:
            for row in self._fetch(*ids):
                found[row[0]].append(row[1:])
        return found


events = _Query(
    Event.objects.order_by,
    "pk",
    "pk slug name phase venue date time_zone revision announcement fifth_colour sign_up_open identity"
    " sign_up_deadline starts_at town address fee public_contact programme description status unlisted logo"
    " hides_player_names championship__slug championship__name championship__logo",
)
teams = _Query(lambda: Team.objects.exclude(status=TeamStatus.WAITING), "event", "pk number name club status")
players = _Query(
    lambda: Player.objects.order_by("pair__letter", "position"),
    "event",
    "pk name hidden replaced pair pair__letter pair__team",
)
rounds = _Query(
    Round.objects.all,
    "event",
    "id number seating variant duplicate minutes state hold deals_released deadline paused_at",
)
games = _Query(
    lambda: Game.objects.order_by("table__number", "attempt"),
    "table__round__event",
    "pk table__round table__number void_reason own_deadline extra_seconds",
)
seats = _Query(
    lambda: Seat.objects.filter(live=True).order_by(),
    "round__event",
    "game side pair first_player second_player",
)
scores = _Query(lambda: Sheet.objects.order_by("version"), "event", "game score")
sheets = _Query(
    lambda: Sheet.objects.filter(game__live=True),
    "event",
    "game__table__round__number game__table__number score stacks ending referee__name reported",
)
penalties = _Query(
    lambda: Penalty.objects.filter(game__live=True, cancelled_at=None),
    "event",
    "game__table__round__number game__table__number offence sanction team__name",
)
rests = _Query(Rest.objects.all, "round__event", "round pair__team")
tie_decisions = _Query(lambda: TieDecision.objects.order_by("-pk"), "event", "method order")
qualified = _Query(
    QualifiedPlayer.objects.all,
    "qualification__regional",
    "qualification__name qualification__winner player player__pair__team",
)
# Each regional's finalist as a team of the final, and the other way round. Unlisted events get no link.
places_in_final = _Query(
    lambda: Qualification.objects.filter(finalist__event__unlisted=False),
    "regional",
    "finalist__event__slug finalist__event__name finalist__number",
)
origins = _Query(
    lambda: Qualification.objects.filter(regional__unlisted=False),
    "finalist__event",
    "finalist regional__slug regional__name",
)
