from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournament", "0017_loans"),
    ]

    operations = [
        migrations.CreateModel(
            name="PrivacySettings",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("responsible", models.CharField(max_length=200, verbose_name="who is responsible")),
                ("contact", models.CharField(max_length=200, verbose_name="how to reach them")),
                ("months", models.PositiveSmallIntegerField()),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("months__gte", 1)), name="privacy_period_not_empty"
                    )
                ],
            },
        ),
    ]
