"""Cards, and decks in the order in which they are dealt."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from games.rounds.formats import Variant
from tournament.core.refusal import Phrase, Refusal

SEATS = 4
HAND_SIZE = 4
DEALT = SEATS * HAND_SIZE
TOP_VALUE = 5
MULTICOLOUR = "M"


@dataclass(frozen=True, order=True)
class Card:
    colour: str
    value: int

    def __str__(self) -> str:
        return f"{self.colour}{self.value}"


def box(variant: Variant) -> tuple[Card, ...]:
    """Every card of a variant, sorted by colour and then by value."""
    return tuple(
        Card(colour, value)
        for colour in variant.colours
        for value in ((1, 2, 3, 4, 5) if colour == MULTICOLOUR else (1, 1, 1, 2, 2, 3, 3, 4, 4, 5))
    )


@dataclass(frozen=True)
class Deck:
    """A complete deck in dealing order: four cards for each seat in turn, then the pile from the top.

    A card's index is called its position. Creating an incomplete deck raises a refusal.
    """

    cards: tuple[Card, ...]
    variant: Variant

    def __post_init__(self) -> None:
        _require_complete(self.cards, self.variant)

    def __str__(self) -> str:
        """The card codes, which `read_deal` reads back."""
        return " ".join(map(str, self.cards))

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        return tuple(self.cards[start : start + HAND_SIZE] for start in range(0, DEALT, HAND_SIZE))

    @property
    def pile(self) -> tuple[Card, ...]:
        return self.cards[DEALT:]

    @property
    def buries_ones(self) -> bool:
        """The rulebook's check: are the three 1s of one colour all among the last five cards?"""
        return 3 in Counter(card for card in self.cards[-5:] if card.value == 1).values()


def shuffle(variant: Variant, random: Random) -> Deck:
    """A deck drawn uniformly among those that pass the check on the 1s."""
    while True:
        cards = box(variant)
        deck = Deck(tuple(random.sample(cards, len(cards))), variant)
        if not deck.buries_ones:
            return deck


def _require_complete(cards: Sequence[Card], variant: Variant) -> None:
    wanted, given = Counter(box(variant)), Counter(cards)
    if wanted == given:
        return
    raise Refusal(
        "This is not a complete deck (cards read: %(given)s, needed: %(wanted)s). "
        "Missing: %(missing)s. Surplus: %(surplus)s.",
        given=given.total(),
        wanted=wanted.total(),
        missing=_listed(wanted - given) or Phrase("no card"),
        surplus=_listed(given - wanted) or Phrase("no card"),
    )


def _listed(cards: Counter[Card]) -> list[str]:
    return [str(card) if count == 1 else f"{card} ×{count}" for card, count in cards.items()]
