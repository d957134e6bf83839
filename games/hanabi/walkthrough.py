"""A line of play turn by turn. Each bare clue is given a seat, and a colour or a value."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.hanabi.cards import SEATS, Card, Deck
from games.hanabi.engine import Clue, GameState, LineOfPlay, Move, Play


@dataclass(frozen=True)
class Turn:
    """One move by `before.seat`. A clue here always names its seat, and its colour or value."""

    number: int
    move: Move
    before: GameState
    after: GameState

    @property
    def card(self) -> Card | None:
        """The card played or discarded."""
        return None if isinstance(self.move, Clue) else self.before.deck.cards[self.move.position]

    @property
    def touched(self) -> tuple[int, ...]:
        return self.before.touched_by(self.move) if isinstance(self.move, Clue) else ()

    @property
    def drawn(self) -> int | None:
        """The position of the card drawn."""
        return self.before.drawn if self.after.drawn > self.before.drawn else None


def walk_through(deck: Deck, line: LineOfPlay) -> tuple[Turn, ...]:
    return walk_on(GameState.start(deck, line.first), line.moves)


def walk_on(game: GameState, moves: Sequence[Move], moves_made: int = 0) -> tuple[Turn, ...]:
    """The turns from a position, numbered after the `moves_made` that led to it."""
    told: set[tuple[int, object]] = set()
    turns = []
    for number, move in enumerate(moves, start=1):
        if move == Clue():
            move = _best_clue(game, moves[number:], told)
        if isinstance(move, Clue):
            told.update((position, move.about) for position in game.touched_by(move))
        turns.append(Turn(moves_made + number, move, game, game.after(move)))
        game = turns[-1].after
    return tuple(turns)


def _best_clue(game: GameState, to_come: Sequence[Move], told: set[tuple[int, object]]) -> Clue:
    """The clue that best says something new of the next card to be played, and touches few useless ones."""
    plays = [move.position for move in to_come if isinstance(move, Play)]
    marked = {position for position, _ in told}

    def rank(clue: Clue) -> tuple[bool, tuple[bool, int], int]:
        touched = game.touched_by(clue)
        news = [position for position in touched if (position, clue.about) not in told]
        wanted = [(position in marked, plays.index(position)) for position in news if position in plays]
        return not news, min(wanted, default=(True, len(plays))), len(set(touched) - set(plays))

    others = [(game.seat + offset) % SEATS for offset in range(1, SEATS)]
    cards = [(seat, game.deck.cards[position]) for seat in others for position in game.hands[seat]]
    return min((Clue(seat, about) for seat, card in cards for about in (card.value, card.colour)), key=rank)
