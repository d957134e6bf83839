from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournament", "0009_season_editor")]

    operations = [
        migrations.AddField(
            model_name="job",
            name="registration",
            field=models.UUIDField(blank=True, null=True),
        ),
    ]
