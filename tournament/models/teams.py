"""Teams, their pairs and their players."""

import uuid

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournament.core.names import NAME_LENGTH
from tournament.models.events import Event


class TeamStatus(models.TextChoices):
    ACTIVE = "active", _("Active")
    WITHDRAWN = "withdrawn", _("Withdrawn")
    EXCLUDED = "excluded", _("Excluded")
    # Signed up past the capacity: neither drawn, ranked nor shown.
    WAITING = "waiting", _("On the waiting list")


class Team(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="teams")
    # Outlasts a new name or number, and travels in the event file. It is no secret, and gives no right.
    identity = models.UUIDField(default=uuid.uuid4)
    number = models.PositiveIntegerField()
    name = models.CharField(_("team name"), max_length=NAME_LENGTH)
    name_key = models.TextField()
    club = models.CharField(_("club"), max_length=NAME_LENGTH, blank=True)
    status = models.CharField(max_length=10, choices=TeamStatus, default=TeamStatus.ACTIVE)
    registered_at = models.DateTimeField(default=timezone.now)
    checked_in_at = models.DateTimeField(null=True, blank=True)

    # Never public.
    status_reason = models.TextField(blank=True)
    contact_name = models.CharField(_("contact’s name"), max_length=NAME_LENGTH, blank=True)
    contact_email = models.EmailField(_("contact’s e-mail"), blank=True)
    contact_phone = models.CharField(_("contact’s phone"), max_length=40, blank=True)
    link_hash = models.CharField(max_length=64, null=True, blank=True, unique=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["event", "number"], name="team_number_unique_in_event"),
            models.UniqueConstraint(fields=["event", "name_key"], name="team_name_unique_in_event"),
            models.CheckConstraint(condition=Q(status__in=TeamStatus.values), name="team_status_known"),
        ]

    def __str__(self) -> str:
        return self.name

    def line_up(self) -> list["Player"]:
        """Today's players, pair A first. Prefetch `pairs__players` to list many teams."""
        return [player for pair in self.pairs.all() for player in pair.line_up()]


class Pair(models.Model):
    team = models.ForeignKey(Team, models.CASCADE, related_name="pairs")
    letter = models.CharField(max_length=1)

    class Meta:
        ordering = ["letter"]
        constraints = [
            models.UniqueConstraint(fields=["team", "letter"], name="pair_letter_unique_in_team"),
            models.CheckConstraint(condition=Q(letter__in=["A", "B"]), name="pair_is_a_or_b"),
        ]

    def line_up(self) -> list["Player"]:
        return [player for player in self.players.all() if not player.replaced]


class Player(models.Model):
    """The only place where a player's name is kept, so that erasing someone blanks one row."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="players")
    # The person. Like a team's, it travels in the event file, is no secret, and gives no right.
    identity = models.UUIDField(default=uuid.uuid4)
    # A stand-in has no pair.
    pair = models.ForeignKey(Pair, models.CASCADE, null=True, blank=True, related_name="players")
    position = models.PositiveSmallIntegerField(default=0)
    name = models.CharField(_("name"), max_length=NAME_LENGTH, blank=True)
    # A substitute is a new row; the old one stays for the seats that it filled.
    replaced = models.BooleanField(default=False)
    cannot_travel = models.BooleanField(default=False)

    class Meta:
        ordering = ["position", "id"]
        constraints = [models.CheckConstraint(condition=Q(position__lte=1), name="two_positions_a_pair")]

    def __str__(self) -> str:
        return self.name or gettext("(name erased)")


class SignUpTrace(models.Model):
    """Counts one address's recent sign-ups. It holds a keyed hash, and is dropped after an hour."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="sign_up_traces")
    sender = models.CharField(max_length=64)
    at = models.DateTimeField(default=timezone.now)
