"""One-time links that create an account, set its password or sign it in. They need no mail server."""

from dataclasses import dataclass
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from tournament.core.locks import locked
from tournament.core.names import checked_name
from tournament.core.refusal import Refusal
from tournament.models import AccountLink, Event, User
from tournament.tokens import hashed, new_secret, new_token

LINK_DAYS = 14


@dataclass(frozen=True)
class Credentials:
    name: str
    username: str
    password: str


def first_administrator_link() -> str:
    return _issue(None, sets_password=True)


def password_link(user: User, *, by: User | None = None) -> str:
    """Issues a link that sets the user's password, and ends their earlier links."""
    user.links.all().delete()
    return _issue(user, sets_password=True, by=by)


def sign_in_link(user: User) -> str:
    return _issue(user, sets_password=False)


def has_administrator() -> bool:
    return User.objects.filter(is_administrator=True, is_active=True).exists()


def live_link(secret: str) -> AccountLink | None:
    links = AccountLink.objects.filter(link_hash=hashed(secret), expires_at__gt=timezone.now())
    link = links.exclude(issued_by__is_active=False).first()
    if link is None:
        return None
    return link if (link.user.is_active if link.user else not has_administrator()) else None


@locked("accounts")
def redeem(link: AccountLink, credentials: Credentials | None = None) -> User:
    # If two requests use the link at once, only one deletes the row, and that one wins.
    if not AccountLink.objects.filter(pk=link.pk).delete()[0]:
        raise Refusal("This link has already been used.")
    AccountLink.objects.filter(user=link.user).delete()
    user = link.user or User(is_administrator=True)
    if credentials:
        user.set_password(credentials.password)
        save_names(user, credentials.name, credentials.username)
    return user


@locked("accounts")
def save_names(user: User, name: str, username: str) -> None:
    # An older database may hold two names that differ by an accented capital: each may stay as it is.
    is_kept = User.objects.filter(pk=user.pk, username=username).exists()
    if not is_kept and any(other != user for other in User.objects.called(username)):
        raise Refusal("The user name “%(name)s” is taken.", field="username", name=username)
    user.name, user.username = checked_name(name, "name"), username
    user.save()
    _rename_staff(user)


def _rename_staff(user: User) -> None:
    """Carries an account's name to its events, and renews their revisions so that open pages show it."""
    outdated = user.duties.exclude(name__in=["", user.name])
    events = list(Event.with_deleted.filter(staff__in=outdated))
    with locked(*events):
        outdated.update(name=user.name)
        for event in events:
            Event.with_deleted.filter(pk=event.pk).update(revision=new_token())


def _issue(user: User | None, *, sets_password: bool, by: User | None = None) -> str:
    secret, now = new_secret(), timezone.now()
    AccountLink.objects.filter(expires_at__lt=now).delete()
    AccountLink.objects.create(
        user=user,
        issued_by=by,
        link_hash=hashed(secret),
        sets_password=sets_password,
        expires_at=now + timedelta(days=LINK_DAYS),
    )
    return reverse("account-link", args=[secret])
