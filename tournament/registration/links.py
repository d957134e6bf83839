"""The links that lead to a registration.

Only the hash of its private link is stored, so that link cannot be given out again. Two more are made by
signing the hash: one with the same rights, and one that only reads. A new private link ends all three.
"""

from django.core.signing import BadSignature, Signer

from tournament.models import Party, Team
from tournament.tokens import hashed

_SPARE, _READING = "spare link", "reading link"


def holder_of_link(secret: str) -> Team | Party | None:
    """Takes a private link's secret, or a spare one."""
    return _holder(_signed_hash(secret, _SPARE) or hashed(secret))


def holder_of_reading_link(secret: str) -> Team | Party | None:
    link_hash = _signed_hash(secret, _READING)
    return _holder(link_hash) if link_hash else None


def spare_secret(who: Team | Party) -> str:
    return Signer(salt=_SPARE, sep=".").sign(str(who.link_hash))


def reading_secret(who: Team | Party) -> str:
    return Signer(salt=_READING, sep=".").sign(str(who.link_hash))


def _signed_hash(secret: str, salt: str) -> str | None:
    try:
        return Signer(salt=salt, sep=".").unsign(secret)
    except BadSignature:
        return None


def _holder(link_hash: str) -> Team | Party | None:
    teams = Team.objects.filter(link_hash=link_hash, event__deleted_at=None).select_related("event")
    parties = Party.objects.filter(link_hash=link_hash, event__deleted_at=None).select_related("event")
    return teams.first() or parties.first()
