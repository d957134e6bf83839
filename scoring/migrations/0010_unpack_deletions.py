"""Release 1.1.0 deleted an event by exporting it. This puts each such event back in the tables, as deleted.

A restore may have given the primary keys in those exports to other rows. So a key is believed only where an
identity, a name or a real foreign key agrees with it.
"""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import migrations
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from scoring.migrations._exports_of_1_1 import Json, Unpacker, as_deleted, only, stored_logo

# The events by the key that an export would have named them with. Two may have had the same one.
KnownAs = dict[int, list[Any]]

CHAMPIONSHIP_KEYS = "name kind description regionals_from regionals_until counted_results"


def deletions_in(apps: Any) -> Any:
    return apps.get_model("scoring.Deletion").objects


def document_of(copy: Any) -> Any:
    return json.loads(zlib.decompress(copy.content))


def unpack_events(
    apps: Apps, connection: BaseDatabaseWrapper, known_as: KnownAs
) -> list[tuple[Any, list[Json]]]:
    """Returns each event with the finalist ties that it had. Adds it to `known_as`, under its former key."""
    events = apps.get_model("tournament.Event").objects
    deletions = list(deletions_in(apps).filter(is_championship=False))
    highest, unpacked = max([0, *known_as, *(each.former_pk for each in deletions)]), []
    for fresh, deletion in enumerate(deletions, highest + 1):
        last = deletion.copies.order_by("-pk").first()
        # Signed-in phones and the tables' printed codes know an event by its key.
        pk = fresh if events.filter(pk=deletion.former_pk).exists() else deletion.former_pk
        event = Unpacker(apps, deletion, document_of(last)).unpack(pk)
        event.refresh_from_db()
        known_as[deletion.former_pk].append(event)
        unpacked.append((event, last.finalist_ties))
        last.delete()
        for rows in (deletion.copies, deletion.erasures):
            rows.update(event=event, deletion=None)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), [events.model]) if deletions else ():
            cursor.execute(statement)
    return unpacked


def unpack_championships(apps: Apps, known_as: KnownAs) -> None:
    events = apps.get_model("tournament.Event").objects
    for deletion in deletions_in(apps).filter(is_championship=True):
        *logos, settings = (row["fields"] for row in json.loads(document_of(deletion.copies.get())["rows"]))
        owner = deletion.organisers.values_list("user", flat=True).first()
        championship = apps.get_model("tournament.Championship").objects.create(
            owner_id=owner,
            logo=stored_logo(apps, logos[0]["content"]) if logos else None,
            **only(settings, CHAMPIONSHIP_KEYS),
            **as_deleted(deletion),
        )
        for pk, identity in deletion.members:
            alone = events.filter(identity=identity, championship=None, former_championship=None)
            # An identity travels in files, so another club's upload may have it too.
            owned = alone.filter(staff__user=owner or 0, staff__role="organiser", staff__revoked_at=None)
            if event := alone.filter(pk__in=[each.pk for each in known_as[pk]]).first() or owned.first():
                events.filter(pk=event.pk).update(former_championship=championship)


def true_ties(apps: Apps, event: Any, ties: list[Json], known_as: KnownAs) -> Iterator[Json]:
    """These ties of `event`, with today's keys. One whose other event cannot be recognised is left out."""
    events = apps.get_model("tournament.Event").objects

    def season(pk: int) -> set[int]:
        return set(events.filter(pk=pk).values_list("championship", "former_championship").get()) - {None}

    own, other = ("final", "regional") if event.phase == "final" else ("regional", "final")
    for tie in ties:
        identities = [pair[other == "regional"] for pair in tie["players"]]
        candidates = [each for each in known_as[tie[other]] if each.phase == other]
        found = [
            *(each for each in candidates if each.players.filter(identity__in=identities).exists()),
            *(each for each in candidates if each.teams.filter(identity=tie["team"]).exists()),
        ]
        if not (identities or (tie["team"] and other == "final")):
            found = [each for each in candidates if season(each.pk) & season(event.pk)]
        if found:
            yield tie | {own: event.pk, other: found[0].pk}


def tie_finalists(apps: Apps, unpacked: list[tuple[Any, list[Json]]], known_as: KnownAs) -> None:
    players = apps.get_model("tournament.Player").objects
    for copy in apps.get_model("scoring.KeptCopy").objects.exclude(event=None).defer("content"):
        copy.finalist_ties = list(true_ties(apps, copy.event, copy.finalist_ties, known_as))
        copy.save(update_fields=["finalist_ties"])
    for event, ties in unpacked:
        for tie in true_ties(apps, event, ties, known_as):
            if tie["entered"]:
                apps.get_model("scoring.SuspendedTie").objects.create(
                    regional_id=tie["regional"], final_id=tie["final"], team=tie["team"]
                )
            for in_final, in_regional in tie["players"]:
                origin = players.filter(event=tie["regional"], identity=in_regional).first()
                players.filter(event=tie["final"], identity=in_final, origin=None).update(origin=origin)


def record_erased_contacts(apps: Apps) -> None:
    """Release 1.1.0 recorded an erased contact's name, but not whose contact it was: one that is now blank."""
    erasures = apps.get_model("scoring.Erasure").objects
    for model in ("tournament.Team", "tournament.Party"):
        blank = apps.get_model(model).objects.filter(
            event__in=erasures.values("event"), contact_name="", contact_email="", contact_phone=""
        )
        erasures.bulk_create([erasures.model(event_id=row.event_id, identity=row.identity) for row in blank])


def unpack(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    known_as: KnownAs = defaultdict(list)
    for event in apps.get_model("tournament.Event").objects.all():
        known_as[event.pk].append(event)
    unpacked = unpack_events(apps, schema_editor.connection, known_as)
    unpack_championships(apps, known_as)
    tie_finalists(apps, unpacked, known_as)
    deletions_in(apps).all().delete()
    record_erased_contacts(apps)


class Migration(migrations.Migration):
    dependencies = [("scoring", "0009_suspended_ties")]

    operations = [migrations.RunPython(unpack)]
