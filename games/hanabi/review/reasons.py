"""Why a move or a penalty lowered the best within reach.

A reason is a fact about the position. Where several facts could be blamed, the solver tries the position
again with one of them changed, so that the one named is one that matters.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum

from games.hanabi.cards import Card
from games.hanabi.engine import BLUE_TOKENS, RED_TOKENS, Clue, Discard, GameState, Play, play_on
from games.hanabi.par import Stop
from games.hanabi.recorded import Step, TokenTaken, after_step
from games.hanabi.solver.bounds import Bounds, positions, steps_left
from games.hanabi.solver.reach import Moves, OutOfTime, Reach


class Cause(StrEnum):
    """The kinds of reason for a loss. The values are stored, and printed by `review --json`."""

    THIRD_RED = "third-red"
    # The pile was empty, so the player would never move again. Playing `card` kept the score.
    LAST_TURN = "last-turn"
    # The `card` thrown away has no copy left, and the better line scores it.
    LAST_COPY = "last-copy"
    # Keeping `card` would have helped. Its next copy is the pile's `number`th from the bottom.
    LATE_COPY = "late-copy"
    # Keeping `card` would have helped. Its other copy is in the hand of seat `number`.
    HELD_COPY = "held-copy"
    # Only `number` more cards could be laid, fewer than the score needed.
    TOO_FEW_TURNS = "too-few-turns"
    # There were turns enough, but not after the late cards had been drawn.
    LATE_CARDS = "late-cards"
    FULL_HANDS = "full-hands"
    LAST_DRAW = "last-draw"
    # With one more such token, the score would have stayed within reach.
    BLUE_TOKEN = "blue-token"
    RED_TOKEN = "red-token"
    # A clue would have kept the score. The move drew `card`.
    DREW_TOO_SOON = "drew-too-soon"
    # The move was a clue, and its token is not what was missed.
    PASSED = "passed"
    # Every clue and every discard lost the score.
    HAD_TO_PLAY = "had-to-play"
    # None of the above: the cards for the score still existed, but no order of turns plays them all.
    TURN_ORDER = "turn-order"


@dataclass(frozen=True)
class Reason:
    cause: Cause
    card: Card | None = None
    number: int | None = None


def reason_for(before: GameState, step: Step, better: Moves, stop: Stop) -> Reason:
    """Why `step` lost points. `better` is a line from `before`, to a score proven out of reach after it."""
    inquiry = _Inquiry(before, step, better, stop)
    with suppress(OutOfTime):
        if reason := inquiry.at_a_glance() or inquiry.by_counting() or inquiry.by_trying():
            return reason
    return Reason(Cause.TURN_ORDER)


class _Inquiry:
    def __init__(self, before: GameState, step: Step, better: Moves, stop: Stop) -> None:
        self.before, self.step, self.better, self.stop = before, step, better, stop
        self.after, self.cards = after_step(before, step), before.deck.cards
        goal = play_on(before, better)
        self.score = goal.score
        # The card thrown away, if the better line scores it or its copy.
        self.thrown = [
            position
            for position in self.after.discards[len(before.discards) :]
            if before.stacks[(card := self.cards[position]).colour] < card.value <= goal.stacks[card.colour]
        ]
        self.copies = positions(before.deck, self.after)[self.cards[self.thrown[0]]] if self.thrown else []

    def at_a_glance(self) -> Reason | None:
        if self.after.red == RED_TOKENS:
            return Reason(Cause.THIRD_RED)
        if self.thrown and not self.copies:
            return Reason(Cause.LAST_COPY, self.cards[self.thrown[0]])
        if not self.before.cards_left and isinstance(self.better[0], Play):
            return Reason(Cause.LAST_TURN, self.cards[self.better[0].position])
        if self.after.score + steps_left(self.after) < self.score:
            return Reason(Cause.TOO_FEW_TURNS, number=steps_left(self.after))
        return None

    def by_counting(self) -> Reason | None:
        if (by_pace := _pace(self.after)) < self.score:
            if self.thrown and _pace(self._card_kept()) > by_pace:
                return self._other_copy()
            return Reason(Cause.LATE_CARDS if self.after.cards_left else Cause.LAST_DRAW)
        if Bounds(self.after.deck, self.after).at_most() < self.score:
            return Reason(Cause.FULL_HANDS)
        return None

    def by_trying(self) -> Reason | None:
        before, after = self.before, self.after
        if self.thrown and Play(*self.thrown) in self.better and self._reaches(self._card_kept()):
            return self._other_copy()
        if after.blue < before.blue and self._reaches(replace(after, blue=before.blue)):
            return Reason(Cause.BLUE_TOKEN)
        if after.red > before.red and self._reaches(replace(after, red=before.red)):
            return Reason(Cause.RED_TOKEN)
        if isinstance(self.step, Clue | TokenTaken):
            return Reason(Cause.PASSED) if isinstance(self.step, Clue) else None
        if before.cards_left == 1:
            return Reason(Cause.LAST_DRAW)
        if before.cards_left and before.blue and self._reaches(before.after(Clue())):
            return Reason(Cause.DREW_TOO_SOON, self.cards[before.drawn])
        if after.blue == before.blue < BLUE_TOKENS and self._reaches(replace(after, blue=after.blue + 1)):
            return Reason(Cause.BLUE_TOKEN)
        return Reason(Cause.HAD_TO_PLAY) if self._had_to_play() else None

    def _had_to_play(self) -> bool:
        """Whether the move was a discard where only a play kept the score. The caller ruled out a clue."""
        if not (isinstance(self.step, Discard) and isinstance(self.better[0], Play)):
            return False
        others = [Discard(p) for p in self.before.hands[self.before.seat] if p != self.step.position]
        return not any(self._reaches(self.before.after(discard)) for discard in others)

    def _other_copy(self) -> Reason:
        position = self.copies[0]
        if position >= self.after.drawn:
            return Reason(Cause.LATE_COPY, self.cards[position], len(self.cards) - position)
        holder = next(seat for seat, hand in enumerate(self.after.hands) if position in hand)
        return Reason(Cause.HELD_COPY, self.cards[position], holder)

    def _card_kept(self) -> GameState:
        """The table after the move, had the player kept the thrown card as a fifth one in hand."""
        hands = list(self.after.hands)
        hands[self.before.seat] += (*self.thrown,)
        return replace(self.after, hands=tuple(hands))

    def _reaches(self, game: GameState) -> bool:
        return Reach(game, self.stop).line_to(self.score) is not None


def _pace(game: GameState) -> int:
    return Bounds(game.deck, game, room=False).at_most()
