"""A score that a table reports: sent by one pair, confirmed by the other, then accepted.

A report is a sheet entry that `record_sheet` sets aside as a `Conflict`, so it has the same keys, checks and
conflicts as a referee's.
"""

from collections.abc import Iterable

from django.utils.translation import gettext_lazy as _

from scoring.entries import Address
from scoring.models import Conflict, Sheet, TableReporting
from scoring.reporting.codes import TableActor, reporting_mode
from scoring.sheets import SheetEntry, apply_report, record_sheet
from tournament.core.changes import Actor, change
from tournament.core.journal import EntryKind
from tournament.core.refusal import Refusal, changed_meanwhile
from tournament.models import Authority

# For one table in one round, so that a code cannot fill the event.
_MOST_REPORTS = 20

ANSWERED = EntryKind(
    "report.answered",
    _("Round %(round)s, table %(table)s: the reported score of %(score)s. %(outcome)s."),
    outcome=Conflict.Outcome.choices,
)


def report_score(actor: TableActor, entry: SheetEntry, side: int) -> Conflict:
    """Stores the report, in place of any that is still unconfirmed. A resend returns the first result."""
    event, address = actor.event, entry.address
    with change(actor, also=Authority.TABLE):
        game = address.game(event)
        if game:
            address = Address.of(game)
        if address.table_number != actor.table_number or not event.rounds.filter(number=address.round_number):
            raise Refusal("This code is for table %(table)s only.", table=actor.table_number)
        here = event.conflicts.filter(round_number=address.round_number, table_number=address.table_number)
        known = list(here.filter(values__has_key="side").values_list("pk", flat=True))
        sent = SheetEntry(
            address,
            entry.score,
            entry.stacks,
            entry.ending,
            stand_ins=entry.stand_ins if game and game.has_stand_ins else (),
            key=entry.key,
            side=side,
        )
        report = record_sheet(actor, sent)
        if not (isinstance(report, Conflict) and report.is_report):
            raise changed_meanwhile()
        if report.pk not in known:
            if len(known) >= _MOST_REPORTS:
                raise Refusal("This table has sent too many scores. Call the referee.")
            unconfirmed = here.filter(pk__in=known, game=game, outcome=Conflict.Outcome.REPORTED)
            unconfirmed.update(outcome=Conflict.Outcome.CONTESTED)
    return report


def answer_report(actor: TableActor, key: str, side: int, score: int | None) -> Conflict:
    """Confirms a report with the other pair's score. Another score, or none, contests it."""
    with change(actor, also=Authority.TABLE) as log:
        report = actor.event.conflicts.filter(key=key, table_number=actor.table_number).first()
        if report is None or not report.is_report:
            raise Refusal("The score to confirm has not arrived. Enter it again.")
        if report.outcome != Conflict.Outcome.REPORTED:
            return report
        if side == report.values["side"]:
            raise Refusal("A player of the other pair must confirm the score.")
        agrees = score == report.values["score"]
        report.outcome = Conflict.Outcome.CONFIRMED if agrees else Conflict.Outcome.CONTESTED
        report.save(update_fields=["outcome"])
        log(ANSWERED, **report.place, score=report.values["score"], outcome=report.outcome)
        if agrees:
            # A first sheet starts its round, which is not for a table to do.
            started = report.game is not None and report.game.round.is_started
            waived = started and reporting_mode(actor.event) == TableReporting.Mode.WAIVED
            apply_report(log, report, Sheet.Reported.WAIVED if waived else None)
    return report


def accept_reports(actor: Actor, ids: Iterable[int]) -> list[Conflict]:
    """Makes these confirmed reports sheets in the actor's name. Returns those that were still waiting."""
    with change(actor, also=Authority.REFEREE) as log:
        reports = list(actor.event.conflicts.filter(pk__in=ids, outcome=Conflict.Outcome.CONFIRMED))
        for report in reports:
            # Accepting one report settles any other of the same table.
            report.refresh_from_db()
            if report.outcome == Conflict.Outcome.CONFIRMED:
                apply_report(log, report, Sheet.Reported.ACCEPTED)
    return reports
