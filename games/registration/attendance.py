"""Which finalists are coming, who is there before a round, and whether it needs stand-ins."""

from dataclasses import dataclass

from django.db.models import Count, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Rest, Round, Seat
from games.registration.contacts import own_players
from tournament.core.changes import Actor, change
from tournament.core.journal import EntryKind
from tournament.core.refusal import Refusal
from tournament.models import Authority, Event, EventStatus, Party, Phase, Team, TeamStatus
from tournament.places import play_has_begun

COMING = EntryKind("team.coming", _("%(team)s confirmed that it is coming."))
UNSURE = EntryKind("team.unsure", _("%(team)s is no longer sure to come."))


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


def finalist_of(who: Team | Party) -> Team | None:
    """The team for which this link may confirm: its own in a final, or the one that its players went to."""
    players = own_players(who)
    same = Q(pairs__players__in=players) | Q(pairs__players__origin__in=players)
    teams = Team.objects.filter(same, pairs__players__replaced=False, event__phase=Phase.FINAL)
    team = teams.select_related("event").first()
    return team if team and can_confirm(team) else None


def can_confirm(team: Team) -> bool:
    event = team.event
    is_ahead = event.phase == Phase.FINAL and event.status != EventStatus.CANCELLED
    return is_ahead and team.status == TeamStatus.ACTIVE and not play_has_begun(event)


def confirm_coming(actor: Actor, team: Team, *, coming: bool = True) -> None:
    with change(actor, team, also=Authority.TEAM) as log:
        if not can_confirm(team):
            raise Refusal("Only a team of a final that is still to come can confirm.")
        if coming != bool(team.coming_confirmed_at):
            team.coming_confirmed_at = timezone.now() if coming else None
            team.save(update_fields=["coming_confirmed_at"])
            log(COMING if coming else UNSURE, team=team)
