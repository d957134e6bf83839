"""Ends two ways in that release 1.1.0 left open: a suspended inviter's links, and its snapshots' sessions."""

from contextlib import suppress

from django.apps.registry import Apps
from django.core import signing
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def credit_links_to_inviters(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    links = apps.get_model("tournament.AccountLink").objects
    for pk, inviter in list(
        links.filter(user__password__startswith="!").values_list("pk", "user__invited_by")
    ):
        links.filter(pk=pk).update(issued_by=inviter)


def sign_accounts_out(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Earlier snapshots hold these sessions' keys. Referees' phones stay signed in."""
    for session in apps.get_model("sessions.Session").objects.all():
        with suppress(signing.BadSignature):
            if "_auth_user_id" in signing.loads(
                session.session_data, salt="django.contrib.sessions.SessionStore"
            ):
                session.delete()


class Migration(migrations.Migration):
    dependencies = [("sessions", "0001_initial"), ("tournament", "0014_link_issuers")]

    operations = [
        migrations.RunPython(credit_links_to_inviters, migrations.RunPython.noop),
        migrations.RunPython(sign_accounts_out, migrations.RunPython.noop),
    ]
