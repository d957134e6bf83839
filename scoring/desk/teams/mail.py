"""E-mail to a team's contact. It is a courtesy: a failure is logged, and undoes nothing."""

import logging
from collections.abc import Iterable

from django.conf import settings
from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.utils import translation

from games.registration.contacts import parties_in
from tournament.models import Party, Team, TeamStatus

logger = logging.getLogger(__name__)


def send_link(team: Team | Party, link: str) -> bool:
    """Sends a team or a party its private link. Returns whether a message went out."""
    waits = team.status == TeamStatus.WAITING if isinstance(team, Team) else team.on_waiting_list
    context = {"team": team, "link": link, "waits": waits, "looks": isinstance(team, Party)}
    return _send(team, render_to_string("teams/mail_link.txt", context))


def tell_admitted(teams: Iterable[Team | Party]) -> None:
    """Tells those who left the waiting list, in both languages, since the reader's is not known."""
    for team in teams:
        parts = []
        for language, _name in settings.LANGUAGES:
            with translation.override(language):
                parts.append(render_to_string("teams/mail_admitted.txt", {"team": team}))
        for contact in (team, *(parties_in(team) if isinstance(team, Team) else ())):
            _send(contact, "\n".join(parts))


def _send(to: Team | Party, text: str) -> bool:
    if not (settings.SENDS_MAIL and to.contact_email):
        return False
    try:
        send_mail(to.event.name, text, None, [to.contact_email])
    except (OSError, ValueError) as error:
        who = f"team {to.number}" if isinstance(to, Team) else "a party"
        logger.error("An e-mail to %s of %s was not sent: %s", who, to.event.slug, type(error).__name__)
        return False
    return True
