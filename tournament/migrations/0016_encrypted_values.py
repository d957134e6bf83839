from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tournament", "0015_end_old_access")]

    operations = [migrations.RenameModel("SealedNote", "EncryptedValue")]
