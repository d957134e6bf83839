"""What must outlive an event's contents when a corrected file replaces them."""

from typing import Any

from games.models import Hold
from scoring.models import Qualification, QualifiedPlayer
from tournament.core.names import name_key
from tournament.models import Event, TeamStatus


def empty(event: Event) -> None:
    Qualification.objects.filter(regional=event).delete()
    for rows in (event.tie_decisions, event.conflicts, event.penalties, event.sheets, event.rounds):
        rows.all().delete()
    event.teams.all().delete()
    event.players.all().delete()


class KeptReferences:
    """Whatever points at the event's teams and players, and decisions on which the file may be silent.

    They are tied to the new teams and players by name.
    """

    def __init__(self, event: Event) -> None:
        self.event = event
        self.players = _players(event)
        self.links = list(event.teams.exclude(link_hash=None).values_list("name_key", "link_hash"))
        self.finalists = list(
            Qualification.objects.filter(finalist__event=event).values_list("pk", "finalist__name_key")
        )
        self.holds = list(event.rounds.exclude(hold=Hold.NONE).values_list("number", "hold"))
        self.staying = list(event.players.filter(cannot_travel=True).values_list("pk", flat=True))
        self.team_keys = dict(event.teams.values_list("number", "name_key"))
        self.decisions = list(event.tie_decisions.values_list("order", "method"))
        # A finalist who is in the final stays the confirmed one, to be flagged if the file says otherwise.
        entered = Qualification.objects.filter(regional=event, finalist__isnull=False)
        self.entered = entered.select_related("winner").first()
        self.chosen = list(self.entered.players.values_list("player", "position")) if self.entered else []

    def renew(self) -> None:
        teams = self.event.teams
        for key, link_hash in self.links:
            teams.filter(name_key=key).update(link_hash=link_hash)
        for pk, key in self.finalists:
            Qualification.objects.filter(pk=pk).update(finalist=teams.filter(name_key=key).first())
        successors = {who: pk for pk, who in _players(self.event).items()}
        moved = {pk: successors[who] for pk, who in self.players.items() if who in successors}
        for entry in self.event.journal.all():
            if (facts := _repointed(entry.facts, moved)) != entry.facts:
                self.event.journal.filter(pk=entry.pk).update(facts=facts)
        self._keep_decisions(moved)
        if self.entered:
            self._keep_finalist(self.entered, moved)

    def _keep_decisions(self, moved: dict[int, int]) -> None:
        event = self.event
        for number, hold in self.holds:
            event.rounds.filter(number=number, hold=Hold.NONE).update(hold=hold)
        if not event.players.filter(cannot_travel=True).exists():
            event.players.filter(pk__in=[moved[pk] for pk in self.staying if pk in moved]).update(
                cannot_travel=True
            )
        if not event.tie_decisions.exists():
            numbers = dict(event.teams.values_list("name_key", "number"))
            for order, method in self.decisions:
                keys = [self.team_keys.get(number) for number in order]
                event.tie_decisions.create(
                    order=[numbers[key] for key in keys if key in numbers], method=method
                )

    def _keep_finalist(self, qualification: Qualification, moved: dict[int, int]) -> None:
        Qualification.objects.filter(regional=self.event).delete()
        if qualification.winner:
            qualification.winner = self.event.teams.filter(name_key=qualification.winner.name_key).first()
        qualification.save()
        waiting = self.event.players.filter(pair__team__status=TeamStatus.WAITING).values_list(
            "pk", flat=True
        )
        QualifiedPlayer.objects.bulk_create(
            QualifiedPlayer(qualification=qualification, player_id=moved[player], position=position)
            for player, position in self.chosen
            if player in moved and moved[player] not in waiting
        )


def _players(event: Event) -> dict[int, tuple[str | None, str, int]]:
    """Each player's team, name, and rank among that team's namesakes."""
    found: dict[int, tuple[str | None, str, int]] = {}
    namesakes: dict[tuple[str | None, str], int] = {}
    for pk, team, name in event.players.order_by("pk").values_list("pk", "pair__team__name_key", "name"):
        who = team, name_key(name)
        namesakes[who] = namesakes.get(who, 0) + 1
        found[pk] = (*who, namesakes[who])
    return found


def _repointed(fact: Any, moved: dict[int, int]) -> Any:
    match fact:
        case {"player": int(pk)}:
            return {"player": moved.get(pk, 0)}
        case dict():
            return {name: _repointed(part, moved) for name, part in fact.items()}
        case list():
            return [_repointed(part, moved) for part in fact]
    return fact
