"""What was done in an event, by whom and when."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournament.models.events import Event
from tournament.models.staff import Staff


class Authority(models.TextChoices):
    """By what right someone acts."""

    ORGANISER = "organiser", _("Organiser")
    REFEREE = "referee", _("Referee")
    TEAM = "team", _("Public sign-up")
    TABLE = "table", _("A table’s code")
    COMMAND = "command", _("Command line")


class JournalEntry(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="journal")
    at = models.DateTimeField(default=timezone.now)
    author = models.ForeignKey(Staff, models.SET_NULL, null=True, blank=True, related_name="+")
    authority = models.CharField(max_length=10, choices=Authority)
    code = models.CharField(max_length=60)
    facts = models.JSONField(default=dict)

    class Meta:
        ordering = ["-at", "-id"]
