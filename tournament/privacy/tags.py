"""The template tags behind the staff's reminders about personal data."""

from django import template
from django.conf import settings

from tournament.models import PrivacySettings, User
from tournament.privacy.expiry import imminent_expiry

register = template.Library()
register.simple_tag(imminent_expiry)


@register.simple_tag
def must_write_notice(user: User) -> bool:
    """Only a hosted site asks its administrator. A laptop never does."""
    return bool(settings.SITE_URL and user.is_administrator and not PrivacySettings.objects.exists())
