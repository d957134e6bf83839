"""Simulated games that look like a club table's, for the demo, the benchmark and the tests."""

from random import Random

from games.hanabi.cards import SEATS, Deck
from games.hanabi.engine import BLUE_TOKENS, Clue, Discard, GameState, Move, Play
from games.hanabi.recorded import RecordedGame
from games.hanabi.solver.bounds import positions


def simulated_game(deck: Deck, random: Random, slips: float = 0.5) -> RecordedGame:
    """A whole game with real clues. Players play only clued cards, and cannot see the pile.

    `slips`, from 0 to 1, is how often they misread the table. At 0.5 they score about 22 out of 25.
    """
    game = start = GameState.start(deck, random.randrange(SEATS))
    clued: set[int] = set()
    moves = []
    while not game.ending:
        moves.append(move := _choose(game, clued, random, slips))
        if isinstance(move, Clue):
            clued.update(game.touched_by(move))
        game = game.after(move)
    return RecordedGame(deck, start.seat, tuple(moves))


def _choose(game: GameState, clued: set[int], random: Random, slips: float) -> Move:
    cards, hand = game.deck.cards, game.hands[game.seat]
    known = [position for position in hand if position in clued]
    if fitting := [position for position in known if game.fits(cards[position])]:
        return Play(min(fitting, key=lambda position: cards[position].value))
    if known and random.random() < slips / 8:
        return Play(random.choice(known))
    seats = [(game.seat + offset) % SEATS for offset in range(1, SEATS)]
    others = [(seat, position) for seat in seats for position in game.hands[seat]]
    copies = positions(game.deck, game)
    untold = [
        (seat, p) for seat, p in others if p not in clued and clued.isdisjoint(copies.get(cards[p], [p]))
    ]
    to_play = [(seat, p) for seat, p in untold if game.fits(cards[p])]
    to_save = [(seat, p) for seat, p in untold if len(copies.get(cards[p], ())) == 1 and game.blue > 2]
    if game.blue == BLUE_TOKENS or (game.blue and (to_play or to_save)):
        seat, position = (to_play or to_save or others)[0]
        return Clue(seat, random.choice((cards[position].colour, cards[position].value)))
    if random.random() < slips:
        return Discard(min(hand, key=clued.__contains__))
    # The oldest useless card, or else the oldest that has another copy.
    return Discard(
        min(hand, key=lambda p: (cards[p] in copies, len(copies.get(cards[p], ())) == 1, p in clued))
    )
