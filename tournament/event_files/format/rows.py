"""An event's unsaved rows, and saving them in bulk."""

from collections import defaultdict
from graphlib import TopologicalSorter
from typing import Any, TypeVar

from django.db.models import JSONField, Model
from django.utils import timezone

from tournament.models import Event, Player, Staff

_AnyRow = TypeVar("_AnyRow", bound=Model)
_BATCH_SIZE = 1000


class Draft:
    """An event's unsaved rows. A JSON field may hold such a row, which stands for its primary key."""

    def __init__(self, event: Event) -> None:
        self.event = event
        self.rows: dict[type[Model], list[Any]] = defaultdict(list)
        # The time of whatever the file does not date.
        self.now = timezone.now()

    def add(self, row: _AnyRow) -> _AnyRow:
        self.rows[type(row)].append(row)
        return row

    def save(self, event: Event) -> None:
        """Saves the rows as `event`'s. One that has a stored row's primary key overwrites that row."""
        for model in TopologicalSorter({each: _referred_to(each) for each in self.rows}).static_order():
            if rows := self.rows.get(model):
                _save(model, rows, event)


def _referred_to(model: type[Model]) -> set[Any]:
    """The other models whose primary keys this one holds. A JSON field may name players and staff."""
    fields = model._meta.concrete_fields
    in_json = {Player, Staff} if any(isinstance(field, JSONField) for field in fields) else set()
    return ({field.related_model for field in fields} | in_json) - {None, model}


def _save(model: type[Model], rows: list[Model], event: Event) -> None:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    for field in fields:
        # An optional key to an event points at another one.
        if field.related_model is Event and not field.null:
            for row in rows:
                setattr(row, field.name, event)
        elif isinstance(field, JSONField):
            for row in rows:
                setattr(row, field.name, _with_keys(getattr(row, field.name)))
    model._base_manager.bulk_create(
        rows,
        batch_size=_BATCH_SIZE,
        update_conflicts=True,
        unique_fields=["pk"],
        update_fields=[field.name for field in fields],
    )


def _with_keys(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _with_keys(part) for key, part in value.items()}
    if isinstance(value, list):
        return [_with_keys(part) for part in value]
    return value.pk if isinstance(value, Model) else value
