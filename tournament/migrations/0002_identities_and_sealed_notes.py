import uuid

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournament", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="SealedNote",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key_hash", models.CharField(max_length=64, unique=True)),
                ("content", models.BinaryField()),
                ("expires_at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.AddField(
            model_name="player",
            name="identity",
            field=models.UUIDField(default=uuid.uuid4),
        ),
        migrations.AddField(
            model_name="team",
            name="identity",
            field=models.UUIDField(default=uuid.uuid4),
        ),
    ]
