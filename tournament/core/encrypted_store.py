"""Stores JSON values for a week, each encrypted under a key that a browser holds and the database does not.

A value may hold a private link or a session cookie, which a copy of the database must not give away.
"""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from tournament.core.encryption import decrypt, encrypt
from tournament.models import EncryptedValue
from tournament.tokens import hashed

_LIFETIME = timedelta(days=7)


def store_value(key: str, value: object) -> None:
    """Stores a JSON value, encrypted under `key`.

    `key` must hold a random secret. An earlier value under that key is replaced.
    """
    now = timezone.now()
    EncryptedValue.objects.filter(expires_at__lt=now).delete()
    EncryptedValue.objects.bulk_create(
        [EncryptedValue(key_hash=hashed(key), content=encrypt(key, value), expires_at=now + _LIFETIME)],
        update_conflicts=True,
        unique_fields=["key_hash"],
        update_fields=["content", "expires_at"],
    )


def load_value(key: str) -> Any:
    """The value that `store_value` stored under `key`, or None."""
    row = EncryptedValue.objects.filter(key_hash=hashed(key), expires_at__gte=timezone.now()).first()
    return decrypt(key, bytes(row.content)) if row else None


def delete_value(key: str) -> None:
    EncryptedValue.objects.filter(key_hash=hashed(key)).delete()
