"""Reads an event file's teams, players and staff, and resolves references to them."""

from typing import Any

from django.utils import timezone

from scoring.transfer.event_file.nodes import Node
from tournament.core.names import MOST_TEAMS, NAME_LENGTH, checked_name, name_key
from tournament.core.refusal import Phrase, Refusal
from tournament.models import Event, Pair, Player, Role, Staff, Team, TeamStatus
from tournament.teams import checked_players, too_close

_DEEPEST_FACT = 3


class Roster:
    """Ids are the file's own. Staff who are already in the event are recognised by name."""

    def __init__(self, event: Event, file: Node) -> None:
        self.event = event
        self.teams: dict[str, Team] = {}
        self.pairs: dict[tuple[str, str], Pair] = {}
        self.line_ups: dict[tuple[str, str], list[Player]] = {}
        self.players: dict[int, Player] = {}
        self.staff: dict[int, Staff] = {}
        self._rows: list[Player] = []
        self._known_staff = list(event.staff.order_by("pk"))
        for node in file["staff"].items(most=2000):
            self._read_staff(node)
        self._read_teams(file)
        for node in file["other_players"].items():
            self._read_other_player(node)
        Team.objects.bulk_create(self.teams.values())
        Pair.objects.bulk_create(self.pairs.values())
        Player.objects.bulk_create(self._rows)

    def team(self, node: Node) -> Team:
        team = self.teams.get(name_key(node.text()))
        if team is None:
            with node.blamed():
                raise Refusal("The team “%(team)s” is not among the file’s teams.", team=node.text())
        return team

    def pair(self, node: Node) -> Pair:
        team, letter = self.team(node["team"]), node["pair"].choice("AB")
        if (team.name_key, letter) not in self.pairs:
            with node.blamed():
                raise Refusal("“%(team)s” is a half-team, so it has no pair B.", team=team.name)
        return self.pairs[team.name_key, letter]

    def player(self, node: Node) -> Player:
        if node.number() not in self.players:
            raise node.wrong(Phrase("the id of one of the file’s players"))
        return self.players[node.number()]

    def member(self, node: Node) -> Staff | None:
        if node and node.number() not in self.staff:
            raise node.wrong(Phrase("the id of one of the file’s staff"))
        return self.staff[node.number()] if node else None

    def referee(self, sheet: Node) -> Staff | None:
        """The name decides, since it is what someone would edit. The id tells namesakes apart."""
        name, member = sheet["referee"].text("", NAME_LENGTH), self.member(sheet["referee_id"])
        if not name or (member and member.name == name):
            return member
        named = next((each for each in self._known_staff if each.name == name), None)
        return named or self._new_staff(name, Role.REFEREE)

    def fact(self, node: Node, depth: int = 0) -> Any:
        """A journal fact, with this installation's ids. Whoever is unknown reads as removed."""
        match node.value:
            case bool() | None:
                return node.value
            case int():
                return node.number(least=-(2**63), most=2**63)
            case list() if depth < _DEEPEST_FACT:
                return [self.fact(part, depth + 1) for part in node.items()]
            case {"player": int(id)}:
                return {"player": self.players[id].pk if id in self.players else 0}
            case {"staff": int(id)}:
                return {"staff": self.staff[id].pk if id in self.staff else 0}
            case {"team": _}:
                return {"team": node["team"].number()}
            case {"word": _}:
                return {"word": node["word"].text()}
        return node.text(most=2 * 500)

    def _read_staff(self, node: Node) -> None:
        name, role = node["name"].text("", NAME_LENGTH), node["role"].choice(Role, Role.REFEREE)
        free = (each for each in self._known_staff if each not in self.staff.values())
        known = next((each for each in free if (each.name, each.role) == (name, role)), None)
        self.staff[node["id"].number()] = known or self._new_staff(name, role)

    def _new_staff(self, name: str, role: str) -> Staff:
        self._known_staff.append(self.event.staff.create(name=name, role=role))
        return self._known_staff[-1]

    def _read_teams(self, file: Node) -> None:
        if not file["teams"]:
            raise file["teams"].wrong(Phrase("a list"))
        nodes = file["teams"].items(MOST_TEAMS)
        given = [node["number"].number(least=1, most=10**6) for node in nodes if node["number"]]
        if len(set(given)) < len(given):
            double = next(number for number in given if given.count(number) > 1)
            raise Refusal("Two teams have the number %(number)s.", number=double)
        last = max([*given, file["last_team_number"].number(0, most=10**6) if given else 0])
        for node in nodes:
            last += not node["number"]
            self._read_team(node, node["number"].number(last))
        self.event.last_team_number = max(self.event.last_team_number, last)

    def _read_team(self, node: Node, number: int) -> None:
        name = node["name"].text(most=10_000)
        with node.blamed():
            name = checked_name(name)
        if other := self.teams.get(name_key(name)):
            raise too_close(name, other)
        contact = node["contact"]
        team = self.teams[name_key(name)] = Team(
            event=self.event,
            number=number,
            name=name,
            name_key=name_key(name),
            club=node["club"].text("", NAME_LENGTH),
            status=node["status"].choice(TeamStatus, TeamStatus.ACTIVE),
            status_reason=node["status_reason"].text(""),
            registered_at=node["registered_at"].moment() or timezone.now(),
            checked_in_at=node["checked_in_at"].moment(),
            contact_name=contact["name"].text("", NAME_LENGTH),
            contact_email=contact["email"].text("", 254),
            contact_phone=contact["phone"].text("", 40),
        )
        self._read_line_up(node, team)

    def _read_line_up(self, node: Node, team: Team) -> None:
        players, ids = node["players"].items(), node["player_ids"].items()
        # Only an export, which gives ids, has the null that stands for an erased name.
        names = [player.text("?" if ids else None, 10_000) for player in players]
        names = checked_players(team.name, names)
        staying = [each.number() for each in node["cannot_travel"].items()]
        for place, name in enumerate(names):
            key = team.name_key, "AB"[place // 2]
            pair = self.pairs.setdefault(key, Pair(team=team, letter=key[1]))
            id = ids[place] if place < len(ids) else Node(None)
            player = self._add_player(id, name if players[place] else "", pair, place % 2)
            player.cannot_travel = id.value in staying
            self.line_ups.setdefault(key, []).append(player)

    def _read_other_player(self, node: Node) -> None:
        """Someone who was replaced, or a stand-in."""
        pair = self.pair(node) if node["team"] else None
        position = node["position"].number(0, most=1)
        self._add_player(node["id"], node["name"].text("", NAME_LENGTH), pair, position).replaced = bool(pair)

    def _add_player(self, id: Node, name: str, pair: Pair | None, position: int) -> Player:
        player = Player(event=self.event, name=name, pair=pair, position=position)
        self._rows.append(player)
        if id and self.players.setdefault(id.number(), player) is not player:
            raise id.wrong(Phrase("an id that no other player has"))
        return player
