"""The pair that sits a round out, when an event prefers that to stand-ins."""

from django.db import models

from games.models.rounds import Round
from tournament.models import Pair


class Rest(models.Model):
    """A half-team's round off. It has no table and no sheet, and scores the mean of the rounds it played."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="rests")
    pair = models.ForeignKey(Pair, models.CASCADE, related_name="rests")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round"], name="one_rest_a_round")]
