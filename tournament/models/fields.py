"""Model fields that refuse a text too long for their column, whichever form, command or file wrote it.

SQLite stores any length, but PostgreSQL and the event file's reader do not. A form's `max_length` is not
enough, since normalising a text can lengthen it.
"""

from typing import Any

from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper

from tournament.core.names import tidy
from tournament.core.refusal import Refusal


class LineField(models.CharField):
    """A typed line of text. It is checked on every write, bulk ones included."""

    def get_db_prep_save(self, value: Any, connection: BaseDatabaseWrapper) -> Any:
        if isinstance(value, str) and self.max_length and max(len(value), len(tidy(value))) > self.max_length:
            raise Refusal(
                "“%(text)s” is too long: %(limit)s characters at most.",
                field=self.name,
                text=f"{tidy(value)[:30]}…",
                limit=self.max_length,
            )
        return super().get_db_prep_save(value, connection)

    def deconstruct(self) -> Any:
        """Migrations see a plain CharField: the column is the same, and they must read unchecked rows."""
        name, _path, args, options = super().deconstruct()
        return name, "django.db.models.CharField", args, options


class EmailLineField(LineField, models.EmailField):
    def deconstruct(self) -> Any:
        name, _path, args, options = super().deconstruct()
        return name, "django.db.models.EmailField", args, options
