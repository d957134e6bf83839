"""How much one event may hold. Actions and the event-file reader apply the same limits.

So every event's file imports again, and no import holds the database for long.
"""

from dataclasses import dataclass

from django.db.models import Manager, QuerySet

from tournament.core.refusal import Phrase, Refusal


@dataclass(frozen=True)
class Limit:
    most: int
    things: Phrase

    def check(self, count: int) -> None:
        if count > self.most:
            raise Refusal("An event holds %(limit)s %(things)s at most.", limit=self.most, things=self.things)

    def check_room(self, rows: Manager | QuerySet, adding: int = 1) -> None:
        """Refuses if `rows` has no room for more. Call it under the event's lock, before adding."""
        self.check(rows.count() + adding)


# Everyone named as a player: in a team, replaced, alone or standing in.
PLAYERS = Limit(6_000, Phrase("players and stand-ins"))
STAFF = Limit(2_000, Phrase("referees and organisers"))
# Voided games count. Twenty rounds of 500 tables make 10,000.
GAMES = Limit(11_000, Phrase("games"))
SHEETS = Limit(15_000, Phrase("score sheets and corrections"))
PENALTIES = Limit(5_000, Phrase("penalties"))
CONFLICTS = Limit(5_000, Phrase("conflicts"))
TIE_DECISIONS = Limit(500, Phrase("tie decisions"))
