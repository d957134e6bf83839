import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournament", "0013_deleted_flag")]

    operations = [
        migrations.AddField(
            "accountlink",
            "issued_by",
            models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="issued_links",
                to="tournament.user",
            ),
        ),
    ]
