"""An uploaded event file: which event it is likely to belong to, previewing it, and applying it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.db.models import QuerySet

from scoring.models.kept import Erasure
from tournament.core.changes import Actor
from tournament.core.names import name_key
from tournament.event_files.format.importing import (
    details_in,
    identity_in,
    import_event,
    read_as_new,
    read_as_replacement,
    replace_event,
)
from tournament.event_files.format.matching import alike
from tournament.event_files.format.nodes import Node
from tournament.event_files.preview.dry_run import Preview, dry_run
from tournament.events.events import EventDetails, check_room_for, free_slug
from tournament.models import Championship, Event, Phase, User

__all__ = ["Preview", "Upload", "apply_upload", "earlier_version", "likely_event", "preview_upload"]


@dataclass(frozen=True)
class Upload:
    user: User
    file: Node
    championship: Championship | None = None
    # Whoever organises the event that it replaces.
    replacing: Actor | None = None
    # For a new event: the erasures made in the event that the file came from.
    erasures: Sequence[Erasure] = ()


def earlier_version(file: Node, events: QuerySet[Event]) -> Event | None:
    """The event that the file came from. A slug alone says nothing, since two clubs may choose the same."""
    details = details_in(file)
    if identity := identity_in(file):
        same = events.filter(identity=identity)
    else:
        same = events.filter(
            slug__startswith=details.slug, name=details.name, date=details.date, venue=details.venue
        )
    return same.filter(slug=details.slug).first() or same.first()


def likely_event(file: Node, events: QuerySet[Event]) -> Event | None:
    """Among a championship's events: the file's own, else one that was created for it and has no result."""
    details = details_in(file)
    events = events.filter(phase=details.phase)
    if details.phase == Phase.FINAL:
        return events.first()
    if earlier := earlier_version(file, events):
        return earlier
    likeness = {event: _likeness(details, event) for event in events.filter(sheets=None)}
    best = [event for event, score in likeness.items() if score and score == max(likeness.values())]
    return best[0] if len(best) == 1 else None


def _likeness(details: EventDetails, event: Event) -> int:
    """Scores how much the file resembles the event.

    The date weighs least, since a season's regionals share a few weekends.
    """
    same_venue = bool(event.venue) and alike(details.venue, event.venue)
    same_name = name_key(details.name) == name_key(event.name) or details.slug == event.slug
    return 4 * same_name + 3 * same_venue + alike(details.name, event.name) + (details.date == event.date)


def apply_upload(upload: Upload, *, seen: str | None = None) -> Event:
    """Imports the file as a new event, or replaces an event with it.

    `seen` is the preview's `revision`: see `replace_event`.
    """
    if upload.replacing:
        replace_event(upload.replacing, upload.file, seen=seen)
        return upload.replacing.event
    file, details = upload.file, details_in(upload.file)
    actor = import_event(
        upload.user, file, details, upload.championship, erasures=upload.erasures, any_slug=True
    )
    return actor.event


def preview_upload(upload: Upload) -> Preview:
    """What applying the upload would change. It saves nothing, and takes no lock."""
    if actor := upload.replacing:
        return dry_run(lambda: read_as_replacement(actor.event, upload.file))
    details = details_in(upload.file)
    check_room_for(details.phase, upload.championship)
    if Event.objects.filter(slug=details.slug).exists():
        details = replace(details, slug=free_slug(details.slug))
    return dry_run(lambda: read_as_new(upload.file, details, upload.erasures))
