import django.db.models.deletion
from django.db import migrations, models


def event(related_name: str) -> models.ForeignKey:
    return models.ForeignKey(
        on_delete=django.db.models.deletion.CASCADE, related_name=related_name, to="tournament.event"
    )


class Migration(migrations.Migration):
    dependencies = [("scoring", "0010_unpack_deletions")]

    operations = [
        migrations.RemoveField("erasure", "deletion"),
        migrations.RemoveField("keptcopy", "deletion"),
        migrations.DeleteModel("FormerOrganiser"),
        migrations.DeleteModel("Deletion"),
        migrations.AlterField("erasure", "event", event("erasures")),
        migrations.AlterField("keptcopy", "event", event("kept_copies")),
    ]
