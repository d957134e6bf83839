import django.db.models.deletion
from django.db import migrations, models


def flag(model: str) -> list[migrations.AddField]:
    return [
        migrations.AddField(model, "deleted_at", models.DateTimeField(blank=True, null=True)),
        migrations.AddField(model, "former_slug", models.CharField(blank=True, max_length=80)),
    ]


class Migration(migrations.Migration):
    dependencies = [("tournament", "0012_sign_up_approval")]

    operations = [
        *flag("championship"),
        *flag("event"),
        migrations.AddField(
            "event",
            "former_championship",
            models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="tournament.championship",
            ),
        ),
    ]
