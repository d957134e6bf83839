"""Who is there before a round, and whether it needs stand-ins."""

from dataclasses import dataclass

from django.db.models import Count

from games.models import Round
from tournament.models import Event, Team, TeamStatus


@dataclass(frozen=True)
class Attendance:
    teams: int
    pairs: int
    # Empty unless someone has checked in: many clubs do without.
    missing: list[Team]
    missing_pairs: int

    @property
    def needs_stand_ins(self) -> bool:
        return self.pairs % 2 == 1

    @property
    def needs_stand_ins_without_missing(self) -> bool:
        return (self.pairs - self.missing_pairs) % 2 == 1


def attendance(event: Event, round: Round) -> Attendance:
    teams = list(
        event.teams.filter(status=TeamStatus.ACTIVE).annotate(size=Count("pairs")).order_by("number")
    )
    played = set(
        event.teams.filter(pairs__seats__round__number__lt=round.number).values_list("pk", flat=True)
    )
    missing = [team for team in teams if not (team.checked_in_at or team.pk in played)]
    missing = missing if len(missing) < len(teams) else []
    return Attendance(len(teams), sum(t.size for t in teams), list(missing), sum(t.size for t in missing))
