"""Reads the export that release 1.1.0 made of a deleted event, for migration `unpack_deletions`.

It reads only what 1.1.0 itself wrote, so it checks nothing. It must not follow later event files.
"""

import base64
import hashlib
import unicodedata
from collections import Counter, defaultdict
from typing import Any
from urllib.parse import unquote

from django.apps.registry import Apps

Json = dict[str, Any]

EVENT_KEYS = (
    "name phase date identity time_zone fifth_colour venue town address fee public_contact programme"
    " description status unlisted starts_at announcement hides_player_names last_team_number allows_rest"
)
ROUND_KEYS = "seating variant duplicate minutes hold deadline paused_at deals_released"
_PLAIN = str.maketrans(
    {"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "’": "'", "‘": "'", "ʼ": "'", "–": "-", "‐": "-"}
)


def name_key(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_PLAIN)
    return "".join(c for c in letters if not c.isspace() and not unicodedata.combining(c))


def only(holder: Json, keys: str) -> Json:
    return {key: holder[key] for key in keys.split() if key in holder}


def as_deleted(deletion: Any) -> Json:
    return {"deleted_at": deletion.at, "former_slug": deletion.slug, "slug": f"~~{deletion.pk}"}


def stored_logo(apps: Apps, text: str) -> Any:
    content = base64.b64decode(text)
    digest = hashlib.sha256(content).hexdigest()[:32]
    pictures = apps.get_model("tournament.Picture").objects
    return pictures.get_or_create(digest=digest, defaults={"content": content})[0]


class Unpacker:
    """Writes the rows of one deleted event."""

    def __init__(self, apps: Apps, deletion: Any, file: Json) -> None:
        self.apps, self.deletion, self.file = apps, deletion, file
        self.players: dict[int, Any] = {}
        self.staff: dict[int | None, Any] = {}
        self.teams: dict[str | None, Any] = {}
        self.pairs: dict[tuple[str, str], Any] = {}
        self.line_ups: dict[int, list[Any]] = defaultdict(list)

    def rows(self, model: str) -> Any:
        return self.apps.get_model(model).objects

    def unpack(self, pk: int) -> Any:
        file, sign_up = self.file, self.file.get("sign_up", {})
        self.event = self.rows("tournament.Event").create(
            pk=pk,
            former_championship_id=self.deletion.championship_id,
            logo=stored_logo(self.apps, file["logo"]) if "logo" in file else None,
            sign_up_open=sign_up.get("open", False),
            sign_up_deadline=sign_up.get("deadline"),
            **only(sign_up, "capacity capacity_unit"),
            **only(file, EVENT_KEYS),
            **as_deleted(self.deletion),
        )
        for member in file.get("staff", ()):
            self.member(member)
        for team in file["teams"]:
            self.team(team)
        parties = [self.party(party) for party in file.get("parties", ())]
        for player in file.get("other_players", ()):
            self.other_player(player, parties)
        for number, round in enumerate(file["rounds"], 1):
            self.round(number, round)
        self.conflicts(file, None)
        self.decisions()
        for entry in file.get("journal", ()):
            self.add(
                "tournament.JournalEntry",
                author=self.author(entry),
                facts=self.with_keys(entry.get("facts", {})),
                **only(entry, "at authority code"),
            )
        return self.event

    def add(self, model: str, **fields: Any) -> Any:
        return self.rows(model).create(event=self.event, **fields)

    def author(self, node: Json, key: str = "author_id") -> Any:
        return self.staff.get(node.get(key))

    def unless_taken(self, model: str, kept: Json, field: str) -> Json:
        is_taken = field in kept and self.rows(model).filter(**only(kept, field)).exists()
        return {} if is_taken else only(kept, field)

    def with_keys(self, fact: Any) -> Any:
        match fact:
            case {"player": int(id)}:
                return {"player": self.players[id].pk if id in self.players else 0}
            case {"staff": int(id)}:
                return {"staff": self.staff[id].pk if id in self.staff else 0}
            case dict():
                return {name: self.with_keys(part) for name, part in fact.items()}
            case list():
                return [self.with_keys(part) for part in fact]
        return fact

    def member(self, node: Json) -> None:
        kept = node["kept"]
        accounts = self.rows("tournament.User").filter(pk=kept.get("user_id", 0))
        if node["role"] == "organiser" and "revoked_at" not in kept:
            user = accounts.filter(pk__in=self.deletion.organisers.values("user")).first()
        else:  # This row gives no right.
            user = accounts.filter(name=node["name"]).first()
        self.staff[node["id"]] = self.add(
            "tournament.Staff",
            user=user,
            role=node["role"],
            name=user.name if user and node["name"] else node["name"],
            **only(kept, "access_key revoked_at sees_deals"),
            **self.unless_taken("tournament.Staff", kept, "link_hash"),
        )

    def registration(self, model: str, node: Json, **fields: Any) -> Any:
        return self.add(
            model,
            **fields,
            **only(node, "identity club registered_at"),
            **{f"contact_{key}": text for key, text in node.get("contact", {}).items()},
            **self.unless_taken(model, node["kept"], "link_hash"),
        )

    def player(self, group: Json, place: int, **fields: Any) -> Any:
        id = group["player_ids"][place]
        self.players[id] = self.add(
            "tournament.Player",
            name=group["players"][place] or "",
            identity=group["player_identities"][place],
            regular=group["regulars"][place] if "regulars" in group else None,
            cannot_travel=id in group.get("cannot_travel", ()),
            hidden=id in group.get("hidden", ()),
            **fields,
        )
        return self.players[id]

    def team(self, node: Json) -> None:
        name = node["name"]
        fields = only(node, "name number status status_reason checked_in_at coming_confirmed_at")
        self.teams[name] = team = self.registration(
            "tournament.Team", node, name_key=name_key(name), **fields
        )
        for half, letter in enumerate("AB"[: len(node["players"]) // 2]):
            self.pairs[name, letter] = pair = self.rows("tournament.Pair").create(team=team, letter=letter)
            for position in (0, 1):
                player = self.player(node, 2 * half + position, pair=pair, position=position)
                self.line_ups[pair.pk].append(player)

    def party(self, node: Json) -> Any:
        fields = {"on_waiting_list": node.get("waiting", False), **only(node, "team_name")}
        party = self.registration("tournament.Party", node, **fields)
        for place, volunteer in enumerate(node.get("volunteers") or [""] * len(node["players"])):
            self.player(node, place, party=party, volunteer=volunteer)
        placed = [self.players[id].pk for id in node.get("placed_ids", ())]
        self.rows("tournament.Player").filter(pk__in=placed).update(party=party)
        return party

    def other_player(self, node: Json, parties: list[Any]) -> None:
        self.players[node["id"]] = self.add(
            "tournament.Player",
            pair=self.pairs[node["team"], node["pair"]] if "team" in node else None,
            party=parties[node["party"] - 1] if "party" in node else None,
            replaced=node.get("replaced", "team" in node),
            **only(node, "name identity position hidden regular volunteer"),
        )

    def round(self, number: int, node: Json) -> None:
        played, voided = node.get("tables", []), node.get("voided", [])
        has_sheet = ["sheet" in table for table in played]
        has_begun = any(has_sheet) or voided or any("penalties" in table for table in played)
        usual = "closed" if played and all(has_sheet) else "playing" if has_begun else "planned"
        round = self.add(
            "games.Round", number=number, state=node.get("state", usual), **only(node, ROUND_KEYS)
        )
        deals = [self.deal(round, deal) for deal in node.get("deals", ())]
        for is_live, games in ((False, voided), (True, played)):
            for game in games:
                self.game(round, deals, game, is_live)
        if "rest" in node:
            self.rows("games.Rest").create(round=round, pair=self.pairs[node["rest"], "A"])

    def deal(self, round: Any, node: Json) -> Any:
        """Par is not in the export: it is the score of the line of play."""
        cards, stacks = node["cards"].split(), Counter[str]()
        for card in (cards[move[1]] for move in node["moves"] if move[0] == "play"):
            stacks[card[0]] += int(card[1]) == stacks[card[0]] + 1
        return self.rows("games.Deal").create(
            round=round,
            par=stacks.total(),
            first_seat=node["first"],
            **only(node, "role cards at_most moves"),
        )

    def game(self, round: Any, deals: list[Any], node: Json, is_live: bool) -> None:
        table = self.rows("games.Table").get_or_create(
            round=round, number=node["number"], defaults={"referee": self.author(node, "referee_id")}
        )[0]
        game = self.rows("games.Game").create(
            table=table,
            attempt=table.games.count() + 1,
            live=is_live,
            spare_deal=deals[node["spare_deal"] - 1] if "spare_deal" in node else None,
            own_deadline=node.get("deadline"),
            **only(node, "void_reason deck_checked extra_seconds"),
            **self.unless_taken("games.Game", node["kept"], "key"),
        )
        for side, seat in enumerate(node["pairs"]):
            pair = self.pairs[seat["team"], seat["pair"]] if seat else None
            ids = seat.get("player_ids", ()) if seat else node.get("stand_in_ids", ())
            players = [self.players[id] for id in ids]
            if pair and not players and round.state != "planned":
                players = self.line_ups[pair.pk]
            sat = dict(zip(("first_player", "second_player"), players, strict=False))
            self.rows("games.Seat").create(game=game, round=round, side=side, pair=pair, live=is_live, **sat)
        self.sheets(node, game)
        for penalty in node.get("penalties", ()):
            self.penalty(penalty, game)
        self.conflicts(node, game)
        if "recording" in node:
            self.recording(node["recording"], game, deals)

    def sheets(self, node: Json, game: Any) -> None:
        standing = [*node["sheet"].get("earlier", ()), node["sheet"]] if "sheet" in node else []
        for version, sheet in enumerate([*node.get("withdrawn_sheets", ()), *standing], 1):
            where = {"game": game}
            if "withdrawn" in sheet:
                where = {
                    "withdrawn_from": game,
                    "withdrawn_at": sheet["withdrawn"].get("at"),
                    "withdrawn_by": self.author(sheet["withdrawn"]),
                    "withdrawal_reason": sheet["withdrawn"].get("reason", ""),
                }
            self.add(
                "scoring.Sheet",
                version=version,
                author=self.author(sheet),
                referee=self.author(sheet, "referee_id"),
                **where,
                **only(sheet, "key at score stacks ending reason reported"),
            )

    def penalty(self, node: Json, game: Any) -> None:
        cancelled = node.get("cancelled", {})
        self.add(
            "scoring.Penalty",
            game=game,
            author=self.author(node),
            team=self.teams.get(node.get("team")),
            cancelled_at=cancelled.get("at"),
            cancelled_by=self.author(cancelled),
            cancel_reason=cancelled.get("reason", ""),
            **only(node, "key at offence sanction note"),
        )

    def conflicts(self, holder: Json, game: Any) -> None:
        for node in holder.get("conflicts", ()):
            self.add(
                "scoring.Conflict",
                game=game,
                author=self.author(node),
                round_number=node["round"],
                table_number=node["table"],
                values=self.with_keys(node["values"]),
                **only(node, "key at kind cause outcome"),
            )

    def recording(self, node: Json, game: Any, deals: list[Any]) -> None:
        steps = [
            [int(word) if word.isdecimal() and words[0] != "penalty" else unquote(word) for word in words]
            for step in node["steps"].split(",")
            if (words := step.split())
        ]
        self.rows("scoring.Recording").create(
            game=game,
            deal=deals[node["deal"] - 1],
            first_seat=node["first"],
            steps=steps,
            author=self.author(node),
            **only(node, "at"),
        )

    def decisions(self) -> None:
        if reporting := self.file.get("table_reporting"):
            self.add("scoring.TableReporting", mode=reporting["mode"], **reporting["kept"])
        for decision in self.file.get("tie_decisions", ()):
            self.add("scoring.TieDecision", **decision)
        if node := self.file.get("qualification"):
            qualification = self.rows("scoring.Qualification").create(
                regional=self.event, winner=self.teams.get(node.get("winner")), **only(node, "name reason")
            )
            for position, id in enumerate(node.get("player_ids", ())):
                self.rows("scoring.QualifiedPlayer").create(
                    qualification=qualification, player=self.players[id], position=position
                )
