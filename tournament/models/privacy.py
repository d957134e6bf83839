"""The three settings from which the notice about personal data is written."""

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from tournament.models.fields import LineField


class PrivacySettings(models.Model):
    """The site has one row, from the day that an administrator confirms them."""

    responsible = LineField(_("who is responsible"), max_length=200)
    contact = LineField(_("how to reach them"), max_length=200)
    # How long contacts are kept after their event.
    months = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(months__gte=1), name="privacy_period_not_empty")]
