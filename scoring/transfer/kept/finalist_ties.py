"""Saves and restores the foreign keys between a regional and its final, which no event file holds.

A tie names the two events by primary key, the final's team by identity, and each player by their identity
in the final and in the regional.
"""

from typing import Any

from django.db.models import Q

from scoring.models import Qualification
from scoring.models.kept import KeptCopy
from tournament.models import Event, Player, Team

Tie = dict[str, Any]


def ties_of(event: Event) -> list[Tie]:
    ties: dict[tuple[int, int], Tie] = {}

    def between(regional: int, final: int) -> Tie:
        blank: Tie = {"regional": regional, "final": final, "entered": False, "team": None, "players": []}
        return ties.setdefault((regional, final), blank)

    entered = Qualification.objects.filter(Q(regional=event) | Q(finalist__event=event) | Q(entered_in=event))
    columns = ("regional", "finalist__event", "entered_in", "finalist__identity")
    for regional, final, entered_in, team in entered.values_list(*columns):
        if final or entered_in:
            between(regional, final or entered_in).update(team=team and str(team), entered=True)
    players = Player.objects.filter(Q(event=event) | Q(origin__event=event)).exclude(origin=None)
    for regional, final, *both in players.values_list(
        "origin__event", "event", "identity", "origin__identity"
    ):
        between(regional, final)["players"].append(list(map(str, both)))
    return list(ties.values())


def tie_again(event: Event, ties: list[Tie], former_pk: int | None = None) -> None:
    """Restores the foreign keys that `ties_of` saved.

    Fills only keys that are empty. If the other event is deleted, its own copy takes the tie over.
    """
    of_events = KeptCopy.objects.filter(deletion__is_championship=False).defer("content")
    for saved in ties:
        tie = saved | {side: event.pk for side in ("regional", "final") if saved[side] == former_pk}
        other = tie["final"] if tie["regional"] == event.pk else tie["regional"]
        if Event.objects.filter(pk=other).exists():
            _tie(tie)
        elif copy := of_events.filter(deletion__former_pk=other).first():
            copy.finalist_ties.append(tie)
            copy.save(update_fields=["finalist_ties"])


def _tie(tie: Tie) -> None:
    if tie["entered"]:
        Qualification.objects.filter(regional=tie["regional"], entered_in=None).update(
            entered_in=tie["final"]
        )
    if team := Team.objects.filter(event=tie["final"], identity=tie["team"], qualification=None).first():
        Qualification.objects.filter(regional=tie["regional"], finalist=None).update(finalist=team)
    for in_final, in_regional in tie["players"]:
        if origin := Player.objects.filter(event=tie["regional"], identity=in_regional).first():
            Player.objects.filter(event=tie["final"], identity=in_final, origin=None).update(origin=origin)
