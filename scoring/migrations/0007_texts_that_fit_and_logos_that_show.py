"""Mends two things that release 1.1.0 could store: texts too long for their column, and white logos."""

import hashlib
import io
import json
import unicodedata
import zlib
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from PIL import Image, ImageChops, ImageFilter, ImageOps

REGISTRATION = ("club", "contact_name", "contact_email", "contact_phone")
TYPED = {
    "tournament.User": ("name", "email"),
    "tournament.Championship": ("name",),
    "tournament.Event": ("name", "venue", "town", "address", "fee", "public_contact", "announcement"),
    "tournament.Staff": ("name",),
    "tournament.Team": ("name", *REGISTRATION),
    "tournament.Party": ("team_name", *REGISTRATION),
    "tournament.Player": ("name",),
    "scoring.Qualification": ("name",),
}
# The same fields, by their key at any depth of an event file.
LENGTHS_BY_KEY = {
    **dict.fromkeys(("name", "team", "team_name", "players", "referee", "club", "venue", "town", "fee"), 100),
    **dict.fromkeys(("address", "public_contact", "announcement"), 200),
    "email": 254,
    "phone": 40,
}


def fitted(text: str, length: int) -> str:
    normalised = unicodedata.normalize("NFC", text)
    return text if max(len(text), len(normalised)) <= length else normalised[:length].rstrip()


def fitted_document(value: Any, key: str = "") -> Any:
    if isinstance(value, dict) and key != "facts":
        return {name: fitted_document(part, name) for name, part in value.items()}
    if isinstance(value, list):
        return [fitted_document(part, key) for part in value]
    return fitted(value, LENGTHS_BY_KEY[key]) if isinstance(value, str) and key in LENGTHS_BY_KEY else value


def cut_long_texts(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for label, names in TYPED.items():
        rows = apps.get_model(label).objects.using(schema_editor.connection.alias)
        for name in names:
            length = rows.model._meta.get_field(name).max_length
            for pk, text in list(rows.values_list("pk", name)):
                if (cut := fitted(text, length)) != text:
                    rows.filter(pk=pk).update(**{name: cut})


def cut_long_texts_in_kept_copies(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    copies = apps.get_model("scoring.KeptCopy").objects.using(schema_editor.connection.alias)
    for pk in list(copies.values_list("pk", flat=True)):
        document = json.loads(zlib.decompress(copies.get(pk=pk).content))
        if (cut := fitted_document(document)) != document:
            copies.filter(pk=pk).update(content=zlib.compress(json.dumps(cut).encode(), 1))


def is_lost_on_white(logo: Image.Image) -> bool:
    drawn = logo.getchannel("A").point(lambda alpha: 255 * (alpha >= 64))
    edges = ImageChops.subtract(drawn, drawn.filter(ImageFilter.MinFilter(7)))
    levels = logo.convert("L").histogram(edges)
    pale, dark = sum(levels[216:]), sum(levels[:80])
    return pale > dark and 5 * pale > sum(levels)


def on_night_sky(logo: Image.Image) -> bytes:
    padded = ImageOps.expand(logo, max(logo.size) // 16)
    plate = Image.alpha_composite(Image.new("RGBA", padded.size, "#0b1026"), padded)
    plate.thumbnail((480, 480), Image.Resampling.LANCZOS)
    file = io.BytesIO()
    plate.save(file, "PNG")
    return file.getvalue()


def darken_behind_white_logos(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A logo's URL is a hash of its content, so a mended logo is a new row."""
    pictures = apps.get_model("tournament.Picture").objects.using(schema_editor.connection.alias)
    for digest in list(pictures.values_list("pk", flat=True)):
        old = pictures.get(pk=digest)
        if is_lost_on_white(logo := Image.open(io.BytesIO(old.content)).convert("RGBA")):
            content = on_night_sky(logo)
            mended = hashlib.sha256(content).hexdigest()[:32]
            pictures.get_or_create(digest=mended, defaults={"content": content})
            old.events.update(logo=mended)
            old.championships.update(logo=mended)
            old.delete()


class Migration(migrations.Migration):
    dependencies = [("scoring", "0006_recordings"), ("tournament", "0009_season_editor")]
    operations = [
        migrations.RunPython(cut_long_texts, migrations.RunPython.noop),
        migrations.RunPython(cut_long_texts_in_kept_copies, migrations.RunPython.noop),
        migrations.RunPython(darken_behind_white_logos, migrations.RunPython.noop),
    ]
