"""The two sides of lending an event: the site's row and the laptop's. See `tournament.lending`."""

from django.db import models

from tournament.models.events import Event
from tournament.tokens import new_token


class LoanEnd(models.TextChoices):
    GIVEN_BACK = "given-back"
    TAKEN_BACK = "taken-back"
    # Only a laptop has this one: the site holds an update that did not come from its copy.
    OUTDATED = "outdated"


class _Side(models.Model):
    # Names the loan on both sides, whatever becomes of its link.
    key = models.CharField(max_length=16, default=new_token)
    link_hash = models.CharField(max_length=64, db_index=True)
    # Names the copy that sends the updates. On the site, it is empty until one has used the link.
    laptop = models.CharField(max_length=16, blank=True)
    # How many updates the site has taken, and the event's revision on the laptop in the last of them.
    updates = models.PositiveIntegerField(default=0)
    revision = models.CharField(max_length=16, blank=True)
    ended = models.CharField(max_length=10, choices=LoanEnd, blank=True)

    class Meta:
        abstract = True


class Loan(_Side):
    """An event's latest loan. It stays once ended, so that the laptop can be told."""

    event = models.OneToOneField(Event, models.CASCADE, related_name="loan")
    updated_at = models.DateTimeField(null=True, blank=True)


class Borrowing(_Side):
    event = models.OneToOneField(Event, models.CASCADE, related_name="borrowing")
    # Encrypted with SECRET_KEY.
    link = models.BinaryField()
    # The revisions sent lately. The site may have taken one whose answer was lost.
    sent = models.JSONField(default=list)
    # The digest of the logo that the site has. Null if that is unknown.
    logo = models.CharField(max_length=64, null=True, blank=True)  # noqa: DJ001
    asked_at = models.DateTimeField(null=True, blank=True)
    # By language, why the last attempt failed.
    problem = models.JSONField(default=dict)
    has_wrong_clock = models.BooleanField(default=False)
