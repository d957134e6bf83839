"""Records simulated games at the final's tables."""

from random import Random

from games.deals.deals import deal_for, deck_of, mark_of, release_deals
from games.hanabi.recorded import step_codes
from games.hanabi.review.losses import review
from games.hanabi.simulation import simulated_game
from scoring.models import Recording
from scoring.reviews.recordings import RecordingEntry, save_recording
from scoring.sheets.entries import GameReference
from tests.builders import drawn, enter, game_at
from tests.world import add_deal
from tournament.desk.closing import close_round


def simulated_at(actor, table, round=1):
    return simulated_game(deck_of(deal_for(game_at(actor, round, table))), Random(table))


def record(actor, table, steps, first=0, round=1):
    game = game_at(actor, round, table)
    mark = mark_of(actor.event, deal_for(game))
    seen = list(Recording.objects.filter(game=game).values_list("key", flat=True))
    return save_recording(
        actor, RecordingEntry(GameReference.of(game), mark, first, step_codes(steps), follows=seen)
    )


def play_recorded_round(final, recorded=(1, 2), release=True):
    """Closes round 1 with sheets that agree with simulated games, and gives those games by table."""
    add_deal(final, 1, seed=1)
    games = {table: simulated_at(final, table) for table in range(1, 6)}
    for table, game in games.items():
        enter(final, game.end.score, 1, table, stacks=game.end.stacks)
        if table in recorded:
            record(final, table, game.steps, game.first)
    close_round(final, round := drawn(final, 1))
    release_deals(final, round, release)
    return games


def review_in_this_process(monkeypatch):
    """Spares each review the start of a child process."""
    monkeypatch.setattr(
        "scoring.reviews.computing.review_in_child", lambda game, seconds: review(game).stored()
    )
