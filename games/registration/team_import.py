"""Registering the teams of a spreadsheet: all of them, or none."""

from collections import defaultdict
from dataclasses import dataclass, field

from django.utils.translation import gettext_lazy as _

from games.registration.team_lists.findings import Findings, Remark, SheetTeam, in_line_order
from tournament.core.changes import Actor, change
from tournament.core.journal import EntryKind
from tournament.core.names import MOST_TEAMS, name_key
from tournament.core.refusal import Phrase, Refusal
from tournament.models import Event, Pair, Player, Team

IMPORTED = EntryKind("teams.imported", _("Imported from a spreadsheet: %(teams)s."))
MOST_PROBLEMS_TOLD = 20


@dataclass
class Plan:
    """What importing would do to the event as it stands."""

    new: list[SheetTeam] = field(default_factory=list)
    registered: list[SheetTeam] = field(default_factory=list)
    # Registered under the same name, with other players.
    differing: list[SheetTeam] = field(default_factory=list)
    problems: list[Remark] = field(default_factory=list)
    notices: list[Remark] = field(default_factory=list)

    @property
    def summary(self) -> Phrase:
        return Phrase(
            "Teams added: %(new)s. Already registered: %(known)s.",
            new=len(self.new),
            known=len(self.registered) + len(self.differing),
        )


def import_teams(actor: Actor, found: Findings, *, keep_registered: bool = False) -> Plan:
    with change(actor) as log:
        plan = plan_import(actor.event, found, keep_registered=keep_registered)
        if plan.problems:
            raise _refusal(plan.problems)
        if plan.new:
            log(IMPORTED, teams=_create(actor.event, plan.new))
    return plan


def plan_import(event: Event, found: Findings, *, keep_registered: bool = False) -> Plan:
    """A registered team is never changed. One that differs is a problem, unless `keep_registered`."""
    plan, roster = Plan(problems=list(found.problems), notices=list(found.notices)), _Roster(event)
    for team in found.teams:
        twin = roster.teams.get(name_key(team.name))
        if twin is None:
            plan.new.append(team)
            plan.notices += _remarks(team, roster.same_players_elsewhere(team))
        elif roster.has_had(twin, team.players):
            plan.registered.append(team)
            plan.notices += _remarks(team, roster.unapplied_change(twin, team))
        else:
            plan.differing.append(team)
            remarks = plan.notices if keep_registered else plan.problems
            remarks += _remarks(team, roster.other_players(twin))
    if (total := len(roster.teams) + len(plan.new)) > MOST_TEAMS:
        cause = Phrase(
            "That would make %(count)s teams: an event takes %(limit)s at most.",
            count=total,
            limit=MOST_TEAMS,
        )
        plan.problems.append(Remark(cause))
    plan.problems, plan.notices = in_line_order(plan.problems), in_line_order(plan.notices)
    return plan


class _Roster:
    """The event's teams and players, in two queries."""

    def __init__(self, event: Event) -> None:
        self.teams = {team.name_key: team for team in event.teams.all()}
        self.players: dict[int, list[Player]] = defaultdict(list)
        players = event.players.select_related("pair").order_by("pair__letter", "position", "id")
        for player in players:
            if player.pair:
                self.players[player.pair.team_id].append(player)
        self.by_pair = {
            pair: team
            for team in self.teams.values()
            for pair in _pairs([p.name for p in self.line_up(team)])
        }

    def line_up(self, team: Team) -> list[Player]:
        return [player for player in self.players[team.pk] if not player.replaced]

    def has_had(self, team: Team, names: tuple[str, ...]) -> bool:
        """Players who were since replaced still count, and an erased name may be anybody's."""
        known = [name_key(player.name) for player in self.players[team.pk]]
        for key in map(name_key, names):
            if key not in known and "" not in known:
                return False
            known.remove(key if key in known else "")
        return len(names) == len(self.line_up(team))

    def other_players(self, twin: Team) -> Phrase:
        players = list(map(str, self.line_up(twin)))
        return Phrase("already registered with other players: %(players)s.", players=players)

    def unapplied_change(self, twin: Team, team: SheetTeam) -> Phrase | None:
        names = [player.name for player in self.line_up(twin)]
        if all(names) and set(_pairs(names)) != set(_pairs(list(team.players))):
            return Phrase("keeps its registered line-up: %(players)s.", players=names)
        details = (
            (team.club, twin.club),
            (team.contact, twin.contact_name),
            (team.email, twin.contact_email),
            (team.phone, twin.contact_phone),
            ("" if team.status == "active" else team.status, twin.status),
        )
        if any(given and given != kept for given, kept in details):
            return Phrase("keeps its registered club, contact and status, which differ from the file’s.")
        return None

    def same_players_elsewhere(self, team: SheetTeam) -> Phrase | None:
        """Namesakes are allowed, but this is more often a team that was renamed or joined to another."""
        for pair in _pairs(list(team.players)):
            if other := self.by_pair.get(pair):
                return Phrase("“%(other)s” already has a pair with the same names.", other=other.name)
        return None


def _pairs(names: list[str]) -> list[frozenset[str]]:
    return [frozenset(map(name_key, names[start : start + 2])) for start in range(0, len(names), 2)]


def _remarks(team: SheetTeam, cause: Phrase | None) -> list[Remark]:
    return [Remark(cause, team.line, team.name)] if cause else []


def _refusal(problems: list[Remark]) -> Refusal:
    told = problems[0].message
    for problem in problems[1:MOST_PROBLEMS_TOLD]:
        told = Phrase("%(earlier)s %(next)s", earlier=told, next=problem.message)
    if (untold := len(problems) - MOST_PROBLEMS_TOLD) > 0:
        told = Phrase("%(problems)s Further problems: %(count)s.", problems=told, count=untold)
    return Refusal("Nothing was imported. %(problems)s", problems=told)


def _create(event: Event, teams: list[SheetTeam]) -> list[Team]:
    rows = Team.objects.bulk_create(
        _team_row(event, number, team) for number, team in enumerate(teams, event.last_team_number + 1)
    )
    event.last_team_number += len(rows)
    event.save(update_fields=["last_team_number"])
    pairs = Pair.objects.bulk_create(
        Pair(team=row, letter=letter)
        for row, team in zip(rows, teams, strict=True)
        for letter in "AB"[: len(team.players) // 2]
    )
    names = (name for team in teams for name in team.players)
    Player.objects.bulk_create(
        Player(event=event, pair=pairs[place // 2], position=place % 2, name=name)
        for place, name in enumerate(names)
    )
    return rows


def _team_row(event: Event, number: int, team: SheetTeam) -> Team:
    return Team(
        event=event,
        number=number,
        name=team.name,
        name_key=name_key(team.name),
        status=team.status,
        club=team.club,
        contact_name=team.contact,
        contact_email=team.email,
        contact_phone=team.phone,
    )
