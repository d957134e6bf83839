"""The game as a formula, whose models are the legal lines of play.

Time is counted in steps, as in `bounds`: clues are only the blue tokens spent between two steps, so each card
is drawn at a known step. A discard names no card. It takes one from the player's count of junk, the cards
that nobody ever tries to play, which spares the solver every reordering of equivalent discards.

Two things cannot raise a score, so are left out: a third misplay, and misplays in the last four turns.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations, pairwise, product
from typing import TypeVar

from games.hanabi.cards import HAND_SIZE, SEATS, TOP_VALUE, Card, Deck
from games.hanabi.engine import BLUE_TOKENS, RED_TOKENS, Clue, Discard, GameState, LineOfPlay, Move, Play
from games.hanabi.solver.bounds import Stacks, positions, steps_left

TRUE, FALSE = 1, -1
_Key = TypeVar("_Key")


class Formula:
    """The clauses of one game. Literals are integers, as in DIMACS.

    `clauses` holds only those that the solver has yet to take.
    """

    def __init__(self, deck: Deck, game: GameState | None = None) -> None:
        """Encodes the lines from `game`, an unfinished position, or else from any seat at the start."""
        self.deck = deck
        self.clauses = [[TRUE]]
        self._last = TRUE
        self._start = start = game or GameState.start(deck)
        self._draws = start.cards_left
        steps = range(steps_left(start))
        # `_seat[-1]` is whoever moved just before the start, unless any seat may start.
        self._seat = {-1: _only((start.seat - 1) % SEATS)} if game else {}
        for step in steps:
            self._seat[step] = (
                self._one_of(SEATS)
                if step < self._draws
                else [self._seat[step - 1][seat - 1] for seat in range(SEATS)]
            )
        self._owner = {position: _only(seat) for seat, hand in enumerate(start.hands) for position in hand}
        self._owner |= {start.drawn + step: self._seat[step] for step in range(self._draws)}
        self._tries = [self._each(p for p in self._owner if p < start.drawn + step) for step in steps]
        self._scores = self._new(len(steps))
        self._discards = self._new(self._draws)
        self._misplays = self._new(self._draws) + [FALSE] * start.last_turns
        self._junk = self._each(self._owner)
        self._where = positions(deck, start)
        self._built = [dict.fromkeys(self._where, FALSE)]
        self._lands: list[dict[Card, int]] = []
        self._blue_before = [self._one_of(BLUE_TOKENS + 1) for _ in range(self._draws)]
        self._blue_after_clues = [self._one_of(BLUE_TOKENS + 1) for _ in range(self._draws)]

        for step in steps:
            self._choose_move(step)
            self._build_stacks(step)
        for step in range(self._draws):
            self._give_clues(step)
        for step in range(self._draws - 1):
            self._return_token(step)
        for position in self._owner:
            self._use_once(position)
        for seat in range(SEATS):
            self._count_junk(seat)
        if self._draws:
            self._add(self._blue_before[0][start.blue])
        self._add(-self._count(self._misplays, RED_TOKENS)[RED_TOKENS - start.red])
        # Implied by the rest, but a solver is slow to find by itself that each point takes a step.
        self._wasted = self._count([-scores for scores in self._scores], len(steps) + 1)

    def goal(self, choices: Sequence[Stacks]) -> int:
        """A literal that, when assumed, ends the game on one of these stacks, all of the same score."""
        goal, *chosen = self._new(len(choices) + 1)
        self._add(-goal, *chosen)
        spare_steps = len(self._scores) - sum(choices[0]) + self._start.score
        self._add(-goal, -self._wasted[max(0, spare_steps + 1)])
        colours = self.deck.variant.colours
        for literal, stacks in zip(chosen, choices, strict=True):
            for colour, top in zip(colours, stacks, strict=True):
                self._add(-literal, self._built[-1].get(Card(colour, top), TRUE))
                self._add(-literal, -self._built[-1].get(Card(colour, top + 1), FALSE))
        return goal

    def line(self, model: Iterable[int]) -> LineOfPlay:
        """The line of play of a model, up to its last point."""
        true = set(model)

        def which(literals: list[int]) -> int:
            return next(index for index, literal in enumerate(literals) if literal in true)

        clues = [which(b) - which(a) for b, a in zip(self._blue_before, self._blue_after_clues, strict=True)]
        first = (which(self._seat[0]) - sum(clues[:1])) % SEATS
        game, moves = replace(self._start, seat=first), list[Move]()
        end = max((step + 1 for step, scores in enumerate(self._scores) if scores in true), default=0)
        for step, count in enumerate((clues + [0] * SEATS)[:end]):
            for _ in range(count):
                moves.append(Clue())
                game = game.after(moves[-1])
            if tried := [position for position, tries in self._tries[step].items() if tries in true]:
                moves.append(Play(*tried))
            elif step >= self._draws and game.blue:
                moves.append(Clue())
            else:
                # On a last turn any card will do, since this player will not act again.
                moves.append(Discard(max(game.hands[game.seat], key=lambda p: self._junk[p] in true)))
            game = game.after(moves[-1])
        return LineOfPlay(first, tuple(moves))

    def _choose_move(self, step: int) -> None:
        tries, scores, misplays = self._tries[step], self._scores[step], self._misplays[step]
        self._at_most_one(list(tries.values()))
        self._add(-scores, -misplays)
        self._add(-misplays, *tries.values())
        for position, tried in tries.items():
            self._add(-tried, scores, misplays)
            for owns, acts in zip(self._owner[position], self._seat[step], strict=True):
                self._add(-tried, -owns, acts)
                self._add(-tried, owns, -acts)
        if step < self._draws:
            self._add(scores, misplays, self._discards[step])
            self._add(-scores, -self._discards[step])
            self._add(-misplays, -self._discards[step])

    def _build_stacks(self, step: int) -> None:
        before, tries, scores = self._built[-1], self._tries[step], self._scores[step]
        lands, after = self._each(before), self._each(before)
        for card, landed in lands.items():
            copies = [tries[position] for position in self._where[card] if position in tries]
            lower = before.get(Card(card.colour, card.value - 1), TRUE)
            self._add(-landed, *copies)
            for needed in (lower, -before[card], after[card], scores):
                self._add(-landed, needed)
            for tried in copies:
                self._add(-tried, -lower, before[card], landed)
                self._add(-tried, -scores, landed)
            self._add(-before[card], after[card])
            self._add(-after[card], before[card], landed)
            self._add(-after[card], lower)
        self._add(-scores, *lands.values())
        self._lands.append(lands)
        self._built.append(after)

    def _give_clues(self, step: int) -> None:
        """Each clue spends a token and passes the turn."""
        skipped = self._one_of(SEATS)
        for (had, before), (has, after) in product(
            enumerate(self._blue_before[step]), enumerate(self._blue_after_clues[step])
        ):
            self._add(-before, -after, skipped[(had - has) % SEATS] if has <= had else FALSE)
        self._add(-self._discards[step], -self._blue_after_clues[step][BLUE_TOKENS])
        if step - 1 in self._seat:
            for seat, skip in product(range(SEATS), repeat=2):
                previous, current = self._seat[step - 1][seat], self._seat[step][(seat + 1 + skip) % SEATS]
                self._add(-previous, -skipped[skip], current)
                self._add(-previous, -current, skipped[skip])

    def _return_token(self, step: int) -> None:
        causes = [self._discards[step]]
        causes += [landed for card, landed in self._lands[step].items() if card.value == TOP_VALUE]
        returned, following = self._any(causes), self._blue_before[step + 1]
        for count, has in enumerate(self._blue_after_clues[step]):
            self._add(-has, returned, following[count])
            self._add(-has, -returned, following[min(BLUE_TOKENS, count + 1)])

    def _use_once(self, position: int) -> None:
        fates = [self._junk[position], *(tries[position] for tries in self._tries if position in tries)]
        self._add(*fates)
        self._at_most_one(fates)

    def _count_junk(self, seat: int) -> None:
        """Counts the junk cards in each hand: `has[n]` says that the seat holds n of them or more."""
        has = [*self._count([self._junk[p] for p in self._start.hands[seat]], HAND_SIZE), FALSE]
        for step, discards in enumerate(self._discards):
            acts, draws_junk = self._seat[step][seat], self._junk[self._start.drawn + step]
            loses, gains = -self._any([-acts, -discards]), -self._any([-acts, -draws_junk])
            self._add(-loses, has[1])
            then = [TRUE, *self._new(HAND_SIZE), FALSE]
            for n in range(1, HAND_SIZE + 1):
                for unless, source in (
                    ((loses, gains), has[n]),
                    ((-loses, -gains), has[n]),
                    ((-loses, gains), has[n + 1]),
                    ((loses, -gains), has[n - 1]),
                ):
                    self._add(*unless, -then[n], source)
                    self._add(*unless, then[n], -source)
            has = then

    def _new(self, count: int) -> list[int]:
        self._last += count
        return list(range(self._last - count + 1, self._last + 1))

    def _each(self, keys: Iterable[_Key]) -> dict[_Key, int]:
        return {key: self._new(1)[0] for key in keys}

    def _add(self, *literals: int) -> None:
        if TRUE not in literals:
            self.clauses.append(list(literals))

    def _any(self, literals: list[int]) -> int:
        [result] = self._new(1)
        self._add(-result, *literals)
        self.clauses += [[-literal, result] for literal in literals]
        return result

    def _one_of(self, count: int) -> list[int]:
        literals = self._new(count)
        self._add(*literals)
        self.clauses += [[-one, -other] for one, other in combinations(literals, 2)]
        return literals

    def _at_most_one(self, literals: list[int]) -> None:
        seen = self._new(len(literals))
        self.clauses += [[-literal, by_now] for literal, by_now in zip(literals, seen, strict=True)]
        for (earlier, by_now), literal in zip(pairwise(seen), literals[1:], strict=True):
            self.clauses += [[-earlier, by_now], [-earlier, -literal]]

    def _count(self, literals: list[int], limit: int) -> list[int]:
        """Counts in unary: item n of the result is true when n or more literals are, up to `limit`."""
        has = [TRUE] + [FALSE] * limit
        for seen, literal in enumerate(literals, start=1):
            reach = min(seen, limit)
            then = [TRUE, *self._new(reach)] + [FALSE] * (limit - reach)
            for n in range(1, reach + 1):
                self._add(-has[n], then[n])
                self._add(-has[n - 1], -literal, then[n])
                self._add(-then[n], has[n], literal)
                self._add(-then[n], has[n - 1])
            has = then
        return has


def _only(seat: int) -> list[int]:
    return [TRUE if other == seat else FALSE for other in range(SEATS)]
