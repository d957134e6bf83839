"""What the desk tells the organiser about a draw."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from games.draw import tables_of_other_rounds
from games.formats import Seating
from games.models import Round
from games.seating import pairing
from games.seating.pairing import BreachKind
from games.seats import seatings
from scoring.reseating import plan_repair
from tournament.models import Event, Pair


class PairNames:
    def __init__(self, event: Event) -> None:
        rows = list(Pair.objects.filter(team__event=event).values_list("pk", "team", "team__name", "letter"))
        full = {team for _pk, team, _name, letter in rows if letter == "B"}
        self.names = {pk: f"{name} {letter}" if team in full else name for pk, team, name, letter in rows}

    def of(self, pairs: Iterable[pairing.Pair | None], between: str = " + ") -> str:
        return between.join(self.names.get(pair.id, "?") if pair else _("Stand-ins") for pair in pairs)


def breach_warnings(event: Event, round: Round) -> list[str]:
    wording = {
        BreachKind.PAIRS_MEET_AGAIN: _("Table %(table)s: %(pairs)s also meet in another round."),
        BreachKind.TEAMS_MEET_AGAIN: _("Table %(table)s: the teams of %(pairs)s share another table too."),
        BreachKind.STAND_INS_TWICE: _(
            "Table %(table)s: %(pairs)s also sits with stand-ins in another round."
        ),
        BreachKind.TEAM_SPLIT: _("Table %(table)s: %(pairs)s should sit together in this round."),
        BreachKind.TEAM_TOGETHER: _("Table %(table)s: %(pairs)s should sit apart in this round."),
        BreachKind.EXTRA_STAND_INS: _(
            "Table %(table)s: %(pairs)s could sit with another pair, and not with stand-ins."
        ),
    }
    drawn, names = seatings(event), PairNames(event)
    tables = drawn.get(round.number, {})
    numbers = list(tables)
    return [
        wording[breach.kind] % {"table": numbers[breach.table], "pairs": names.of(breach.pairs)}
        for breach in pairing.breaches(
            list(tables.values()), Seating(round.seating), tables_of_other_rounds(drawn, round)
        )
    ]


def repair_preview(event: Event, round: Round) -> list[tuple[int, str]]:
    names = PairNames(event)
    changes = sorted(plan_repair(event, round).items())
    return [(number, names.of(table) if table else _("nobody")) for number, table in changes]
