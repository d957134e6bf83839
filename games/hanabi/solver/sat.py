"""Settles one score at a time with a SAT solver, in slices short enough to stop between them."""

from collections.abc import Callable, Sequence

from pysat.solvers import Glucose4

from games.hanabi.cards import Deck
from games.hanabi.engine import GameState, LineOfPlay
from games.hanabi.solver.bounds import Stacks
from games.hanabi.solver.formula import Formula

CONFLICTS_A_SLICE = 2000


class Prover:
    """Asks a SAT solver whether scores can be reached, and keeps what it learns between questions.

    Close it to free the solver's memory.
    """

    def __init__(
        self, deck: Deck, stacks: Callable[[int], Sequence[Stacks]], game: GameState | None = None
    ) -> None:
        """`stacks(score)` lists the final stacks that are worth trying for that score."""
        self._formula = Formula(deck, game)
        self._stacks = stacks
        self._goals: dict[int, int] = {}
        self._solver = Glucose4()

    def reaches(self, score: int) -> bool | None:
        """Whether the score can be reached, or None if one slice of work did not settle it: ask again."""
        if score not in self._goals:
            self._goals[score] = self._formula.goal(self._stacks(score))
            self._solver.append_formula(self._formula.clauses)
            self._formula.clauses.clear()
        self._solver.conf_budget(CONFLICTS_A_SLICE)
        # Only with `expect_interrupt` does python-sat release the GIL, and let other threads serve pages.
        answer: bool | None = self._solver.solve_limited([self._goals[score]], expect_interrupt=True)
        return answer

    def line(self) -> LineOfPlay:
        """The line that reaches the score. Call it just after `reaches` answered yes."""
        return self._formula.line(self._solver.get_model())

    def close(self) -> None:
        self._solver.delete()
