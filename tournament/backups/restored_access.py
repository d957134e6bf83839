"""A restore winds access back too. This ends what it can, and reports who may come in afterwards."""

from dataclasses import dataclass

from django.contrib.sessions.models import Session
from django.db.models import Q

from tournament.core.names import with_detail
from tournament.core.refusal import Phrase
from tournament.models import AccountLink, EncryptedValue, Event, Role, Staff, User


def end_sessions_and_links(alias: str) -> None:
    """A session names its account by a key that may now be another's, and a link may have been used since."""
    for model in (Session, EncryptedValue, AccountLink):
        model._base_manager.using(alias).all().delete()


@dataclass(frozen=True)
class Access:
    """Who can come in. No primary key is kept, since none means anything across a restore."""

    accounts: dict[str, User]
    # Organisers and referees, by their event's identity and their user name or their card's hash.
    staff: dict[tuple[object, str | None], Staff]
    events: set[object]

    @classmethod
    def read(cls) -> "Access":
        has_a_way_in = Q(role=Role.ORGANISER, user__is_active=True) | Q(link_hash__isnull=False)
        staff = Staff.objects.filter(has_a_way_in, revoked_at=None).select_related("event", "user")
        return cls(
            {user.username: user for user in User.objects.filter(is_active=True).order_by("name")},
            {
                (each.event.identity, each.user.username if each.user else each.link_hash): each
                for each in staff
            },
            set(Event.with_deleted.values_list("identity", flat=True)),
        )


def access_report(before: Access | None) -> list[Phrase]:
    """What to tell whoever has just restored. `before` is None where nothing readable was replaced."""
    after = Access.read()
    report = [
        Phrase(
            "Everyone is signed out: organisers sign in again, and referees scan their cards again. Unused"
            " invitations and password links no longer work."
        )
    ]
    signing_in = [user for user in after.accounts.values() if user.has_usable_password()]
    if signing_in:
        report.append(
            Phrase(
                "These accounts can sign in, with the password that they had then: %(names)s.",
                names=_named(signing_in),
            )
        )
    if pending := [user for user in after.accounts.values() if user not in signing_in]:
        report.append(
            Phrase("These have no password yet, and need a new link: %(names)s.", names=_named(pending))
        )
    if before is None:
        return report
    if back := [user for user in signing_in if user.username not in before.accounts]:
        report.append(
            Phrase(
                "These could not sign in before the restore: %(names)s. Suspend any that should stay out.",
                names=_named(back),
            )
        )
    regained = [
        each for key, each in after.staff.items() if key not in before.staff and key[0] in before.events
    ]
    if regained:
        report.append(
            Phrase(
                "These get back an event or a card that they had lost: %(names)s. Remove any who should"
                " stay out.",
                names=[f"{each} ({each.event.name})" for each in regained],
            )
        )
    return report


def _named(users: list[User]) -> list[str]:
    return [with_detail(user.name, user.username) for user in users]
