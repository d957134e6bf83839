"""Encrypts JSON values with Fernet, for what a copy of the database must not give away."""

import json
from base64 import urlsafe_b64encode
from typing import Any

from cryptography.fernet import Fernet
from django.utils.crypto import salted_hmac


def encrypt(secret: str, value: object) -> bytes:
    """`secret` must be random, not a password: it is not stretched."""
    return _fernet(secret).encrypt(json.dumps(value).encode())


def decrypt(secret: str, token: bytes) -> Any:
    """Raises `InvalidToken` if the secret is another, or the token was altered."""
    return json.loads(_fernet(secret).decrypt(token))


def _fernet(secret: str) -> Fernet:
    key = salted_hmac("fernet", "", secret=secret, algorithm="sha256").digest()
    return Fernet(urlsafe_b64encode(key))
