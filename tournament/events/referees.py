"""Referees and their cards. A card's secret is returned once and stored only as a hash."""

from collections.abc import Iterable

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournament.core.changes import Actor, change
from tournament.core.journal import EntryKind
from tournament.models import Staff
from tournament.tokens import hashed, new_secret, new_token

CARD_ISSUED = EntryKind("referee.card-issued", _("Issued a card for %(referee)s."))
DEALS_ALLOWED = EntryKind("referee.deals-allowed", _("Allowed %(referee)s to see the deals."))
DEALS_DENIED = EntryKind("referee.deals-denied", _("%(referee)s may no longer see the deals."))
REVOKED = EntryKind("referee.revoked", _("Revoked the card of %(referee)s."))


def issue_card(actor: Actor, referee: Staff) -> str:
    """Gives a referee a new card, and returns its secret.

    The earlier card stops working; phones that scanned it stay signed in.
    """
    secret = new_secret()
    with change(actor, referee) as log:
        referee.link_hash, referee.revoked_at = hashed(secret), None
        referee.save(update_fields=["link_hash", "revoked_at"])
        log(CARD_ISSUED, referee=referee)
    return secret


def issue_cards(actor: Actor, referees: Iterable[Staff]) -> list[tuple[Staff, str]]:
    """`issue_card` for several referees, each returned with their secret.

    An old page may neither end the cards that a colleague has just printed, nor undo a revocation.
    """
    referees = list(referees)
    with change(actor) as log:
        for referee in referees:
            log.refuse_if_since(CARD_ISSUED, REVOKED, referee=referee)
        return [(referee, issue_card(actor, referee)) for referee in referees]


def revoke_card(actor: Actor, referee: Staff) -> None:
    """Ends the card, and signs out every phone that scanned it."""
    with change(actor, referee) as log:
        referee.link_hash, referee.access_key, referee.revoked_at = None, new_token(), timezone.now()
        referee.save(update_fields=["link_hash", "access_key", "revoked_at"])
        log(REVOKED, referee=referee)


def allow_deals(actor: Actor, referee: Staff, *, allowed: bool) -> None:
    with change(actor, referee) as log:
        referee.sees_deals = allowed
        referee.save(update_fields=["sees_deals"])
        log(DEALS_ALLOWED if allowed else DEALS_DENIED, referee=referee)


def card_holder(secret: str) -> Staff | None:
    holders = Staff.objects.filter(link_hash=hashed(secret), revoked_at=None, event__deleted_at=None)
    return holders.select_related("event").first()
