from dataclasses import replace
from subprocess import SubprocessError

import pytest

from games.deals.deals import promote_spare
from games.hanabi.engine import Clue, Discard, Play
from games.hanabi.recorded import Token, TokenTaken
from games.hanabi.review.losses import review
from games.models import DealRole
from scoring.models import Offence, Recording, Sanction
from scoring.reviews import computing
from scoring.reviews.fictional import invent_recording
from scoring.reviews.recordings import RecordingEntry, remove_recording, save_recording
from scoring.reviews.stored import game_of, review_of
from scoring.sheets.entries import GameReference
from scoring.sheets.penalties import PenaltyEntry, cancel_penalty, record_penalty
from tests.builders import drawn, enter, game_at, make_referee
from tests.reviews.builders import record, review_in_this_process, simulated_at
from tests.world import add_deal
from tournament.core.jobs import run_due_jobs
from tournament.core.refusal import Refusal
from tournament.desk.replays import void_game


def trusted(final, name="Rémi"):
    referee = make_referee(final, name)
    referee.staff.sees_deals = True
    referee.staff.save()
    return referee


@pytest.fixture
def remi(final):
    add_deal(final, 1, seed=1)
    drawn(final)
    return trusted(final)


def stored_review(table=1):
    recording = Recording.objects.get(game__table__number=table)
    return review_of(recording, game_of(recording))


def test_a_game_sent_move_by_move_is_one_recording_and_one_journal_line_and_no_score(remi):
    game = simulated_at(remi, 1)
    for count in (1, 2, 2, 1, 5):
        record(remi, 1, game.steps[:count], game.first)
    assert game_of(Recording.objects.get()).steps == game.steps[:5]
    assert remi.event.journal.filter(code="recording.saved").count() == 1
    assert not remi.event.sheets.exists()
    assert not remi.event.jobs.exists()


def test_a_finished_game_is_reviewed_by_the_queue_in_a_child_process_and_not_by_the_save(remi):
    game = simulated_at(remi, 1)
    record(remi, 1, game.steps, game.first)
    assert stored_review() is None
    run_due_jobs()
    assert stored_review() == review(game)
    assert not remi.event.jobs.exists()


def test_one_review_that_fails_holds_no_other_back_and_is_tried_again(remi, monkeypatch):
    games = [simulated_at(remi, table) for table in (1, 2)]

    def fails_once(game, seconds):
        if game == games[0]:
            raise SubprocessError
        return review(game).stored()

    monkeypatch.setattr(computing, "review_in_child", fails_once)
    for table, game in enumerate(games, 1):
        record(remi, table, game.steps, game.first)
    run_due_jobs()
    assert (stored_review(1), stored_review(2)) == (None, review(games[1]))
    assert remi.event.jobs.get().run_at


@pytest.mark.parametrize(
    ("steps", "cause"),
    [([], "no move"), ([Discard(0)], "Move 1: Nobody may discard"), ([Clue(), Play(0)], "Move 2: Card 0")],
)
def test_an_impossible_game_is_refused(remi, steps, cause):
    with pytest.raises(Refusal, match=cause):
        record(remi, 1, steps)
    assert not Recording.objects.exists()


def test_a_referee_who_may_not_see_the_deal_learns_nothing_from_a_refusal(final, remi):
    with pytest.raises(Refusal, match="who may see the deals"):
        record(make_referee(final, "Zoé"), 1, [Clue(1, "R")])


def test_only_its_author_or_an_organiser_undoes_a_recording(final, remi):
    record(remi, 1, [Clue(), Clue()])
    zoe = trusted(final, "Zoé")
    with pytest.raises(Refusal, match="Someone else"):
        record(zoe, 1, [Play(0)])
    with pytest.raises(Refusal, match="Someone else"):
        remove_recording(zoe, game_at(final))
    remove_recording(final, game_at(final))
    assert not Recording.objects.exists()


def test_moves_of_a_replaced_deal_or_a_voided_game_are_refused(final, remi):
    game = game_at(final)
    with pytest.raises(Refusal, match="no longer plays this deal"):
        save_recording(remi, RecordingEntry(GameReference.of(game), "XXXXX", 0, [["clue"]]))
    record(remi, 1, [Clue()])
    promote_spare(final, spare := add_deal(final, 1, seed=2, role=DealRole.SPARE))
    assert record(trusted(final, "Zoé"), 1, [Play(0)]).deal == spare

    add_deal(final, 1, seed=3, role=DealRole.SPARE)
    enter(final, 20, 1, 2)
    void_game(final, game, "Mal rangé")
    with pytest.raises(Refusal, match="voided"):
        save_recording(remi, RecordingEntry(GameReference.of(game), "XXXXX", 0, [["clue"]]))


def test_a_cancelled_penalty_gives_its_token_back_unless_a_move_needed_it_gone(final, remi, monkeypatch):
    review_in_this_process(monkeypatch)
    entry = PenaltyEntry(GameReference.of(game_at(final)), Offence.SPLIT_CLUE, Sanction.BLUE)
    needed, spare = (record_penalty(remi, replace(entry, key=key)) for key in "ab")
    steps = (TokenTaken(Token.BLUE, "a"), Discard(0), TokenTaken(Token.BLUE, "b"), Clue())
    enter(final, 0)
    record(remi, 1, steps)
    run_due_jobs()
    assert stored_review().game.end.blue == 6

    cancel_penalty(final, needed, "Erreur")
    assert stored_review().game.steps == steps
    cancel_penalty(final, spare, "Erreur")
    assert stored_review() is None
    computing.queue_reviews(final.event)
    run_due_jobs()
    assert stored_review().game.end.blue == 7


@pytest.mark.parametrize(
    ("score", "tops", "ending"),
    [
        (21, None, ""),
        (25, None, "perfect"),
        (19, "54253", "third-red"),
        (16, "43333", "time"),
        (20, "44345", ""),
    ],
)
def test_an_invented_game_agrees_with_its_sheet(final, remi, score, tops, ending):
    stacks = tops and dict(zip("KRBYG", map(int, tops), strict=True))
    enter(final, score, stacks=stacks, ending=ending)
    end = game_of(invent_recording(game_at(final))).end
    assert end.score == score
    assert stacks in (None, end.stacks)
    assert end.ending == {"": "last-card", "time": None}.get(ending, ending)


def test_a_recording_too_long_for_the_event_file_is_refused(remi):
    with pytest.raises(Refusal, match="too long"):
        record(remi, 1, [TokenTaken(Token.BLUE, "🎆" * 100)] * 4)
    record(remi, 1, [TokenTaken(Token.BLUE, "k" * 100)] * 8)
