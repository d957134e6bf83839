"""Tells templates whether the site has mail, and how many of an event's e-mails were not sent."""

from django import template
from django.conf import settings

from tournament.core.mail import failed_jobs
from tournament.models import Event

register = template.Library()


@register.filter
def failed_mail_count(event: Event) -> int:
    return failed_jobs(event).count() if settings.SENDS_MAIL else 0


@register.simple_tag
def sends_mail() -> bool:
    return bool(settings.SENDS_MAIL)
