"""E-mail to a team's contact. It is a courtesy: a failure is logged, and undoes nothing."""

import logging
from collections.abc import Iterable

from django.conf import settings
from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.utils import translation

from tournament.models import Team

logger = logging.getLogger(__name__)


def send_link(team: Team, link: str) -> bool:
    return _send(team, render_to_string("teams/mail_link.txt", {"team": team, "link": link}))


def tell_admitted(teams: Iterable[Team]) -> None:
    """In both languages, since the reader is not whoever caused it."""
    for team in teams:
        parts = []
        for language, _name in settings.LANGUAGES:
            with translation.override(language):
                parts.append(render_to_string("teams/mail_admitted.txt", {"team": team}))
        _send(team, "\n".join(parts))


def _send(team: Team, text: str) -> bool:
    if not (settings.SENDS_MAIL and team.contact_email):
        return False
    try:
        send_mail(team.event.name, text, None, [team.contact_email])
    except (OSError, ValueError) as error:
        logger.error(
            "An e-mail to team %s of %s was not sent: %s", team.number, team.event.slug, type(error).__name__
        )
        return False
    return True
