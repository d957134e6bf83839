"""Signs people up through the public form, and reads what is registered."""

from itertools import count

from django.test import Client
from django.utils.text import slugify

from tests.forms import open_form
from tournament.models import Party, Team
from tournament.registration.sign_up import SignUpTerms, set_terms

FORM = "/events/regional/sign-up/"
DESK = "/events/regional/desk/"
TEAMS = DESK + "teams/"
_networks = count(1)


def open_sign_up(actor, capacity=None, unit=""):
    set_terms(actor, SignUpTerms(open=True, capacity=capacity, unit=unit))


def typed(name, *players, **more):
    """A team's form. The first player is the contact."""
    contact = {"contact_name": players[0], "contact_email": f"{slugify(players[0])}@example.org"}
    return {"name": name, **{f"player_{n}": each for n, each in enumerate(players, 1)}, **contact, **more}


def visitor():
    """A browser on a network of its own."""
    return Client(REMOTE_ADDR=f"2001:db8:{next(_networks):x}::1")


def signed_up(name, *players, **more):
    """Returns the private link."""
    return open_form(visitor(), f"{FORM}?size={len(players)}").send(**typed(name, *players, **more))[
        "Location"
    ]


def edit_form(client, link, **options):
    return open_form(client, f"{link}?edit=1", **options)


def line_ups():
    return {team.name: [player.name for player in team.line_up()] for team in Team.objects.all()}


def looking():
    return [names for party in Party.objects.all() if (names := [each.name for each in party.looking()])]


def team_page(name):
    return f"{TEAMS}{Team.objects.get(name=name).number}/"


def join(desk, name, other):
    page = open_form(desk, team_page(name) + "join/")
    assert page.send(other=Team.objects.get(name=other).pk).status_code == 302
