"""Validates a sheet's total, colours and ending against each other."""

from collections.abc import Mapping
from dataclasses import dataclass

from games.rounds.formats import Variant
from tournament.core.refusal import Refusal


@dataclass(frozen=True)
class Score:
    total: int
    stacks: dict[str, int] | None = None
    ending: str = ""


def checked_score(
    variant: Variant, total: int | None, stacks: Mapping[str, int] | None = None, ending: str = ""
) -> Score:
    """Validates a score given by each colour's top card, or by the total, or by both if they agree."""
    if stacks is not None:
        total = _sum_of(variant, stacks, total)
    if total is None and ending == "forfeit":
        total = 0
    if total is None:
        raise Refusal("Give the top card of each colour, or the total.", field="score")
    if not 0 <= total <= variant.top_score:
        raise Refusal(
            "A score of %(score)s is impossible: this round is scored from 0 to %(top)s.",
            field="score",
            score=total,
            top=variant.top_score,
        )
    _check_ending(variant, total, ending)
    return Score(total, None if stacks is None else {c: stacks[c] for c in variant.colours}, ending)


def _sum_of(variant: Variant, stacks: Mapping[str, int], total: int | None) -> int:
    if set(stacks) != set(variant.colours):
        raise Refusal("Give the top card of all %(count)s colours, 0 included.", count=len(variant.colours))
    for top in stacks.values():
        if not 0 <= top <= 5:
            raise Refusal("A colour’s top card is from 0 to 5, not %(top)s.", top=top)
    added = sum(stacks.values())
    if total not in (None, added):
        raise Refusal("The colours add up to %(sum)s, not %(score)s.", field="score", sum=added, score=total)
    return added


def _check_ending(variant: Variant, total: int, ending: str) -> None:
    if ending == "forfeit" and total:
        raise Refusal("A forfeit scores 0, not %(score)s.", field="ending", score=total)
    if ending == "perfect" and total != variant.top_score:
        raise Refusal(
            "With every colour complete the score is %(top)s, not %(score)s.",
            field="ending",
            top=variant.top_score,
            score=total,
        )
    if ending == "third-red" and total == variant.top_score:
        raise Refusal(
            "A game that reaches %(score)s ends before a third red token.", field="ending", score=total
        )
