"""Deleting an event or a championship, and undoing that within 30 days."""

from collections.abc import Iterable
from contextlib import nullcontext
from typing import Any, cast

from django.core import serializers
from django.utils.translation import gettext_lazy as _

from scoring.models.kept import Deletion, FormerOrganiser, KeptCopy
from scoring.transfer.event_file.importing import details_in, read_as_new
from scoring.transfer.event_file.nodes import Node
from scoring.transfer.event_file.replacing import empty
from scoring.transfer.event_file.rows import Inserts, delete_rows, release_references, reserved_keys
from scoring.transfer.kept.copies import copy_of, free_secrets
from scoring.transfer.kept.finalist_ties import tie_again, ties_of
from tournament import pictures
from tournament.core.bulk_work import bulk_work
from tournament.core.changes import Actor, change, in_lock_order, locked
from tournament.core.journal import EntryKind
from tournament.core.locks import exclusive
from tournament.core.names import name_key
from tournament.core.refusal import Refusal, changed_meanwhile
from tournament.events import check_room_for, free_slug, links_following
from tournament.models import Championship, Event, Phase, Role, Staff, User
from tournament.organisers import admit_owner, guest_organiser
from tournament.people import finalists_following

UNDELETED = EntryKind("event.undeleted", _("Undid the deletion of the event."))
LEFT = EntryKind("championship.deleted", _("Deleted the championship “%(name)s”."))
REJOINED = EntryKind("championship.undeleted", _("Undid the deletion of the championship “%(name)s”."))


def has_results(event: Event) -> bool:
    return event.sheets.exists() or event.penalties.exists() or event.conflicts.exists()


@bulk_work()
def delete_event(actor: Actor, name: str = "") -> Deletion:
    """Deletes an event, and keeps a copy. If it has results, `name` must be its name."""
    event = actor.event
    _check_deletable(actor, name)
    # The copy is made with no lock, unless the event changes meanwhile.
    for lock in (nullcontext(), locked(event)):
        with lock:
            event.refresh_from_db()
            revision, copy = event.revision, copy_of(event)
            # Nothing is deleted that could not be read back.
            file = Node(copy.document)
            read_as_new(file, details_in(file), trusted=True)
            with links_following(event), change(actor):
                if event.revision == revision:
                    _check_deletable(actor, name)
                    copy.finalist_ties = ties_of(event)
                    copy.save()
                    return _remove(event)
    raise AssertionError("The event changed under its lock.")


def check_right_to_delete(actor: Actor) -> None:
    user, championship = actor.staff and actor.staff.user, actor.event.championship
    if user and championship and not (user.is_administrator or championship.owner_id == user.pk):
        raise Refusal("Only the owner of “%(name)s” can delete one of its events.", name=championship.name)


def _check_deletable(actor: Actor, name: str) -> None:
    check_right_to_delete(actor)
    if has_results(actor.event):
        _check_name(name, actor.event.name)


def _check_name(typed: str, name: str) -> None:
    if name_key(typed) != name_key(name):
        raise Refusal("To delete it, type its name: “%(name)s”.", field="name", name=name)


def _remove(event: Event) -> Deletion:
    deletion = Deletion.objects.create(
        name=event.name,
        slug=event.slug,
        former_pk=event.pk,
        identity=event.identity,
        championship=event.championship,
    )
    organisers = event.staff.filter(role=Role.ORGANISER, revoked_at=None, user__isnull=False)
    _admit(deletion, organisers.values_list("user", flat=True))
    for rows in (event.kept_copies, event.erasures):
        rows.update(event=None, deletion=deletion)
    staff = list(event.staff.values_list("pk", flat=True))
    empty(event)
    delete_rows(event.journal.all())
    delete_rows(event.staff.all())
    release_references(Staff, staff)
    Event.objects.filter(pk=event.pk).delete()
    pictures.drop_if_unused(event.logo_id)
    return deletion


def _admit(deletion: Deletion, users: Iterable[int | None]) -> None:
    FormerOrganiser.objects.bulk_create(FormerOrganiser(deletion=deletion, user_id=pk) for pk in users if pk)


@exclusive("addresses")
def delete_championship(user: User, championship: Championship, name: str = "") -> Deletion:
    """Deletes a championship. Its events stay, each on its own. If it has any, `name` must be its name."""
    if not Championship.objects.select_for_update().filter(pk=championship.pk).first():
        raise changed_meanwhile()
    events = in_lock_order(championship.events.all())
    if events:
        _check_name(name, championship.name)
    members = [*championship.deletions.values_list("former_pk", "identity")]
    members += [(event.pk, event.identity) for event in events]
    deletion = Deletion.objects.create(
        is_championship=True,
        name=championship.name,
        slug=championship.slug,
        former_pk=championship.pk,
        members=[[pk, str(identity)] for pk, identity in members],
    )
    _admit(deletion, [championship.owner_id])
    copy = KeptCopy(deletion=deletion)
    copy.store(_settings_of(championship))
    copy.save()
    for event in events:
        with change(guest_organiser(event, user)) as log:
            Event.objects.filter(pk=event.pk).update(championship=None)
            log(LEFT, name=championship.name)
    championship.delete()
    pictures.drop_if_unused(championship.logo_id)
    return deletion


def _settings_of(championship: Championship) -> dict[str, Any]:
    """The championship and its logo, as Django's own serializer writes rows."""
    rows = filter(None, (championship.logo, championship))
    return {"rows": serializers.serialize("json", rows)}


@bulk_work()
def undo_deletion(user: User, deletion: Deletion) -> Event | Championship:
    return (_undelete_championship if deletion.is_championship else _undelete_event)(user, deletion)


def _undelete_event(user: User, deletion: Deletion) -> Event:
    if (copy := deletion.copies.first()) is None:
        raise _already_undone()
    # Each erasure has already reached the copy. Applied again, it would take namesakes too.
    file = Node(copy.document)
    roster = read_as_new(file, details_in(file), trusted=True)
    event, draft = roster.event, roster.draft
    free_secrets(draft)
    draft.number(reserved_keys)
    inserts = Inserts(draft)
    with exclusive("addresses", deletion.championship):
        deletion = _claim(deletion)
        # An erasure or a merge may have rewritten the copy while it was read.
        if not deletion.copies.select_for_update().filter(pk=copy.pk, content=copy.content).only("pk"):
            raise changed_meanwhile()
        check_room_for(event.phase, deletion.championship)
        event.championship, event.slug = deletion.championship, _address(deletion, Event)
        # A restored backup may have wound the sequence back, and the old key may then be another event's.
        [fresh] = reserved_keys(Event, 1)
        is_free = deletion.former_pk < fresh and not Event.objects.filter(pk=deletion.former_pk).exists()
        event.pk = deletion.former_pk if is_free else fresh
        if event.logo:
            pictures.stored(event.logo)
        event.save(force_insert=True)
        inserts.run(event)
        copy.refresh_from_db(fields=["finalist_ties"])
        copy.delete()
        for rows in (deletion.copies, deletion.erasures):
            rows.update(event=event, deletion=None)
        with links_following(event):
            tie_again(event, copy.finalist_ties, deletion.former_pk)
        actor = guest_organiser(event, user)
        with change(actor) as log:
            admit_owner(actor)
            log(UNDELETED)
            _follow_regionals(user, event)
        deletion.delete()
    return event


def _follow_regionals(user: User, event: Event) -> None:
    """Hides the finalists whose regional began to hide names while one of the two events was away."""
    tied = Event.objects.filter(qualification__finalist__event=event)
    for regional in tied if event.phase == Phase.FINAL else [event]:
        if regional.hides_player_names:
            with finalists_following(guest_organiser(regional, user)):
                pass


@exclusive("addresses")
def _undelete_championship(user: User, deletion: Deletion) -> Championship:
    """Brings a championship back. An event that no longer fits it stays on its own."""
    deletion = _claim(deletion)
    owner = deletion.organisers.first()
    rows = serializers.deserialize("json", deletion.copies.get().document["rows"], ignorenonexistent=True)
    *logos, championship = (cast(Any, row.object) for row in rows)
    for logo in logos:
        pictures.stored(logo)
    championship.pk, championship.slug = None, _address(deletion, Championship)
    championship.owner, championship.edited_by = owner.user if owner else user, None
    championship.save()
    for pk, identity in deletion.members:
        for member in Deletion.objects.filter(former_pk=pk, identity=identity, championship=None):
            if _has_room(championship, member.copies.all()[0].document["phase"]):
                Deletion.objects.filter(pk=member.pk).update(championship=championship)
    alone = members_on_their_own(deletion)
    with locked(championship, *alone):
        # `members` ends with the events that it had last, so of two finals that one rejoins.
        for event in reversed(alone):
            event.refresh_from_db()
            if event.championship is None and _has_room(championship, event.phase):
                _rejoin(guest_organiser(event, user), championship)
    deletion.delete()
    return cast(Championship, championship)


def members_on_their_own(deletion: Deletion) -> list[Event]:
    """A deleted championship's events that belong to none now, in the order of its `members`."""
    keys = [pk for pk, _identity in deletion.members]
    return sorted(Event.objects.filter(pk__in=keys, championship=None), key=lambda each: keys.index(each.pk))


def _has_room(championship: Championship, phase: str) -> bool:
    try:
        check_room_for(phase, championship)
    except Refusal:
        return False
    return True


def _rejoin(actor: Actor, championship: Championship) -> None:
    with change(actor) as log:
        actor.event.championship = championship
        actor.event.save(update_fields=["championship"])
        log(REJOINED, name=championship.name)
        admit_owner(actor)


def _claim(deletion: Deletion) -> Deletion:
    if (current := Deletion.objects.select_for_update().filter(pk=deletion.pk).first()) is None:
        raise _already_undone()
    return current


def _already_undone() -> Refusal:
    return Refusal("This deletion has already been undone, or is more than 30 days old.")


def _address(deletion: Deletion, model: type[Event | Championship]) -> str:
    taken = model.objects.filter(slug=deletion.slug).exists()
    return free_slug(deletion.slug, model) if taken else deletion.slug
