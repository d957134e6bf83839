"""Keeps a JSON value for a week, encrypted under a key that one browser holds and the database does not.

A note may hold a link's secret or a session's cookie, which a copy of the database must not give away.
"""

import hashlib
import json
import os
from datetime import timedelta
from typing import Any

from django.utils import timezone

from tournament.models import SealedNote
from tournament.tokens import hashed

_LIFETIME = timedelta(days=7)
_SALT_BYTES = 16


def keep_note(key: str, value: object) -> None:
    """Stores a JSON value, encrypted under `key`.

    `key` must hold a random secret. An earlier note under that key is replaced.
    """
    now = timezone.now()
    SealedNote.objects.filter(expires_at__lt=now).delete()
    SealedNote.objects.bulk_create(
        [SealedNote(key_hash=hashed(key), content=seal(key, value), expires_at=now + _LIFETIME)],
        update_conflicts=True,
        unique_fields=["key_hash"],
        update_fields=["content", "expires_at"],
    )


def read_note(key: str) -> Any:
    """The value that `keep_note` stored under `key`, or None."""
    note = SealedNote.objects.filter(key_hash=hashed(key), expires_at__gte=timezone.now()).first()
    return unseal(key, bytes(note.content)) if note else None


def drop_note(key: str) -> None:
    SealedNote.objects.filter(key_hash=hashed(key)).delete()


def seal(key: str, value: object) -> bytes:
    salt = os.urandom(_SALT_BYTES)
    return salt + _masked(key, salt, json.dumps(value).encode())


def unseal(key: str, content: bytes) -> Any:
    """Decrypts what `seal` gave. Raises ValueError with another key."""
    return json.loads(_masked(key, content[:_SALT_BYTES], content[_SALT_BYTES:]))


def _masked(key: str, salt: bytes, data: bytes) -> bytes:
    """Its own inverse: XOR with a SHAKE-256 stream, which the salt makes new for each note."""
    stream = hashlib.shake_256(salt + key.encode()).digest(len(data))
    return bytes(one ^ other for one, other in zip(data, stream, strict=True))
