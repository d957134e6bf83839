import pytest

from scoring.models import Conflict, Sheet
from scoring.sheets.entries import GameReference
from scoring.sheets.sheets import SheetEntry, current_sheet, record_sheet, restore_sheet
from tests.builders import enter, game_at, make_event, make_referee, play
from tournament.core.refusal import Refusal

STACKS = {"K": 4, "R": 5, "B": 3, "Y": 5, "G": 4}


def test_the_first_sheet_starts_the_round_and_records_the_players(regional, referee):
    game_at(regional)
    sheet = enter(referee, None, stacks=STACKS)
    game = game_at(regional)
    assert (sheet.score, sheet.version, sheet.referee, sheet.author) == (21, 1, referee.staff, referee.staff)
    assert game.round.state == "playing"
    assert [seat.first_player.name for seat in game.seats.all()] == ["Nord 1", "Nord 3"]


@pytest.mark.parametrize(
    ("score", "more", "cause"),
    [
        (26, {}, "26 is impossible"),
        (-1, {}, "-1 is impossible"),
        (None, {}, "or the total"),
        (20, {"stacks": STACKS}, "add up to 21, not 20"),
        (None, {"stacks": STACKS | {"M": 1}}, "all 5 colours"),
        (None, {"stacks": STACKS | {"K": 6}}, "not 6"),
        (3, {"ending": "forfeit"}, "scores 0"),
        (24, {"ending": "perfect"}, "is 25, not 24"),
        (25, {"ending": "third-red"}, "before a third red"),
    ],
)
def test_impossible_sheets_save_nothing(regional, score, more, cause):
    with pytest.raises(Refusal, match=cause):
        enter(regional, score, **more)
    assert (Sheet.objects.count(), game_at(regional).round.state) == (0, "planned")


def test_a_resend_returns_the_first_result_and_changes_nothing(regional):
    first = enter(regional, 21, key="k")
    revision = regional.event.revision
    assert enter(regional, 21, key="k") == first
    assert (Sheet.objects.count(), regional.event.revision) == (1, revision)


def test_a_key_sent_again_with_another_score_is_not_swallowed(regional):
    enter(regional, 21, key="k")
    conflict = enter(regional, 12, key="k")
    assert (conflict.cause, conflict.values["score"]) == ("other-sheet", 12)
    assert enter(regional, 12, key="k") == conflict


@pytest.mark.parametrize(("score", "outcome"), [(19, "open"), (21, "agreed")])
def test_a_second_phone_never_overwrites_the_first(regional, referee, score, outcome):
    enter(regional, 21)
    second = enter(referee, score)
    assert (type(second), second.outcome, second.author) == (Conflict, outcome, referee.staff)
    assert current_sheet(game_at(regional)).score == 21


def test_a_correction_is_a_new_version_with_a_reason_and_can_be_undone(regional):
    first = enter(regional, 21)
    with pytest.raises(Refusal, match="reason"):
        enter(regional, 12, amends=1)
    enter(regional, 12, amends=1, reason="Misread")
    restore_sheet(regional, first, 2, "It was right")
    assert [(s.version, s.score, s.reason) for s in Sheet.objects.all()] == [
        (1, 21, ""),
        (2, 12, "Misread"),
        (3, 21, "It was right"),
    ]


def test_only_an_organiser_corrects_a_closed_round(regional, referee):
    play(regional, 1, [20, 20, 20, 20])
    assert enter(referee, 22, amends=1, reason="Recount").cause == "closed"
    assert enter(regional, 22, amends=1, reason="Recount").version == 2
    assert game_at(regional).round.is_closed


def test_a_sheet_for_a_redrawn_table_is_kept_as_a_conflict(regional, referee):
    game = game_at(regional)
    address = GameReference.of(game)
    game.round.tables.all().delete()
    game_at(regional)
    conflict = record_sheet(referee, SheetEntry(address, 18))
    assert (conflict.cause, conflict.game, conflict.table_number) == ("redrawn", None, 1)
    assert Sheet.objects.count() == 0


def test_a_referee_cannot_reach_another_events_game(regional, stranger):
    outsider = make_referee(make_event(stranger, slug="other"))
    record_sheet(outsider, SheetEntry(GameReference.of(game_at(regional)), 18))
    assert Sheet.objects.count() == 0


def test_stand_ins_are_named_on_the_sheet(regional):
    enter(regional, 17, table=4, stand_ins=["Vic", "Val"])
    assert [p.name for p in game_at(regional, table=4).seats.get(pair=None).players()] == ["Vic", "Val"]
