"""E-mail to a team's contact. It is queued, so a failure delays no page, and shows on the desk."""

from collections.abc import Iterable

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import translation

from games.registration.contacts import parties_in
from tournament.mail import send_later
from tournament.models import Party, Team, TeamStatus


def send_link(team: Team | Party, link: str) -> bool:
    """Sends a team or a party its private link. Returns whether a message was queued."""
    waits = team.status == TeamStatus.WAITING if isinstance(team, Team) else team.on_waiting_list
    context = {"team": team, "link": link, "waits": waits, "looks": isinstance(team, Party)}
    return write_to(team, render_to_string("teams/mail_link.txt", context))


def tell_admitted(teams: Iterable[Team | Party]) -> None:
    """Tells those who left the waiting list."""
    for team in teams:
        text = in_every_language("teams/mail_admitted.txt", team=team)
        for contact in (team, *(parties_in(team) if isinstance(team, Team) else ())):
            write_to(contact, text)


def in_every_language(template: str, **context: object) -> str:
    """For a reader whose language is not known. The active one comes first."""
    parts = []
    for language in sorted(dict(settings.LANGUAGES), key=lambda code: code != translation.get_language()):
        with translation.override(language):
            parts.append(render_to_string(template, context))
    return "\n".join(parts)


def write_to(contact: Team | Party, text: str) -> bool:
    return send_later(
        contact.event, contact.contact_email, contact.event.name, text, registration=contact.identity
    )
