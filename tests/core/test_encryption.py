"""What is encrypted opens with its secret only, and only if it is unaltered."""

import pytest
from cryptography.fernet import InvalidToken

from tournament.core.encryption import decrypt, encrypt


def test_a_value_opens_with_its_secret_and_no_other():
    token = encrypt("secret", {"to": "zoé@example.org"})
    assert decrypt("secret", token) == {"to": "zoé@example.org"}
    with pytest.raises(InvalidToken):
        decrypt("another", token)


def test_an_altered_token_is_refused():
    token = encrypt("secret", "zoe@example.org")
    with pytest.raises(InvalidToken):
        decrypt("secret", token[:40] + (b"B" if token[40:41] == b"A" else b"A") + token[41:])
