"""What the site remembers for one browser: a stored response, or a link that was just issued."""

from django.db import models


class EncryptedValue(models.Model):
    """Encrypted with a key that only the browser holds. See `tournament.core.encrypted_store`."""

    key_hash = models.CharField(max_length=64, unique=True)
    content = models.BinaryField()
    expires_at = models.DateTimeField(db_index=True)
