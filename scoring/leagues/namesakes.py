"""Says who is who in a league: merges and separates regulars, and settles a player's name or identity."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from uuid import UUID, uuid4

from django.utils.translation import gettext_lazy as _

from scoring.leagues.kept_copies import merge_in_copies
from tournament.core.changes import Actor, change
from tournament.core.journal import EntryKind
from tournament.core.locks import locked
from tournament.core.names import checked_name, name_key
from tournament.core.refusal import Refusal, changed_meanwhile
from tournament.models import Championship, Event, Player, User
from tournament.organisers import guest_organiser
from tournament.regulars import Appearance, Regular, candidates, league_of, link_players, regulars_of

MERGED = EntryKind("regular.merged", _("Counted as the same person as another regular: %(players)s."))
SEPARATED = EntryKind("regular.separated", _("Counted as a different person in the league: %(players)s."))
RESPELT = EntryKind("regular.respelt", _("Corrected a name throughout the league: %(players)s."))


def merge_regulars(user: User, league: Championship, kept: UUID, other: UUID) -> None:
    """Makes every appearance of `other` one of `kept`. Names stay as each friendly has them."""
    with _regulars(league, kept, other) as (one, two):
        if one == two:
            raise Refusal("Choose someone else.", field="other")
        if together := one.seated_in & two.seated_in:
            name = next(each.event_name for each in one.appearances if each.event in together)
            raise Refusal("Both are in a team of “%(event)s”, so they are two people.", "other", event=name)
        moved = [each for each in (*one.appearances, *two.appearances) if each.regular != kept]
        _update(user, moved, MERGED, regular=kept)
        merge_in_copies(league, kept, other)


def separate_regular(user: User, league: Championship, regular: UUID, players: Collection[int]) -> UUID:
    """Makes some of a regular's rows another person, whose identity it returns."""
    with _regulars(league, regular) as (person,):
        moved, identity = [each for each in person.appearances if each.player in players], uuid4()
        if len(moved) != len(set(players)):
            raise changed_meanwhile()
        if not 0 < len(moved) < len(person.appearances):
            raise Refusal("Tick the friendlies of the other person, and leave at least one.")
        _update(user, moved, SEPARATED, regular=identity)
    return identity


def respell_regular(user: User, league: Championship, regular: UUID, name: str) -> None:
    """Corrects the name in every friendly, except where it was erased."""
    name = checked_name(name, "name")
    with _regulars(league, regular) as (person,):
        _update(
            user, [each for each in person.appearances if each.name not in ("", name)], RESPELT, name=name
        )


def open_questions(event: Event) -> list[tuple[Appearance, list[Regular]]]:
    """The event's players who may be one of several people, each with the regulars of that name."""
    league = league_of(event)
    if league is None or not event.players.filter(regular=None, pair__isnull=False).exists():
        return []
    regulars = regulars_of(league)
    known = candidates(event, regulars)
    undecided = (row for each in regulars if each.is_undecided for row in each.appearances)
    return [(row, known[name_key(row.name)]) for row in undecided if row.event == event.pk and row.name]


def identify_player(actor: Actor, player: int, regular: UUID | None) -> None:
    """Answers one of `open_questions`. None means that the player is new to the league."""
    with change(actor) as log:
        offered = {row.player: choices for row, choices in open_questions(actor.event)}.get(player)
        if offered is None or (regular and regular not in [each.identity for each in offered]):
            raise changed_meanwhile()
        actor.event.players.filter(pk=player).update(regular=regular or uuid4())
        log(MERGED if regular else SEPARATED, players=[Player(pk=player)])
        link_players(actor.event)


@contextmanager
def _regulars(league: Championship, *identities: UUID) -> Iterator[list[Regular]]:
    """Locks all the league's events, and yields the regulars with these identities."""
    with locked(league):
        known = {regular.identity: regular for regular in regulars_of(league)}
        if not known.keys() >= set(identities):
            raise changed_meanwhile()
        yield [known[identity] for identity in identities]


def _update(user: User, rows: Iterable[Appearance], kind: EntryKind, **values: object) -> None:
    by_event: dict[int, list[int]] = defaultdict(list)
    for row in rows:
        by_event[row.event].append(row.player)
    for event in Event.objects.filter(pk__in=by_event):
        with change(guest_organiser(event, user)) as log:
            players = event.players.filter(pk__in=by_event[event.pk])
            players.update(**values)
            log(kind, players=list(players))
