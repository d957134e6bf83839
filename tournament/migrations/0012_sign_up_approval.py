import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournament", "0011_fernet"),
    ]

    operations = [
        migrations.AddField(
            model_name="party",
            name="needs_approval",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="team",
            name="needs_approval",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="signuptrace",
            name="at",
            field=models.DateTimeField(db_index=True, default=django.utils.timezone.now),
        ),
        migrations.AlterField(
            model_name="signuptrace",
            name="sender",
            field=models.CharField(db_index=True, max_length=64),
        ),
    ]
