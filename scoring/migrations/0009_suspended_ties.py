import django.db.models.deletion
from django.db import migrations, models


def event() -> models.ForeignKey:
    return models.ForeignKey(
        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tournament.event"
    )


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_rests"),
        ("scoring", "0008_recording_versions"),
        ("tournament", "0013_deleted_flag"),
    ]

    operations = [
        migrations.CreateModel(
            name="SuspendedTie",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("team", models.UUIDField(blank=True, null=True)),
                ("final", event()),
                ("regional", event()),
            ],
        ),
    ]
