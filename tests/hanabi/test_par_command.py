import json
from random import Random

import pytest
from django.core.management import CommandError, call_command

from games.hanabi import hanab_live
from games.hanabi.generation import generate
from games.rounds.formats import Variant


@pytest.fixture(scope="module")
def game():
    deck, par = generate(Variant.FIVE_COLOURS, Random(1))
    return hanab_live.export(deck, par.line)


@pytest.fixture
def run(tmp_path, capsys):
    def run(documents, *flags):
        paths = [tmp_path / f"deal-{number}.json" for number in range(len(documents))]
        for path, document in zip(paths, documents, strict=True):
            path.write_text(json.dumps(document), encoding="utf-8")
        call_command("par", *map(str, paths), *flags)
        return capsys.readouterr()

    return run


def test_json_has_one_line_a_deal(run, game):
    said = run([game, game], "--json")
    assert [json.loads(line)["par"] for line in said.out.splitlines()] == [25, 25]
    assert said.err == ""


@pytest.mark.parametrize("count", [3, 5])
def test_a_game_of_three_or_five_is_dealt_to_four_and_says_so(run, game, count):
    said = run([game | {"players": list("abcde"[:count])}], "--json")
    assert json.loads(said.out)["par"] == 25
    assert f"had {count} players" in said.err
    assert "dealt to four" in said.err


def test_a_seed_with_no_deck_is_refused_before_any_answer(run, game, capsys):
    with pytest.raises(CommandError, match=r"deal-1\.json: .*seed “p4v0s1” but no “deck”"):
        run([game, {"players": game["players"], "seed": "p4v0s1"}])
    assert capsys.readouterr().out == ""


def test_a_negative_time_limit_is_refused(run, game):
    with pytest.raises(CommandError, match="0 seconds or more"):
        run([game], "--seconds=-1")
