"""What makes a replace or a deletion reversible, and what keeps an erasure from being reversed."""

import json
import zlib
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from tournament.core.names import NAME_LENGTH
from tournament.models import Championship, Event, User

UNDO_PERIOD = timedelta(days=30)


class Deletion(models.Model):
    """A deleted event or championship, for as long as it can be brought back."""

    is_championship = models.BooleanField(default=False)
    name = models.CharField(max_length=NAME_LENGTH)
    slug = models.SlugField(max_length=80)
    at = models.DateTimeField(default=timezone.now)
    # An event takes its primary key back, since signed-in phones know it by that.
    former_pk = models.BigIntegerField()
    identity = models.UUIDField(null=True, blank=True)
    championship = models.ForeignKey(
        Championship, models.SET_NULL, null=True, blank=True, related_name="deletions"
    )
    # A deleted championship's events, each as [primary key, identity].
    members = models.JSONField(default=list)

    class Meta:
        ordering = ["-id"]

    @classmethod
    def undoable_by(cls, user: User) -> "models.QuerySet[Deletion]":
        """A championship's event is its owner's to bring back, and any other is its organisers'.

        Those whose time is up are first removed for good, with their copies.
        """
        if expired := cls.objects.filter(at__lte=timezone.now() - UNDO_PERIOD):
            expired.delete()
        own = Q(championship__owner=user) | Q(championship=None, organisers__user=user)
        return cls.objects.all() if user.is_administrator else cls.objects.filter(own).distinct()

    @property
    def expires_at(self) -> datetime:
        return self.at + UNDO_PERIOD


class FormerOrganiser(models.Model):
    """An account that organised the deleted event, or owned the deleted championship."""

    deletion = models.ForeignKey(Deletion, models.CASCADE, related_name="organisers")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")


class KeptCopy(models.Model):
    """An event's file as it was just before a replace or a deletion, or a deleted championship's settings."""

    # One of the two: while an event is deleted, its copies hang from the deletion.
    event = models.ForeignKey(Event, models.CASCADE, null=True, blank=True, related_name="kept_copies")
    deletion = models.ForeignKey(Deletion, models.CASCADE, null=True, blank=True, related_name="copies")
    at = models.DateTimeField(default=timezone.now)
    teams = models.PositiveIntegerField(default=0)
    sheets = models.PositiveIntegerField(default=0)
    content = models.BinaryField()
    # How the event's finalists were tied to another event. See `scoring.transfer.kept.finalist_ties`.
    finalist_ties = models.JSONField(default=list)

    class Meta:
        ordering = ["-id"]

    @property
    def document(self) -> dict[str, Any]:
        return dict(json.loads(zlib.decompress(self.content)))

    def store(self, document: dict[str, Any]) -> None:
        self.content = zlib.compress(json.dumps(document).encode(), 1)


class Erasure(models.Model):
    """Recognises an erased player, name, e-mail or phone in a file, without holding the text."""

    event = models.ForeignKey(Event, models.CASCADE, null=True, blank=True, related_name="erasures")
    deletion = models.ForeignKey(Deletion, models.CASCADE, null=True, blank=True, related_name="erasures")
    # Either a player's identity, or a text's digest with the count of its letters and digits.
    identity = models.UUIDField(null=True, blank=True)
    digest = models.CharField(max_length=16, blank=True)
    length = models.PositiveSmallIntegerField(default=0)
