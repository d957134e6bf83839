import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.hanabi import hanab_live
from games.hanabi.engine import LineOfPlay, play_on
from tests.hanabi.simulated_games import reviewed, simulated


@pytest.fixture
def run(tmp_path):
    def run(game, *flags, **changes):
        document = hanab_live.export(game.deck, LineOfPlay(game.first, game.steps)) | changes
        (tmp_path / "game.json").write_text(json.dumps(document))
        call_command("review", str(tmp_path / "game.json"), *flags, stdout=(out := StringIO()))
        return out.getvalue()

    return run


def test_json_gives_each_loss_with_a_line_that_replays(run):
    found = reviewed(2)
    printed = json.loads(run(found.game, "--json"))
    assert (printed["score"], printed["best"], printed["exact"]) == (found.score, found.at_least[0], True)
    assert [(loss["move"], loss["best"]) for loss in printed["losses"]] == [
        (loss.step + 1, loss.best) for loss in found.losses
    ]
    for loss in printed["losses"]:
        end = play_on(found.game.positions[loss["move"] - 1], LineOfPlay.from_codes(0, loss["line"]).moves)
        assert end.score == loss["best"] + loss["points"]


def test_the_text_says_once_that_it_is_hindsight(run):
    printed = run(simulated(2))
    assert printed.count("hindsight") == 1
    assert printed.count("  Move ") == len(reviewed(2).losses) > 1


def test_without_time_it_says_which_moves_are_only_bounded(run):
    answers = (json.loads(run(simulated(seed), "--json", "--seconds=0")) for seed in range(12))
    part = next(answer for answer in answers if not answer["exact"])["bounded"][0]
    assert part["from_move"] <= part["to_move"]
    assert part["at_least"] < part["at_most"]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"players": ["A", "B", "C"]}, "four players can be read, and this one has 3"),
        ({"actions": None}, "not a hanab.live game"),
        ({"actions": [{"type": 1, "target": 0}], "options": {}}, "Move 1: Nobody may discard"),
        ({"actions": [{"type": 0, "target": 0}, {"type": 9}]}, "Move 2: .* is not a move"),
        ({"options": {"oneExtraCard": True}}, "other rules: oneExtraCard"),
        ({"options": {"variant": "Rainbow (6 Suits)"}}, "not played here"),
        ({"options": {"startingPlayer": 7}}, "no seat 7"),
    ],
)
def test_a_game_that_cannot_be_reviewed_is_refused_with_the_cause(run, changes, cause):
    with pytest.raises(CommandError, match=f"game.json: .*{cause}"):
        run(simulated(0), **changes)
