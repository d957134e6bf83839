"""Background jobs that wait for their turn, or that failed. See `tournament.core.jobs`."""

from django.db import models
from django.utils import timezone

from tournament.models.events import Event


class Job(models.Model):
    """Its row is deleted once it has succeeded."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="jobs")
    kind = models.CharField(max_length=40)
    # The identity of the team or party that a mail is for. People keep it when one becomes the other.
    registration = models.UUIDField(null=True, blank=True)
    # JSON, encrypted with SECRET_KEY, since a mail may hold a private link.
    arguments = models.BinaryField()
    created_at = models.DateTimeField(default=timezone.now)
    # Empty once every attempt has failed, and for a standing job.
    run_at = models.DateTimeField(null=True, default=timezone.now, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    error = models.TextField(blank=True)

    class Meta:
        ordering = ["id"]
