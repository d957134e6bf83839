"""Encrypts queued jobs with Fernet, in place of the cipher of release 1.1."""

import hashlib
import json
from base64 import urlsafe_b64encode
from typing import Any

from cryptography.fernet import Fernet
from django.conf import settings
from django.db import migrations
from django.utils.crypto import salted_hmac

_SALT_BYTES = 16


def encrypt_jobs_again(apps: Any, schema_editor: Any) -> None:
    key = salted_hmac("fernet", "", algorithm="sha256").digest()
    fernet = Fernet(urlsafe_b64encode(key))
    for job in apps.get_model("tournament", "Job").objects.using(schema_editor.connection.alias):
        salt, masked = bytes(job.arguments[:_SALT_BYTES]), bytes(job.arguments[_SALT_BYTES:])
        stream = hashlib.shake_256(salt + settings.SECRET_KEY.encode()).digest(len(masked))
        plain = bytes(one ^ other for one, other in zip(masked, stream, strict=True))
        try:
            json.loads(plain)
        except ValueError:
            # It was queued under another secret key. The desk says so when its turn comes.
            continue
        job.arguments = fernet.encrypt(plain)
        job.save(update_fields=["arguments"])


def drop_stored_responses(apps: Any, schema_editor: Any) -> None:
    """Only browsers have their keys, so they cannot be encrypted again."""
    apps.get_model("tournament", "SealedNote").objects.using(schema_editor.connection.alias).all().delete()


class Migration(migrations.Migration):
    dependencies = [("tournament", "0010_jobs_registration")]

    operations = [migrations.RunPython(encrypt_jobs_again), migrations.RunPython(drop_stored_responses)]
