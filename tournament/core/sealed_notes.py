"""Keeps a JSON value for a week, encrypted under a key that one browser holds and the database does not.

A note may hold a link's secret or a session's cookie, which a copy of the database must not give away.
"""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from tournament.core.encryption import decrypt, encrypt
from tournament.models import SealedNote
from tournament.tokens import hashed

_LIFETIME = timedelta(days=7)


def keep_note(key: str, value: object) -> None:
    """Stores a JSON value, encrypted under `key`.

    `key` must hold a random secret. An earlier note under that key is replaced.
    """
    now = timezone.now()
    SealedNote.objects.filter(expires_at__lt=now).delete()
    SealedNote.objects.bulk_create(
        [SealedNote(key_hash=hashed(key), content=encrypt(key, value), expires_at=now + _LIFETIME)],
        update_conflicts=True,
        unique_fields=["key_hash"],
        update_fields=["content", "expires_at"],
    )


def read_note(key: str) -> Any:
    """The value that `keep_note` stored under `key`, or None."""
    note = SealedNote.objects.filter(key_hash=hashed(key), expires_at__gte=timezone.now()).first()
    return decrypt(key, bytes(note.content)) if note else None


def drop_note(key: str) -> None:
    SealedNote.objects.filter(key_hash=hashed(key)).delete()
