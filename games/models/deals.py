"""The ordered decks of a duplicate round. Secret until the round's deals are released."""

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games.models.rounds import Round


class DealRole(models.TextChoices):
    MAIN = "main", _("Deal")
    SPARE = "spare", _("Spare deal")
    SPOILED = "spoiled", _("Spoiled deal")


class Deal(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="deals")
    role = models.CharField(max_length=10, choices=DealRole)
    # Card codes separated by spaces: four for each seat in turn, then the pile from the top.
    cards = models.CharField(max_length=200)
    # The line of play (`first_seat`, `moves`) reaches `par`. Par is exact when it equals `at_most`.
    par = models.PositiveSmallIntegerField()
    at_most = models.PositiveSmallIntegerField()
    first_seat = models.PositiveSmallIntegerField()
    moves = models.JSONField()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["round"], condition=Q(role="main"), name="one_main_deal_a_round")
        ]
