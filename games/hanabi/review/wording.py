"""A review in plain words, for the command and the pages alike."""

from collections.abc import Callable, Iterator

from games.hanabi.cards import Card
from games.hanabi.engine import Clue, Discard, GameState, Play
from games.hanabi.recorded import Step, TokenTaken, after_step
from games.hanabi.review.losses import Loss, Review
from games.hanabi.review.reasons import Cause
from tournament.core.refusal import Phrase

_Namer = Callable[[Card], Phrase]

HINDSIGHT = Phrase(
    "This is hindsight, with every card visible, the pile's too. "
    "Nobody at the table could see that much, so a move that lost a point may well have been a good one."
)
_CARD_NAMES = {
    "K": Phrase("black %(value)s"),
    # Black, in the boxes where it is white.
    "W": Phrase("white %(value)s"),
    "R": Phrase("red %(value)s"),
    "B": Phrase("blue %(value)s"),
    "Y": Phrase("yellow %(value)s"),
    "G": Phrase("green %(value)s"),
    "M": Phrase("multicolour %(value)s"),
}
_REASONS = {
    Cause.THIRD_RED: Phrase("The third red token ended the game."),
    Cause.LAST_TURN: Phrase("It was this player's last turn, and the %(card)s had to be played."),
    Cause.LAST_COPY: Phrase("The last %(card)s was discarded."),
    Cause.LATE_COPY: Phrase(
        "The next %(card)s comes too late: it is among the pile's last %(number)s cards."
    ),
    Cause.HELD_COPY: Phrase("It was needed in this hand: the other %(card)s is with player %(seat)s."),
    Cause.TOO_FEW_TURNS: Phrase("Too few turns were left to play all the cards for %(was)s points."),
    Cause.LATE_CARDS: Phrase("Too few turns were left for the cards that come late in the pile."),
    Cause.FULL_HANDS: Phrase("The hands could no longer hold all the cards that had to wait for their turn."),
    Cause.LAST_DRAW: Phrase(
        "It drew the last card, and one more turn each was too few for the cards in the hands."
    ),
    Cause.BLUE_TOKEN: Phrase("Blue tokens ran short: with one more, %(was)s points were still within reach."),
    Cause.RED_TOKEN: Phrase(
        "That red token was needed: reaching %(was)s points meant playing a wrong card on purpose."
    ),
    Cause.DREW_TOO_SOON: Phrase(
        "This player had time to wait. Drawing the %(card)s now brought the end nearer, "
        "and the cards for %(was)s points could no longer all be played."
    ),
    Cause.PASSED: Phrase(
        "This player had to play or discard now. After the clue, the turns fall in the wrong order "
        "for %(was)s points."
    ),
    Cause.HAD_TO_PLAY: Phrase(
        "There was no turn to spare: for %(was)s points, this player had to play a card now."
    ),
    Cause.TURN_ORDER: Phrase(
        "The cards for %(was)s points were all there, but no order of turns could play them before the end."
    ),
}


def card_name(card: Card) -> Phrase:
    return Phrase(_CARD_NAMES[card.colour].message, value=card.value)


def reason_of(loss: Loss, step: Step, name: _Namer = card_name) -> Phrase:
    reason = loss.reason
    card, number = reason.card and name(reason.card), reason.number or 0
    if reason.cause == Cause.LAST_COPY and isinstance(step, Play):
        return Phrase("The last %(card)s was played too soon, and lost.", card=card)
    if reason.cause == Cause.LATE_COPY and number == 1:
        return Phrase("The other %(card)s is the pile's last card.", card=card)
    return Phrase(_REASONS[reason.cause].message, card=card, number=number, seat=number + 1, was=loss.was)


def what_happened(before: GameState, step: Step, name: _Namer = card_name) -> Phrase:
    after, seat = after_step(before, step), before.seat + 1
    if isinstance(step, TokenTaken):
        if after.red > before.red:
            return Phrase("A penalty takes a red token.")
        return Phrase("A penalty takes a blue token.")
    if isinstance(step, Clue):
        if step.seat is None:
            return Phrase("Player %(seat)s gives a clue.", seat=seat)
        return Phrase("Player %(seat)s gives player %(other)s a clue.", seat=seat, other=step.seat + 1)
    card = name(before.deck.cards[step.position])
    if isinstance(step, Discard):
        return Phrase("Player %(seat)s discards the %(card)s.", seat=seat, card=card)
    if after.red > before.red:
        return Phrase("Player %(seat)s plays the %(card)s, which does not fit.", seat=seat, card=card)
    return Phrase("Player %(seat)s plays the %(card)s.", seat=seat, card=card)


def better_move(before: GameState, step: Step, loss: Loss, name: _Namer = card_name) -> Phrase:
    move = loss.better[0]
    if isinstance(step, TokenTaken):
        return Phrase("Without the penalty, %(was)s points were within reach.", was=loss.was)
    if loss.reason.cause == Cause.LAST_TURN:
        return Phrase("That kept %(was)s points within reach.", was=loss.was)
    if isinstance(move, Clue):
        return Phrase("Giving a clue kept %(was)s points within reach.", was=loss.was)
    card = before.deck.cards[move.position]
    values = {"card": name(card), "was": loss.was}
    if isinstance(move, Discard):
        return Phrase("Discarding the %(card)s kept %(was)s points within reach.", **values)
    if before.fits(card):
        return Phrase("Playing the %(card)s kept %(was)s points within reach.", **values)
    return Phrase("Giving up a red token to play the %(card)s kept %(was)s points within reach.", **values)


def remarks(found: Review) -> Iterator[Phrase]:
    """What the losses do not account for."""
    if found.exact and not found.losses:
        yield Phrase("No move lost a point.")
    if found.left_at_stop:
        yield Phrase(
            "The game stops after move %(move)s, with %(best)s still within reach. "
            "No move is to blame for that.",
            move=found.game.moves_made(len(found.game.steps)),
            best=found.at_least[-1],
        )
    for first, last, low, high in found.unsettled():
        yield Phrase(
            "Time ran out for moves %(first)s to %(last)s: "
            "the best within reach is between %(low)s and %(high)s.",
            first=first,
            last=last,
            low=low,
            high=high,
        )
