"""Soft deletion: a deleted event or championship stays in its tables, hidden, until it is purged."""

from datetime import datetime, timedelta
from typing import ClassVar, Self, TypeVar

from django.db import models

UNDO_PERIOD = timedelta(days=30)

_Row = TypeVar("_Row", bound=models.Model)


class _LiveManager(models.Manager[_Row]):
    def get_queryset(self) -> models.QuerySet[_Row]:
        return super().get_queryset().filter(deleted_at=None)


class Deletable(models.Model):
    """`objects` leaves out the deleted rows, and `with_deleted` has them all.

    Managers do not apply to joins. So a deleted row also gives up its slug, and a deleted event its
    championship and its finalists. Only a query that starts from a secret, an account or `Player.origin` has
    to filter on `event__deleted_at`.
    """

    deleted_at = models.DateTimeField(null=True, blank=True)
    former_slug = models.CharField(max_length=80, blank=True)

    objects: ClassVar[models.Manager[Self]] = _LiveManager()
    with_deleted: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta:
        abstract = True

    @property
    def purged_at(self) -> datetime | None:
        return self.deleted_at and self.deleted_at + UNDO_PERIOD
