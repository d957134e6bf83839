"""An uploaded event file: which event it corrects, and what it would change."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.db import transaction
from django.db.models import QuerySet

from games.models import RoundState
from scoring.results import Results, organiser_results
from scoring.results.shapes import RoundResult, TableResult, TeamResult
from scoring.results.wording import status_text
from scoring.transfer.event_file.exporting import export_event
from scoring.transfer.event_file.importing import details_in, identity_in, import_event, replace_event
from scoring.transfer.event_file.nodes import Node
from tournament.core.changes import Actor
from tournament.core.refusal import Phrase
from tournament.events import free_slug
from tournament.models import Championship, Event, TeamStatus, User


@dataclass(frozen=True)
class Upload:
    user: User
    file: Node
    championship: Championship | None = None
    # Whoever organises the event that it replaces.
    replacing: Actor | None = None


@dataclass(frozen=True)
class Preview:
    results: Results
    differences: list[Phrase]


def earlier_version(file: Node, events: QuerySet[Event]) -> Event | None:
    """A slug alone says nothing, since two clubs may well choose the same."""
    details = details_in(file)
    if identity := identity_in(file):
        same = events.filter(identity=identity)
    else:
        same = events.filter(
            slug__startswith=details.slug, name=details.name, date=details.date, venue=details.venue
        )
    return same.filter(slug=details.slug).first() or same.first()


def apply_upload(upload: Upload) -> Event:
    if upload.replacing:
        replace_event(upload.replacing, upload.file)
        return upload.replacing.event
    details = details_in(upload.file)
    if Event.objects.filter(slug=details.slug).exists():
        details = replace(details, slug=free_slug(details.slug))
    return import_event(upload.user, upload.file, details, upload.championship).event


def preview_upload(upload: Upload) -> Preview:
    """Does it for real and undoes it, so that the preview cannot differ from the import."""
    earlier = upload.replacing.event if upload.replacing else None
    with transaction.atomic():
        before = (organiser_results(earlier), _counts(earlier)) if earlier else None
        event = apply_upload(upload)
        after = organiser_results(event), _counts(event)
        transaction.set_rollback(True)
    if earlier is None or before is None:
        return Preview(after[0], [])
    earlier.refresh_from_db()
    return Preview(after[0], [*_differences(before[0], after[0]), *_changed(before[1], after[1])])


def _counts(event: Event) -> list[tuple[Phrase, object]]:
    file = export_event(event)
    return [
        (Phrase("Name"), file["name"]),
        (Phrase("Date"), file["date"]),
        (Phrase("Club or venue"), file.get("venue", "–")),
        (Phrase("Rounds"), len(file["rounds"])),
        (Phrase("Closed rounds"), event.rounds.filter(state=RoundState.CLOSED).count()),
        (Phrase("Waiting list"), event.teams.filter(status=TeamStatus.WAITING).count()),
        (Phrase("Penalties"), event.penalties.filter(cancelled_at=None).count()),
        (Phrase("Deals"), sum(len(round.get("deals", ())) for round in file["rounds"])),
        (Phrase("Finalist"), file.get("qualification", {}).get("name", "–")),
    ]


def _changed(before: list[tuple[Phrase, object]], after: list[tuple[Phrase, object]]) -> Iterator[Phrase]:
    for (what, was), (_, now) in zip(before, after, strict=True):
        if was != now:
            yield _became(what, was, now)


def _became(what: object, was: object, now: object) -> Phrase:
    return Phrase("%(what)s: %(was)s → %(now)s", what=what, was=was, now=now)


def _differences(before: Results, after: Results) -> Iterator[Phrase]:
    if (was := _leaders(before)) != (now := _leaders(after)):
        yield _became(Phrase("First place"), was or "–", now or "–")
    old, new = ({row.team.name: _team(row.team) for row in each.standings} for each in (before, after))
    for name in old | new:
        if old.get(name) != new.get(name):
            yield _became(
                name, old.get(name, Phrase("not registered")), new.get(name, Phrase("not registered"))
            )
    for number in range(1, max(len(before.rounds), len(after.rounds)) + 1):
        yield from _round_differences(
            number, before.rounds[number - 1 : number], after.rounds[number - 1 : number]
        )


def _round_differences(number: int, *versions: tuple[RoundResult, ...]) -> Iterator[Phrase]:
    old, new = ({t.number: _table(t) for round in each for t in round.tables} for each in versions)
    for table in sorted(old | new):
        if old.get(table) != new.get(table):
            where = Phrase("Round %(round)s, table %(table)s", round=number, table=table)
            yield _became(where, old.get(table, "–"), new.get(table, "–"))


def _leaders(results: Results) -> list[str]:
    return [row.team.name for row in results.standings if row.rank == 1 and row.total]


def _team(team: TeamResult) -> str:
    return f"{', '.join(team.players)} ({status_text(team.status)})"


def _table(table: TableResult) -> str:
    pairs = " + ".join(f"{seat.team.name} {seat.letter}" if seat.team else "…" for seat in table.seats)
    return pairs if table.score is None else f"{pairs} ({table.score})"
