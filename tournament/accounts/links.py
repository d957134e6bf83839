"""One-time links, which stand in for the mail server and the default password that we do not have."""

from dataclasses import dataclass
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils import timezone

from tournament.core.names import checked_name
from tournament.core.refusal import Refusal
from tournament.models import AccountLink, User
from tournament.tokens import hashed, new_secret

LINK_DAYS = 14


@dataclass(frozen=True)
class Credentials:
    name: str
    username: str
    password: str


def first_administrator_link() -> str:
    return _issue(None, sets_password=True)


def password_link(user: User) -> str:
    """Ends the user's earlier links."""
    user.links.all().delete()
    return _issue(user, sets_password=True)


def sign_in_link(user: User) -> str:
    return _issue(user, sets_password=False)


def has_administrator() -> bool:
    return User.objects.filter(is_administrator=True, is_active=True).exists()


def live_link(secret: str) -> AccountLink | None:
    link = AccountLink.objects.filter(link_hash=hashed(secret), expires_at__gt=timezone.now()).first()
    if link is None:
        return None
    return link if (link.user.is_active if link.user else not has_administrator()) else None


@transaction.atomic
def redeem(link: AccountLink, credentials: Credentials | None = None) -> User:
    # Deleting decides a race: of two requests, only one removes the row.
    if not AccountLink.objects.filter(pk=link.pk).delete()[0]:
        raise Refusal("This link has already been used.")
    AccountLink.objects.filter(user=link.user).delete()
    user = link.user or User(is_administrator=True)
    if credentials:
        user.set_password(credentials.password)
        save_names(user, credentials.name, credentials.username)
    return user


def save_names(user: User, name: str, username: str) -> None:
    user.name, user.username = checked_name(name, "name"), username
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:
        raise Refusal("The user name “%(name)s” is taken.", field="username", name=username) from None
    user.duties.exclude(name="").update(name=user.name)


def _issue(user: User | None, *, sets_password: bool) -> str:
    secret, now = new_secret(), timezone.now()
    AccountLink.objects.filter(expires_at__lt=now).delete()
    AccountLink.objects.create(
        user=user,
        link_hash=hashed(secret),
        sets_password=sets_password,
        expires_at=now + timedelta(days=LINK_DAYS),
    )
    return reverse("account-link", args=[secret])
