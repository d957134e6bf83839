"""The fictional championship and league that the demo opens, from the event files of `fixtures/`."""

import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games.draw.seats import live_games
from games.models import Round, RoundState
from games.rounds.clock import restart_clock
from scoring.qualification.entering import carry_to_final
from scoring.qualification.proposals import qualification_of
from scoring.reviews.fictional import invent_recording
from tournament.event_files.format.importing import details_in, import_event
from tournament.event_files.format.nodes import Node, parse
from tournament.models import Championship, Event, SeasonKind, User
from tournament.seasons.championships import guest_organiser
from tournament.tokens import new_token

# The fixtures are dated as if this were today: the day of the final.
_FIXTURES_TODAY = datetime.date(2027, 5, 16)
_CHAMPIONSHIP = {
    "slug": "demo",
    "name": "Championnat fictif",
    "description": (
        "Trois régionales, puis une finale en **duplicate** : les mêmes cartes à toutes les tables.\n\n"
        "*Ce championnat est une démonstration. Ses lieux, ses joueurs et leurs parties sont inventés.*"
    ),
}
_LEAGUE = {
    "slug": "ligue",
    "name": "Ligue du Café des Jeux (fictive)",
    "kind": SeasonKind.LEAGUE,
    "counted_results": 2,
    "description": (
        "Une soirée par mois, avec de nouvelles équipes à chaque fois. Les **deux meilleures soirées** de "
        "chacun comptent.\n\n*Cette ligue est une démonstration. Son café et ses joueurs sont inventés.*"
    ),
}


@transaction.atomic
def load_demo() -> User:
    """Imports what the demo lacks, and gives its administrator. A visitor's changes stay.

    Each call moves the dates around today's, and restarts the clock of the round in play.
    """
    user = User.objects.order_by("pk").first() or User.objects.create(
        username="demo", name="Camille (démo)", is_administrator=True, password="!"
    )
    for season, files in ((_CHAMPIONSHIP, _read("final", "regional-*")), (_LEAGUE, _read("friendly-*"))):
        dates = {details.slug: details.date for details in map(details_in, files)}
        events = Event.objects.filter(slug__in=dates)
        if not (events.exists() or Championship.objects.filter(slug=season["slug"]).exists()):
            _import_season(user, season, files)
        for event in events:
            today = timezone.localdate(timezone=ZoneInfo(event.time_zone))
            event.date = today + (dates[event.slug] - _FIXTURES_TODAY)
            event.revision = new_token()
            event.save(update_fields=["date", "revision"])
    for round in Round.objects.filter(state=RoundState.PLAYING):
        restart_clock(guest_organiser(round.event, user), round)
    return user


def _read(*names: str) -> list[Node]:
    folder = settings.ASSETS_DIR / "fixtures"
    return [parse(path.read_bytes()) for name in names for path in sorted(folder.glob(f"demo-{name}.json"))]


def _import_season(user: User, fields: dict[str, Any], files: list[Node]) -> None:
    season = Championship.objects.create(owner=user, **fields)
    for actor in [import_event(user, file, details_in(file), season) for file in files]:
        # The final already has this team: this ties its players to the regional's.
        if qualification := qualification_of(actor.event):
            carry_to_final(actor, qualification, None)
        for round in actor.event.rounds.filter(deals_released=True):
            for game in live_games(round):
                invent_recording(game)
