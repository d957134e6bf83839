"""Who is there before a round, and whether it needs stand-ins."""

from dataclasses import dataclass

from django.db.models import Count

from games.models import Rest, Round, Seat
from tournament.models import Event, Team, TeamStatus


@dataclass(frozen=True)
class Attendance:
    teams: int
    pairs: int
    # Empty unless check-in is in use: many clubs do without.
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
    earlier = {"round__event": event, "round__number__lt": round.number}
    played = {
        team
        for records in (Seat.objects.filter(**earlier), Rest.objects.filter(**earlier))
        for team in records.values_list("pair__team", flat=True)
    }
    missing = [team for team in teams if not (team.checked_in_at or team.pk in played)]
    present = [team for team in teams if team not in missing]
    # A few teams that walked in, and were checked in as they registered, do not make the rest look absent.
    if len(present) < len(missing) and all(t.checked_in_at == t.registered_at for t in present):
        missing = []
    return Attendance(len(teams), sum(t.size for t in teams), list(missing), sum(t.size for t in missing))
