"""The foreign keys between a regional and its final, while one is deleted and in their earlier versions.

An earlier version's tie names the two events by primary key, the final's team by identity, and each player by
their identity in the final and in the regional.
"""

from typing import Any

from django.db.models import Q, QuerySet

from scoring.models import Qualification
from scoring.models.kept import KeptCopy, SuspendedTie
from tournament.models import Event, Player, Team

Tie = dict[str, Any]


def ties_of(event: Event) -> list[Tie]:
    ties: dict[tuple[int, int], Tie] = {}

    def between(regional: int, final: int) -> Tie:
        blank: Tie = {"regional": regional, "final": final, "entered": False, "team": None, "players": []}
        return ties.setdefault((regional, final), blank)

    columns = ("regional", "finalist__event", "entered_in", "finalist__identity")
    for regional, final, entered_in, team in _qualifications(event).values_list(*columns):
        if final or entered_in:
            between(regional, final or entered_in).update(team=team and str(team), entered=True)
    players = Player.objects.filter(Q(event=event) | Q(origin__event=event)).exclude(origin=None)
    for regional, final, *both in players.values_list(
        "origin__event", "event", "identity", "origin__identity"
    ):
        between(regional, final)["players"].append(list(map(str, both)))
    return list(ties.values())


def tie_again(event: Event, ties: list[Tie]) -> None:
    """Restores the foreign keys that `ties_of` saved. It fills only those that are empty."""
    for tie in ties:
        if tie["entered"]:
            SuspendedTie.objects.create(regional_id=tie["regional"], final_id=tie["final"], team=tie["team"])
        for in_final, in_regional in tie["players"]:
            if origin := Player.objects.filter(event=tie["regional"], identity=in_regional).first():
                Player.objects.filter(event=tie["final"], identity=in_final, origin=None).update(
                    origin=origin
                )
    resume(event)


def suspend(event: Event) -> None:
    """Unties an event's finalists as it is deleted. `Player.origin` stays, so that an erasure follows it."""
    SuspendedTie.objects.bulk_create(
        SuspendedTie(regional_id=tie["regional"], final_id=tie["final"], team=tie["team"])
        for tie in ties_of(event)
        if tie["entered"]
    )
    _qualifications(event).update(finalist=None, entered_in=None)


def suspended_from(event: Event) -> list[Event]:
    """The events that `resume` may tie this one to."""
    ties = _suspended(event).select_related("regional", "final")
    return [tie.regional if tie.final == event else tie.final for tie in ties]


def resume(event: Event) -> None:
    """Ties again the finalists of which neither event is deleted, unless they were tied anew meanwhile."""
    for tie in _suspended(event).filter(regional__deleted_at=None, final__deleted_at=None):
        confirmed = Qualification.objects.filter(regional=tie.regional_id)
        confirmed.filter(entered_in=None).update(entered_in=tie.final_id)
        untied = Team.objects.filter(event=tie.final_id, qualification=None)
        if tie.team and (team := untied.filter(identity=tie.team).first()):
            confirmed.filter(finalist=None).update(finalist=team)
        tie.delete()


def forget(event: Event) -> None:
    """Drops a purged event from the earlier versions of others, since its key may be used again."""
    for copy in KeptCopy.objects.exclude(finalist_ties=[]).only("finalist_ties"):
        ties = [tie for tie in copy.finalist_ties if event.pk not in (tie["regional"], tie["final"])]
        if ties != copy.finalist_ties:
            KeptCopy.objects.filter(pk=copy.pk).update(finalist_ties=ties)


def _qualifications(event: Event) -> QuerySet[Qualification]:
    return Qualification.objects.filter(Q(regional=event) | Q(finalist__event=event) | Q(entered_in=event))


def _suspended(event: Event) -> QuerySet[SuspendedTie]:
    return SuspendedTie.objects.filter(Q(regional=event) | Q(final=event))
