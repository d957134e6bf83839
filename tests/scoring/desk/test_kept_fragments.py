"""A `{% cache %}` whose key lacks something that it shows would make a page depend on earlier ones."""

import re

from django.test import override_settings

from games import draw
from games.models import Hold
from games.round_edits import hold_scores
from games.rounds import start_round
from scoring.closing import close_round, reopen_round
from tests.builders import client_of, enter

NO_CACHE = {"default": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}}
RANDOM = re.compile(r'name="(csrfmiddlewaretoken|form_key|token)" value="[^"]*"')


def test_the_desk_is_the_same_with_and_without_what_earlier_pages_left(regional, final, desk, administrator):
    round = regional.event.rounds.get(number=1)
    day = [
        lambda: None,
        lambda: draw.draw_round(regional, round, 1),
        lambda: start_round(regional, round),
        lambda: enter(regional, 20),
        lambda: hold_scores(regional, round, Hold.UNTIL_CLOSED),
        lambda: [enter(regional, 20, table=table) for table in (2, 3, 4)],
        lambda: close_round(regional, round),
        lambda: hold_scores(regional, round, Hold.UNTIL_REVEALED),
        lambda: reopen_round(regional, round, "Fiche relue"),
    ]
    visits = [
        (client, f"/events/{page}?lang={language}")
        for client, language in ((desk, "fr"), (desk, "en"), (client_of(administrator), "en"))
        for page in ("regional/desk/", "regional/desk/rounds/1/", "regional/desk/rounds/2/", "final/desk/")
    ]

    def shown(client, address):
        return RANDOM.sub("", client.get(address).text)

    for step in day:
        step()
        for visit in visits:
            page = shown(*visit)
            with override_settings(CACHES=NO_CACHE):
                assert shown(*visit) == page, visit[1]
