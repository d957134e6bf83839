import uuid

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def give_identities(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Adding the column gave every row the same value."""
    for name in ("Team", "Player"):
        rows = apps.get_model("tournament", name).objects.using(schema_editor.connection.alias)
        for pk in list(rows.values_list("pk", flat=True)):
            rows.filter(pk=pk).update(identity=uuid.uuid4())


class Migration(migrations.Migration):
    dependencies = [("tournament", "0002_identities_and_sealed_notes")]
    operations = [migrations.RunPython(give_identities, migrations.RunPython.noop)]
