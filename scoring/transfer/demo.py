"""The fictional championship that `serve --demo` opens."""

from django.conf import settings
from django.db import transaction

from games.clock import restart_clock
from games.models import Round, RoundState
from scoring.qualification.proposals import qualification_of
from scoring.transfer.event_file.importing import details_in, import_event
from scoring.transfer.event_file.nodes import parse
from tournament.championships import guest_organiser
from tournament.models import Championship, User


@transaction.atomic
def load_demo() -> User:
    """Imports the demo's fixtures and gives its administrator.

    It imports only once, so that a visitor's changes stay. Each call restarts the clock of the round in play.
    """
    user = User.objects.order_by("pk").first()
    if user is None:
        user = User.objects.create(
            username="demo", name="Camille (démo)", is_administrator=True, password="!"
        )
        _import_championship(user)
    for round in Round.objects.filter(state=RoundState.PLAYING):
        restart_clock(guest_organiser(round.event, user), round)
    return user


def _import_championship(user: User) -> None:
    championship = Championship.objects.create(slug="demo", name="Championnat fictif 2027", owner=user)
    files = [
        parse(path.read_bytes()) for path in sorted((settings.ASSETS_DIR / "fixtures").glob("demo-*.json"))
    ]
    final, *regionals = (import_event(user, file, details_in(file), championship).event for file in files)
    for qualification in filter(None, map(qualification_of, regionals)):
        qualification.finalist = final.teams.get(name=qualification.name)
        qualification.save()
