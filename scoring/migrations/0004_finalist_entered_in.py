import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("scoring", "0003_withdrawn_sheets_and_table_reports"),
        ("tournament", "0005_table_authority"),
    ]

    operations = [
        migrations.AddField(
            model_name="qualification",
            name="entered_in",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="tournament.event",
            ),
        ),
    ]
