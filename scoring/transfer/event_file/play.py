"""Reads an event file's rounds, deals and tables. It refuses what cannot have happened, and no more."""

from dataclasses import replace

from games.deals import MOST_DEALS_A_ROUND, par_fields
from games.formats import PRESETS, Seating, Variant
from games.hanabi.deal_file import read_deal
from games.hanabi.engine import LineOfPlay, replay
from games.hanabi.par import Par, solve
from games.models import Deal, DealRole, Game, Hold, Round, RoundState, Seat, Table
from games.rounds import MOST_ROUNDS, append_rounds
from games.seats import record_players
from scoring.transfer.event_file.nodes import Node
from scoring.transfer.event_file.records import Records
from scoring.transfer.event_file.roster import Roster
from tournament.core.refusal import Phrase, Refusal
from tournament.models import Pair, Phase, TeamStatus

_MOST_TABLES = 2000


def read_rounds(file: Node, roster: Roster, records: Records) -> None:
    nodes = file["rounds"].items(MOST_ROUNDS)
    if not nodes:
        append_rounds(roster.event, PRESETS[roster.event.phase])
    for number, node in enumerate(nodes, 1):
        _RoundReader(node, number, roster, records).read()


def usual_state(has_sheet: list[bool], has_records: bool) -> RoundState:
    """What a round's state is unless the file says otherwise."""
    if has_sheet and all(has_sheet):
        return RoundState.CLOSED
    return RoundState.PLAYING if has_records or any(has_sheet) else RoundState.PLANNED


class _RoundReader:
    def __init__(self, node: Node, number: int, roster: Roster, records: Records) -> None:
        self.node, self.roster, self.records = node, roster, records
        self.played, self.voided = node["tables"].items(_MOST_TABLES), node["voided"].items(_MOST_TABLES)
        self.round = self._round(number)
        self.deals = [self._deal(each) for each in node["deals"].items(MOST_DEALS_A_ROUND)]
        self.tables: dict[int, Table] = {}
        self.games: dict[int, list[Game]] = {}
        self.seats: list[Seat] = []
        self.seated: set[int] = set()

    def read(self) -> None:
        for node in self.voided:
            self._game(node, node["number"].number(least=1, most=9999), live=False)
        number = 0
        for node in self.played:
            number = node["number"].number(number + 1, least=1, most=9999)
            self._game(node, number, live=True)
        Table.objects.bulk_create(self.tables.values())
        Game.objects.bulk_create(game for games in self.games.values() for game in games)
        Seat.objects.bulk_create(self.seats)
        if self.round.is_started:
            record_players(self.round)

    def _round(self, number: int) -> Round:
        node, event, state = self.node, self.roster.event, self._state()
        return event.rounds.create(
            number=number,
            seating=node["seating"].choice(Seating),
            variant=node["variant"].choice(Variant),
            duplicate=node["duplicate"].flag(event.phase == Phase.FINAL),
            minutes=node["minutes"].number(30, least=1, most=240),
            state=state,
            hold=node["hold"].choice(Hold, Hold.NONE),
            deals_released=node["deals_released"].flag() and state == RoundState.CLOSED,
            deadline=node["deadline"].moment(),
            paused_at=node["paused_at"].moment(),
        )

    def _state(self) -> str:
        has_sheet = [bool(table["sheet"]) for table in self.played]
        usual = usual_state(has_sheet, bool(self.voided) or any(t["penalties"].items() for t in self.played))
        possible = [usual, RoundState.PLAYING] + [RoundState.CLOSED] * all(has_sheet)
        return self.node["state"].choice(dict.fromkeys(possible), usual)

    def _deal(self, node: Node) -> Deal:
        role, cards = node["role"].choice(DealRole, DealRole.MAIN), node["cards"].text()
        with node.blamed():
            deck = read_deal(cards, Variant(self.round.variant))
            if role == DealRole.MAIN and self.round.deals.filter(role=role).exists():
                raise Refusal("Round %(round)s already has its deal.", round=self.round.number)
        if node["moves"]:
            first = node["first"].number(most=3)
            with node.blamed():
                line = LineOfPlay.from_codes(first, node["moves"].value)
                par = Par(replay(deck, line).score, self.round.top_score, line)
            par = replace(par, at_most=node["at_most"].number(par.at_most, par.score, par.at_most))
        else:  # The quick search only, since the event is locked. The Deals page can search further.
            par = solve(deck, stop=lambda: True)
        return self.round.deals.create(role=role, cards=str(deck), **par_fields(par))

    def _game(self, node: Node, number: int, *, live: bool) -> None:
        table = self.tables.setdefault(number, Table(round=self.round, number=number))
        table.referee = self.roster.member(node["referee_id"]) or table.referee
        games = self.games.setdefault(number, [])
        if any(game.live for game in games):
            raise node["number"].wrong(Phrase("a number that no other table has"))
        spare = node["spare_deal"]
        game = Game(
            table=table,
            attempt=len(games) + 1,
            live=live,
            void_reason=node["void_reason"].text(""),
            spare_deal=self.deals[spare.number(least=1, most=len(self.deals)) - 1] if spare else None,
            deck_checked=node["deck_checked"].flag(),
            own_deadline=node["deadline"].moment(),
            extra_seconds=node["extra_seconds"].number(0, most=86_400),
        )
        games.append(game)
        self._seat(node, game)
        self.records.read_game(node, game)

    def _seat(self, node: Node, game: Game) -> None:
        sides = node["pairs"].items()
        if len(sides) != 2 or not any(sides):
            raise node["pairs"].wrong(Phrase("two pairs, of which one may be null for stand-ins"))
        for side, each in enumerate(sides):
            pair = self.roster.pair(each) if each else None
            if pair and game.live:
                self._claim(pair)
            ids = (each["player_ids"] if each else node["stand_in_ids"]).items(most=2)
            seat = Seat(game=game, round=self.round, side=side, pair=pair, live=game.live)
            seat.first_player, seat.second_player = [*map(self.roster.player, ids), None, None][:2]
            if pair and not ids and not game.live:
                seat.first_player, seat.second_player = self.roster.line_ups[pair.team.name_key, pair.letter]
            self.seats.append(seat)

    def _claim(self, pair: Pair) -> None:
        facts = {"letter": pair.letter, "team": pair.team.name, "round": self.round.number}
        if pair.pk in self.seated:
            raise Refusal("Pair %(letter)s of “%(team)s” is seated twice in round %(round)s.", None, **facts)
        if pair.team.status == TeamStatus.WAITING:
            raise Refusal("“%(team)s” is on the waiting list, yet seated in round %(round)s.", None, **facts)
        self.seated.add(pair.pk)
