"""A season's championship and its events."""

import uuid

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from tournament.core.names import NAME_LENGTH
from tournament.tokens import new_token


class Phase(models.TextChoices):
    REGIONAL = "regional", _("Regional")
    FINAL = "final", _("Final")


class FifthColour(models.TextChoices):
    BLACK = "black", _("Black")
    WHITE = "white", _("White")


class CapacityUnit(models.TextChoices):
    TEAMS = "teams", _("teams")
    PLAYERS = "players", _("players")


class Championship(models.Model):
    slug = models.SlugField(_("short name in the address"), max_length=80, unique=True)
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="championships"
    )

    def __str__(self) -> str:
        return self.name


class Event(models.Model):
    championship = models.ForeignKey(
        Championship, models.PROTECT, null=True, blank=True, related_name="events"
    )
    slug = models.SlugField(_("short name in the address"), max_length=80, unique=True)
    # Travels in the event file, to tell a corrected file from another club's file with the same slug.
    identity = models.UUIDField(default=uuid.uuid4)
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    phase = models.CharField(_("phase"), max_length=10, choices=Phase)
    venue = models.CharField(_("club or venue"), max_length=NAME_LENGTH, blank=True)
    date = models.DateField(_("date"))
    time_zone = models.CharField(_("time zone"), max_length=64, default="Europe/Paris")
    # Random, not counted: after a restore, an old number would come back with other contents.
    revision = models.CharField(max_length=16, default=new_token)
    last_team_number = models.PositiveIntegerField(default=0)

    announcement = models.CharField(_("announcement"), max_length=200, blank=True)
    fifth_colour = models.CharField(
        _("fifth colour in your boxes"), max_length=5, choices=FifthColour, default=FifthColour.BLACK
    )
    hides_player_names = models.BooleanField(_("hide players’ names from the public"), default=False)
    # With an odd number of pairs, a half-team sits a round out instead of playing with stand-ins.
    allows_rest = models.BooleanField(_("with an odd number of pairs, one rests"), default=False)

    sign_up_open = models.BooleanField(_("public sign-up is open"), default=False)
    sign_up_deadline = models.DateTimeField(_("sign-up deadline"), null=True, blank=True)
    capacity = models.PositiveIntegerField(_("most teams"), null=True, blank=True)
    capacity_unit = models.CharField(max_length=10, choices=CapacityUnit, default=CapacityUnit.TEAMS)

    class Meta:
        ordering = ["date", "id"]
        constraints = [
            models.UniqueConstraint(
                fields=["championship"], condition=Q(phase="final"), name="one_final_a_championship"
            ),
            models.CheckConstraint(condition=Q(phase__in=Phase.values), name="event_phase_known"),
        ]

    def __str__(self) -> str:
        return self.name
